#include "clang/types.h"

#include "support/files.h"
#include "clang/header_copies.h"
#include "clang/includes.h"

#include <ctype.h>
#include <string.h>

typedef enum { BY_VALUE, BY_POINTER } Use;

const char *plain_type_text(CXType type)
{
    const char *text = type_text(clang_getCanonicalType(type));
    while (starts_with(text, "const ") || starts_with(text, "volatile "))
        text = strchr(text, ' ') + 1;
    return text;
}

CXType complex_part(CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Complex)
        return clang_getCanonicalType(clang_getElementType(type));
    return type.kind == CXType_Record && equal(name_of(clang_getTypeDeclaration(type)), "kgen_z")
               ? clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0))
               : (CXType){.kind = CXType_Invalid};
}

/* To a program that includes the header, kgen's complex class is C's own type. */
static const char *with_c_complex(const char *text)
{
    static const char opening[] = "kgen_z<";
    for (const char *at; (at = strstr(text, opening));) {
        const char *real = at + strlen(opening);
        const size_t length = strcspn(real, ">");
        text = format("%sKGEN_COMPLEX(%s)%s", slice(text, (size_t)(at - text)), slice(real, length),
                      real + length + (real[length] != '\0'));
    }
    return text;
}

static bool is_vector_type(const char *name, CXCursor declaration)
{
    const size_t length = strlen(name);
    const char *scalar = length ? slice(name, length - 1) : "";
    return is_library_cursor(declaration) && length && isdigit((unsigned char)name[length - 1]) &&
           (is_one_of(scalar + (*scalar == 'u'), "char short int long longlong") ||
            is_one_of(scalar, "float double dim"));
}

/* A typedef that every C compiler knows from <kgen.h>; others are resolved. */
static bool is_standard_typedef(CXType type)
{
    return is_library_cursor(clang_getTypeDeclaration(type)) &&
           is_one_of(take_string(clang_getTypedefName(type)),
                     "int8_t int16_t int32_t int64_t uint8_t uint16_t "
                     "uint32_t uint64_t intptr_t uintptr_t size_t ptrdiff_t");
}

bool lacks_tag(CXCursor declaration)
{
    const char *usr = take_string(clang_getCursorUSR(declaration));
    return clang_Cursor_isAnonymous(declaration) || !*name_of(declaration) ||
           (strlen(usr) > 2 && strrchr(usr, '@') && strrchr(usr, '@')[-1] == 'A' &&
            strrchr(usr, '@')[-3] == '@');
}

static bool is_scoped_or_template(CXCursor declaration)
{
    return !equal(scope_of(declaration), "::") ||
           clang_Type_getNumTemplateArguments(type_of(declaration)) > 0;
}

static bool has_cxx_members(CXCursor definition)
{
    const Cursors members = children_of(definition);
    EACH(member, members)
        if (is_function(*member) || member->kind == CXCursor_CXXBaseSpecifier ||
            member->kind == CXCursor_CXXAccessSpecifier || member->kind == CXCursor_VarDecl ||
            member->kind == CXCursor_TypeAliasDecl || member->kind == CXCursor_TypedefDecl)
            return true;
    return definition.kind == CXCursor_ClassDecl || clang_EnumDecl_isScoped(definition);
}

/* A guess from the header's name and text: guessing wrong for C would break every C caller. */
static bool can_c_include(const Unit *unit, CXCursor definition)
{
    CXFile file = file_of_cursor(definition);
    const char *path = take_string(clang_getFileName(file));
    const char *text = clang_getFileContents(unit->parsed.tu, file, NULL);
    if (is_scoped_or_template(definition) || !equal(path_extension(path), ".h") || !text)
        return false;
    if (is_library_cursor(definition))
        return !has_cxx_members(definition);
    if (is_c_input(unit) || strstr(text, "__cplusplus"))
        return true;
    static const char *const signs_of_cxx[] = {
        "\nnamespace ", "\ntemplate",  "\nclass ",   "\nusing ",   "constexpr ",
        "std::",        "enum class ", "__device__", "#include <c"};
    for (size_t n = 0; n < COUNT_OF(signs_of_cxx); n++)
        if (strstr(text, signs_of_cxx[n]))
            return false;
    return !has_cxx_members(definition);
}

const char *tag_of(CXCursor declaration)
{
    const enum CXCursorKind kind = declaration.kind;
    return kind == CXCursor_UnionDecl   ? "union"
           : kind == CXCursor_ClassDecl ? "class"
           : kind == CXCursor_EnumDecl  ? "enum"
                                        : "struct";
}

/* False if it is inside a class, a function or an unnamed namespace. */
static bool enclosing_namespaces(CXCursor cursor, Strings *names)
{
    const CXCursor parent = clang_getCursorSemanticParent(cursor);
    if (parent.kind == CXCursor_TranslationUnit)
        return true;
    if (is_null(parent) || is_class(parent) || is_function(parent) ||
        !enclosing_namespaces(parent, names))
        return false;
    if (parent.kind != CXCursor_Namespace)
        return true;
    PUSH(*names, format("%snamespace %s", clang_Cursor_isInlineNamespace(parent) ? "inline " : "",
                        name_of(parent)));
    return *name_of(parent);
}

static bool declare_ahead(TypeNaming *naming, CXCursor declaration)
{
    Prerequisite ahead = {.needs_cxx = is_scoped_or_template(declaration) ||
                                       declaration.kind == CXCursor_ClassDecl};
    const bool is_enum = declaration.kind == CXCursor_EnumDecl;
    if (lacks_tag(declaration) || (is_enum && !clang_EnumDecl_isScoped(declaration)) ||
        !enclosing_namespaces(declaration, &ahead.namespaces))
        return false;
    CXCursor pattern = pattern_of(declaration);
    pattern =
        pattern.kind == CXCursor_ClassTemplatePartialSpecialization ? pattern_of(pattern) : pattern;
    const char *head = template_head(pattern, false);
    ahead.needs_cxx |= is_enum;
    ahead.declaration = is_enum ? format("enum class %s : %s", name_of(declaration),
                                         plain_type_text(clang_getEnumDeclIntegerType(declaration)))
                                : format("%s%s%s %s", head ? head : "", head ? " " : "",
                                         tag_of(declaration), name_of(declaration));
    naming->needs_cxx |= ahead.needs_cxx;
    PUSH(naming->prerequisites, ahead);
    return true;
}

static bool include_definition(TypeNaming *naming, CXCursor declaration)
{
    const CXCursor defined = clang_getCursorDefinition(declaration);
    const CXCursor definition = is_null(defined) ? declaration : defined;
    CXFile file = file_of_cursor(definition);
    if (equal(take_string(clang_getFileName(file)), BUILT_IN_FOLDER "include/kgen.h"))
        return true;
    const char *include =
        is_in_input(naming->unit, definition) ? NULL : include_from_header(naming->unit, file);
    if (!include ||
        strstr(take_string(clang_getTypeSpelling(type_of(definition))), "(anonymous namespace)"))
        return false;
    const bool needs_cxx = !can_c_include(naming->unit, definition);
    naming->needs_cxx |= needs_cxx;
    PUSH(naming->prerequisites,
         {.include = include, .needs_cxx = needs_cxx, .is_copied = is_copied(naming->unit, file)});
    return true;
}

static Declarator declare(TypeNaming *naming, CXType type, Use use, bool is_outermost);

static const char *name_declared(TypeNaming *naming, CXType type, Use use)
{
    const Unit *unit = naming->unit;
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const char *text = with_c_complex(plain_type_text(type));
    if (complex_part(type).kind != CXType_Invalid) {
        PUSH(naming->prerequisites, {.include = "<kgen/complex/spelling.h>"});
        return text;
    }
    const bool is_template = clang_Type_getNumTemplateArguments(type) > 0;
    /* A declaration is enough by value too, for a caller that is INPUT itself. */
    const bool is_for_input = is_in_input(unit, declaration) &&
                              (naming->parameter->role == ROLE_OBJECT || includes_own_header(unit));
    const bool is_ahead_enough =
        is_for_input || (use == BY_POINTER && (!is_template || is_in_input(unit, declaration)));
    if (!naming->is_for_source && !(is_ahead_enough && declare_ahead(naming, declaration)) &&
        !include_definition(naming, declaration)) {
        error_at(naming->parameter->where,
                 "the generated header cannot name '%s', which parameter '%s' needs; "
                 "move it to a header",
                 text, naming->parameter->name);
        note_at(location_of(unit, declaration), "'%s' is defined here", text);
    }
    for (int n = 0; n < clang_Type_getNumTemplateArguments(type); n++) {
        const CXType argument = clang_Type_getTemplateArgumentAsType(type, (unsigned)n);
        const bool is_library_internal =
            is_library_cursor(declaration) && is_library_cursor(clang_getTypeDeclaration(argument));
        if (argument.kind != CXType_Invalid && !is_library_internal)
            declare(naming, argument, is_for_input ? BY_POINTER : use, true);
    }
    /* The tag is what C needs, and what keeps a parameter of the same name from hiding it. */
    return lacks_tag(declaration) || is_scoped_or_template(declaration) ||
                   clang_EnumDecl_isScoped(declaration)
               ? text
               : format("%s %s", tag_of(declaration), text);
}

static const char *qualifiers_of(CXType type)
{
    return format("%s%s%s", clang_isConstQualifiedType(type) ? "const " : "",
                  clang_isVolatileQualifiedType(type) ? "volatile " : "",
                  clang_isRestrictQualifiedType(type) ? "__restrict " : "");
}

static Declarator pointer_to(Declarator pointee, const char *qualifiers)
{
    const bool binds_tighter = *pointee.after == '[' || *pointee.after == '(';
    return (Declarator){format("%s%s*%s", pointee.before, binds_tighter ? "(" : "", qualifiers),
                        format("%s%s", binds_tighter ? ")" : "", pointee.after)};
}

static Declarator declare_function(TypeNaming *naming, CXType type)
{
    Strings parameters = {0};
    for (int n = 0; n < clang_getNumArgTypes(type); n++) {
        const Declarator parameter =
            declare(naming, clang_getArgType(type, (unsigned)n), BY_POINTER, true);
        PUSH(parameters, format("%s%s", parameter.before, parameter.after));
    }
    const Declarator result = declare(naming, clang_getResultType(type), BY_POINTER, false);
    return (Declarator){
        result.before,
        format("(%s)%s", parameters.count ? join(parameters, ", ") : "void", result.after)};
}

/* The name of a typedef that is kept, or NULL. Otherwise leaves `type` without its typedefs. */
static const char *kept_typedef(TypeNaming *naming, CXType *type)
{
    while (type->kind == CXType_Typedef || type->kind == CXType_Elaborated) {
        if (type->kind == CXType_Elaborated) {
            *type = clang_Type_getNamedType(*type);
            continue;
        }
        const CXCursor declaration = clang_getTypeDeclaration(*type);
        if (is_standard_typedef(*type))
            return name_of(declaration);
        if (is_vector_type(name_of(declaration), declaration))
            break;
        *type = clang_getTypedefDeclUnderlyingType(declaration);
    }
    if (type->kind != CXType_Typedef && type->kind != CXType_Pointer)
        *type = clang_getCanonicalType(*type);
    const CXCursor declaration = clang_getTypeDeclaration(*type);
    if (is_null(declaration) || !is_vector_type(name_of(declaration), declaration))
        return NULL;
    PUSH(naming->prerequisites, {.include = "<kgen/vector_types.h>"});
    return name_of(declaration);
}

/* An array's qualifiers belong to its elements, but libclang shows them on the array. */
static Declarator declare_element(TypeNaming *naming, CXType array, Use use)
{
    Declarator element = declare(naming, clang_getArrayElementType(array), use, false);
    const char *qualifiers = qualifiers_of(array);
    if (!strstr(element.before, qualifiers))
        element.before = strchr(element.before, '*') ? format("%s%s", element.before, qualifiers)
                                                     : format("%s%s", qualifiers, element.before);
    return element;
}

static Declarator declare(TypeNaming *naming, CXType type, Use use, bool is_outermost)
{
    const CXType canonical = clang_getCanonicalType(type);
    const char *qualifiers = is_outermost ? "" : qualifiers_of(canonical);
    const char *name = kept_typedef(naming, &type);
    if (!name && type.kind == CXType_Pointer)
        return pointer_to(declare(naming, clang_getPointeeType(type), BY_POINTER, false),
                          qualifiers);
    if (!name && is_array(type)) {
        const Declarator element =
            declare_element(naming, canonical, is_outermost ? BY_POINTER : BY_VALUE);
        const long long length = clang_getArraySize(canonical);
        return is_outermost ? pointer_to(element, "")
                            : (Declarator){element.before,
                                           length < 0 ? format("[]%s", element.after)
                                                      : format("[%lld]%s", length, element.after)};
    }
    if (!name && type.kind == CXType_FunctionProto)
        return is_outermost ? pointer_to(declare_function(naming, type), "")
                            : declare_function(naming, type);
    if (!name && (type.kind == CXType_Record || type.kind == CXType_Enum))
        name = name_declared(naming, type, type.kind == CXType_Enum ? BY_VALUE : use);
    if (!name) {
        name = plain_type_text(type);
        naming->needs_cxx |= !(is_integer(type) || is_floating(type) || type.kind == CXType_Void ||
                               type.kind == CXType_Complex) ||
                             is_one_of(name, "char8_t char16_t char32_t");
    }
    return (Declarator){format("%s%s ", qualifiers, name), ""};
}

Declarator name_type(TypeNaming *naming, CXType type)
{
    return declare(naming, type, BY_VALUE, true);
}

Declarator pointer_to_rows(Declarator pointer, int rank)
{
    Declarator rows = {slice(pointer.before, strlen(pointer.before) - 1), ""};
    while (rank--)
        rows.after = format("%s[*]", rows.after);
    return pointer_to(rows, "");
}

const char *fortran_type(CXType type)
{
    type = clang_getCanonicalType(type);
    if (is_pointer_like(type))
        return "type(c_ptr)";
    if (type.kind == CXType_Bool)
        return "logical(c_bool)";
    if (type.kind == CXType_Float || type.kind == CXType_Double)
        return type.kind == CXType_Float ? "real(c_float)" : "real(c_double)";
    const CXType part = complex_part(type);
    if (part.kind == CXType_Float || part.kind == CXType_Double)
        return part.kind == CXType_Float ? "complex(c_float_complex)" : "complex(c_double_complex)";
    const long long size = clang_Type_getSizeOf(type);
    if ((is_integer(type) || type.kind == CXType_Enum) && size <= (long long)sizeof(int64_t))
        return format("integer(c_int%lld_t)", 8 * size);
    return NULL;
}
