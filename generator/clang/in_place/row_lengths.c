#include "clang/in_place/row_lengths.h"

#include "clang/in_place/variable_summaries.h"
#include "clang/prepare/arrays.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/items.h"

#include <string.h>

/* Whether the text has one value throughout the function: it is arithmetic on variables
 * that never change. */
static bool has_one_value(const HostFunction *function, const char *length)
{
    const Strings words = words_of(length);
    EACH(word, words) {
        const Cursors *declared = map_get(&function->declarations_by_name, *word);
        if (!declared || declared->count != 1 || !is_integer(type_of(declared->items[0])) ||
            !is_never_changed(function, declared->items[0]))
            return false;
    }
    return words.count > 0;
}

/* As libclang prints it; NULL if it may not be the same everywhere. */
static const char *stable_length(const HostFunction *function, const Capture *capture, int level)
{
    const CXType type = clang_getCursorType(capture->cursor);
    const Strings all = bracketed(type_text(type));
    const size_t rank = (size_t)rows_of(type).rank;
    if (all.count != rank + is_array(type_of(capture->cursor)))
        return NULL;
    const char *length = all.items[all.count - rank + (size_t)level];
    return has_one_value(function, length) ? length : NULL;
}

static const char *shared_parameter(const HostFunction *function, const Nest *nest,
                                    const char *length)
{
    EACH(other, nest->captures) {
        for (size_t n = 0; length && n < other->lengths.count; n++) {
            const char *known = stable_length(function, other, (int)n);
            if (known && equal(known, length))
                return other->lengths.items[n];
        }
    }
    return NULL;
}

void pass_row_lengths(const HostFunction *function, Nest *nest, Capture *capture)
{
    const char *name = capture->outer.name;
    const CXType type = type_of(capture->cursor);
    const char *row = name;
    CXType row_type = type;
    for (int level = 0; level < rows_of(type).rank; level++) {
        row = format("%s[0]", row);
        row_type = pointee_of(row_type);
        const char *parameter =
            row_type.kind == CXType_ConstantArray
                ? format("%lld", clang_getArraySize(row_type))
                : shared_parameter(function, nest, stable_length(function, capture, level));
        if (!parameter) {
            parameter = new_name(function->files, format("%s_length%d", name, level + 1));
            PUSH(nest->derived, {parameter, "long ", format("KGEN_LENGTH(%s)", row),
                                 function->is_c && becomes_rows(capture->cursor)
                                     ? format("%s.kgen_lengths[%d]", name, level)
                                     : NULL});
        }
        PUSH(capture->lengths, parameter);
    }
}
