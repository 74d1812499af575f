#include "clang/cursor_names.h"

#include "clang/cursor_types.h"

#include <string.h>

const char *take_string(CXString string)
{
    const char *bytes = clang_getCString(string);
    const char *copy = bytes ? slice(bytes, strlen(bytes)) : "";
    clang_disposeString(string);
    return copy;
}

const char *name_of(CXCursor cursor)
{
    return take_string(clang_getCursorSpelling(cursor));
}

static const char *print(CXCursor cursor, bool with_body)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, !with_body);
    /* Old versions print an attribute's arguments as addresses. */
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, true);
    const char *text = take_string(clang_getCursorPrettyPrinted(cursor, policy));
    clang_PrintingPolicy_dispose(policy);
    return without(text, "(anonymous namespace)::");
}

const char *printed(CXCursor cursor)
{
    return print(cursor, true);
}

const char *printed_without_body(CXCursor cursor)
{
    return print(cursor, false);
}

const char *scope_of(CXCursor cursor)
{
    const CXCursor parent = clang_getCursorSemanticParent(cursor);
    if (is_null(parent) || parent.kind == CXCursor_TranslationUnit)
        return "::";
    if (is_class(parent))
        return format("::%s::", type_text(type_of(parent)));
    const bool is_named = parent.kind == CXCursor_Namespace && *name_of(parent);
    return is_named ? format("%s%s::", scope_of(parent), name_of(parent)) : scope_of(parent);
}

const char *namespaces_of(CXCursor cursor)
{
    const char *scope = scope_of(cursor);
    return equal(scope, "::") ? NULL : slice(scope + 2, strlen(scope) - 4);
}

bool is_constexpr(CXCursor declaration)
{
    const char *text = printed_without_body(declaration);
    const char *specifiers = slice(text, strcspn(text, is_function(declaration) ? "" : "=({"));
    return strstr(specifiers, "constexpr ") || strstr(specifiers, "consteval ");
}

bool has_c_linkage(CXCursor function)
{
    return function.kind == CXCursor_FunctionDecl &&
           !starts_with(take_string(clang_Cursor_getMangling(function)), "_Z");
}

/* "<float, 4>", out of "template<> void f<float, 4>(int i)". A pack is printed in brackets of its
 * own, which must go. */
const char *template_arguments(CXCursor function)
{
    const char *name = name_of(function);
    const char *text = print(function, false);
    const char *at = strstr(text, format(" %s<", name));
    if (!at || pattern_of(function).kind != CXCursor_FunctionTemplate)
        return "";
    Text arguments = {0};
    bool is_in_pack = false;
    at += strlen(name) + 2;
    for (int depth = 0; *at && (depth || is_in_pack || *at != '>'); at++) {
        if (depth == 0 && (*at == '>' || (*at == '<' && strchr("< ", at[-1])))) {
            is_in_pack = *at == '<';
            continue;
        }
        const size_t length = *at == '\'' && at[1] && at[2] == '\'' ? 3 : 1;
        depth += (*at == '<') - (*at == '>');
        text_add(&arguments, at, length);
        at += length - 1;
    }
    while (arguments.length && strchr(", ", arguments.bytes[arguments.length - 1]))
        arguments.length--;
    return format("<%.*s>", (int)arguments.length, text_string(&arguments));
}

const char *callable_name(CXCursor function)
{
    return format("%s%s%s", scope_of(function), name_of(function), template_arguments(function));
}

const char *template_head(CXCursor cursor, bool with_defaults)
{
    Strings parameters = {0};
    const Cursors children = children_of(cursor);
    EACH(child, children) {
        if (!is_template_parameter(*child))
            continue;
        const char *text = printed(*child);
        const char *fallback = with_defaults ? NULL : strstr(text, " = ");
        PUSH(parameters, fallback ? slice(text, (size_t)(fallback - text)) : text);
    }
    return parameters.count ? format("template <%s>", join(parameters, ", ")) : NULL;
}
