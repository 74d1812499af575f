#include "clang/clashes.h"

#include "support/files.h"

static bool is_vendors_overload(CXCursor function)
{
    const CXType type = type_of(function);
    const CXType first = clang_getCanonicalType(clang_getArgType(type, 0));
    return clang_getNumArgTypes(type) == 2 && (is_integer(first) || is_floating(first)) &&
           first.kind != CXType_LongDouble &&
           clang_Type_getSizeOf(first) >= (long long)sizeof(int) &&
           clang_equalTypes(first, clang_getCanonicalType(clang_getArgType(type, 1)));
}

bool clashes_with_vendor(const Unit *unit, CXCursor function)
{
    const char *name = name_of(function);
    static const char cudas_own[] =
        "min max umin umax llmin llmax ullmin ullmax norm normf rnorm rnormf norm3d norm3df norm4d "
        "norm4df rsqrt rsqrtf rcbrt rcbrtf rhypot rhypotf normcdf normcdff normcdfinv normcdfinvf "
        "erfinv erfinvf erfcinv erfcinvf erfcx erfcxf sinpi sinpif cospi cospif fdividef";
    if (!is_one_of(name, cudas_own) || function.kind != CXCursor_FunctionDecl ||
        clang_getCursorSemanticParent(function).kind == CXCursor_Namespace)
        return false;
    if (is_one_of(name, "min max") && is_vendors_overload(function))
        return true;
    return unit->options->backend->has_c_maths_extras &&
           clang_getCursorLinkage(function) == CXLinkage_External &&
           (is_c_input(unit) || has_c_linkage(function));
}

void check_clashes(const ModuleReader *reader)
{
    EACH(function, reader->unit->parsed.functions) {
        const char *name = name_of(*function);
        if (!clang_isCursorDefinition(*function) || !clashes_with_vendor(reader->unit, *function))
            continue;
        const Location where = location_of(reader->unit, *function);
        error_at(where, "the %s compiler has a function '%s' of its own",
                 reader->unit->options->backend->name, name);
        note_at(where,
                "rename your function; if it is a kernel, name(%s) in its pragma keeps the "
                "launcher's name",
                name);
    }
}
