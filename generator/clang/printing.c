#include "clang/printing.h"

#include "clang/cursor_names.h"
#include "clang/cursor_types.h"

#include <string.h>

static const char *replaced(const char *text, const char *part, const char *by)
{
    Text result = {0};
    for (const char *found; (found = strstr(text, part)); text = found + strlen(part))
        text_put(&result, format("%.*s%s", (int)(found - text), text, by));
    text_put(&result, text);
    return text_string(&result);
}

/* Adds the member initialisers that libclang 16 prints for a defaulted copy or move constructor,
 * whose parameter has no name. */
static const char *with_initialisers(CXCursor constructor, const char *text)
{
    static const char body[] = " {\n}\n";
    const bool moves = clang_CXXConstructor_isMoveConstructor(constructor);
    if (!ends_with(text, body) || !(moves || clang_CXXConstructor_isCopyConstructor(constructor)))
        return text;
    const char *type = strchr(text, '(') + 1;
    const char *source = moves ? format("static_cast<%.*s>()", (int)strcspn(type, ")"), type) : "";
    const CXCursor owner = clang_getCursorSemanticParent(constructor);
    Strings initialisers = {0};
    const Cursors members = members_of(owner);
    EACH(member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier)
            PUSH(initialisers, format("%s(%s)", type_text(clang_getCursorType(*member)), source));
    const Cursors fields = fields_of(type_of(owner));
    for (size_t n = 0; n < fields.count && owner.kind != CXCursor_UnionDecl; n++) {
        const char *name = name_of(fields.items[n]);
        const char *value = format("%s.%s", source, name);
        for (CXType array = type_of(fields.items[n]); is_array(array); array = pointee_of(array))
            value = format("{%s}", replaced(value, format(".%s", name), format(".%s[*]", name)));
        PUSH(initialisers, format("%s(%s)", name, value));
    }
    return initialisers.count ? format("%.*s : %s%s", (int)(strlen(text) - strlen(body)), text,
                                       join(initialisers, ", "), body)
                              : text;
}

/* The branch that `if constexpr` discards is now an empty block. It was `;`, or no `else`. */
static const char *without_discarded_blocks(const char *text)
{
    for (const char *indent = "    "; strstr(text, indent); indent = format("%s    ", indent)) {
        const char *block = format(" {\n%s}", indent);
        text = replaced(text, format("\n%selse%s", indent, block), "");
        text = replaced(text, format(" else%s", block), "");
        text =
            replaced(text, format(")%s else", block), format(")\n%s    ;\n%selse", indent, indent));
        text = replaced(text, format(")%s", block), format(")\n%s    ;", indent));
    }
    return text;
}

const char *printed_as_by_16(CXCursor function)
{
    const char *text = printed(function);
    if (CINDEX_VERSION_MINOR < 64)
        return text;
    text = replaced(without(text, "function-parameter-0-0"), "unroll (disable)", "unroll (1)");
    if (clang_CXXMethod_isDefaulted(function))
        return with_initialisers(function, text);
    const bool is_instance = !is_null(clang_getSpecializedCursorTemplate(function));
    return is_instance && strstr(text, "if (") ? without_discarded_blocks(text) : text;
}
