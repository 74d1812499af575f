#include "clang/class_index.h"

#include "clang/layout.h"
#include "clang/types.h"

static bool is_bare_struct(CXType type)
{
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if (member->kind == CXCursor_Constructor || member->kind == CXCursor_CXXBaseSpecifier ||
            clang_getTemplateCursorKind(*member) == CXCursor_Constructor)
            return false;
    return true;
}

bool find_integer_behind(KernelReading *reading, Parameter *index, CXType *type)
{
    index->wrapped_in = plain_type_text(*type);
    index->class_size = (size_t)ir_type_of(*type).size;
    const CXType wrapper = *type;
    CXType field = *type;
    index->holds_index = true;
    for (Cursors fields; (fields = fields_of(field)).count;) {
        index->holds_index &= is_bare_struct(field) && fields.count == 1;
        field = type_of(fields.items[0]);
    }
    const char *integer = is_integer(field) ? plain_type_text(field) : "int";
    Unit *unit = reading->reader->unit;
    const Answer answer = ask(unit, end_of_input(unit),
                              format("(void)%s{static_cast<%s>(0)};", index->wrapped_in, integer));
    if (answer.error)
        error_at(index->where, "the index '%s' cannot be built from an integer: %s", index->name,
                 answer.error);
    if (!answer.body)
        return false;
    const CXCursor constructor = first_function_in(answer.body);
    *type = field;
    if (!is_null(constructor)) {
        Function *helper = add_helper(reading, constructor);
        const CXType taken =
            clang_getCanonicalType(referred(clang_getArgType(type_of(constructor), 0)));
        const bool is_direct =
            is_integer(taken) && constructor.kind == CXCursor_Constructor &&
            is_same_class(type_of(clang_getCursorSemanticParent(constructor)), wrapper);
        index->constructor = is_direct ? helper : NULL;
        *type = is_integer(taken) ? taken : field;
    }
    return true;
}
