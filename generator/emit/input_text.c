#include "emit/input_text.h"

#include "support/files.h"
#include "support/template.h"

#include <string.h>

/* The edits that put one fixed word before a declaration. */
static const char *const marks[EDIT_KIND_COUNT] = {
    [EDIT_MARK_EXTERN] = "extern ",
    [EDIT_MARK_DEVICE] = "__device__ ",
    [EDIT_MARK_LATE] = "KGEN_LATE_MARK ",
    [EDIT_MARK_HOST_DEVICE] = "__host__ __device__ ",
    [EDIT_MARK_TABLE] = "KGEN_CONSTANT_TABLE ",
    [EDIT_MARK_PRIVATE] = "KGEN_STATIC_ON_DEVICE ",
    [EDIT_MARK_EARLY] = "KGEN_EARLY_TABLE ",
    [EDIT_MAY_BE_UNUSED] = "__attribute__((__unused__)) ",
};

/* The edits that have a template. */
static const struct {
    const char *name;
    bool stays_on_line;
} templates[EDIT_KIND_COUNT] = {
    [EDIT_BEGIN_QUIET] = {"edit/begin_quiet", false},
    [EDIT_END_QUIET] = {"edit/end_quiet", false},
    [EDIT_BEGIN_CXX] = {"edit/begin_cxx", false},
    [EDIT_END_CXX] = {"edit/end_cxx", false},
    [EDIT_DEVICE_PROTOTYPE] = {"edit/device_prototype", false},
    [EDIT_DECLARE_BODY] = {"edit/declare_body", true},
    [EDIT_BEGIN_BODY] = {"edit/begin_body", true},
};

unsigned line_at(const Module *module, size_t offset)
{
    return locate_in(&module->lines, NULL, offset).line;
}

static const char *rendered_edit(const Module *module, const Edit *edit, const char *input)
{
    json_t *data = new_data();
    set_text(data, "input", input);
    set_number(data, "line", line_at(module, edit->offset + edit->length));
    set_text(data, "text", edit->text);
    set_flag(data, "has_c_linkage", edit->has_c_linkage);
    set_text(data, "namespaces", edit->namespaces);
    set_text(data, "call", edit->call);
    const char *name = templates[edit->kind].name;
    return templates[edit->kind].stays_on_line ? format("%s ", render_inline(name, data))
                                               : render(name, data);
}

/* Removed text leaves its line ends, so that later lines keep their numbers. */
static const char *line_ends_of(const Module *module, const Edit *edit)
{
    size_t lines = 0;
    for (size_t at = edit->offset; at < edit->offset + edit->length; at++)
        lines += is_line_end(module->text + at);
    return memset(arena_alloc(lines + 1), '\n', lines);
}

static const char *replacement(const Module *module, const Edit *edit, const char *input)
{
    if (marks[edit->kind])
        return marks[edit->kind];
    if (templates[edit->kind].name)
        return rendered_edit(module, edit, input);
    if (edit->kind == EDIT_REMOVE)
        return line_ends_of(module, edit);
    return edit->kind == EDIT_INCLUDE_PATH ? format("\"%s\"", edit->text) : edit->text;
}

static const char *apply_edits(const Module *module, TextRange range, Edits edits,
                               const char *input)
{
    Text text = {0};
    text_reserve(&text, range.end - range.start);
    size_t copied = range.start;
    EACH(edit, edits) {
        text_add(&text, module->text + copied, edit->offset - copied);
        text_put(&text, replacement(module, edit, input));
        copied = edit->offset + edit->length;
    }
    text_add(&text, module->text + copied, range.end - copied);
    return text_string(&text);
}

const char *edited_input(const Module *module, Edits insertions, const char *input)
{
    Edits all = {0};
    size_t next = 0;
    EACH(edit, module->edits) {
        while (next < insertions.count && insertions.items[next].offset <= edit->offset)
            PUSH(all, insertions.items[next++]);
        PUSH(all, *edit);
    }
    while (next < insertions.count)
        PUSH(all, insertions.items[next++]);
    const TextRange whole = {byte_order_mark_length(module->text), strlen(module->text)};
    return apply_edits(module, whole, all, input);
}

const char *edited_text(const Module *module, TextRange range, bool has_ends, const char *input)
{
    Edits edits = {0};
    EACH(edit, module->edits) {
        const bool is_at_end =
            !edit->length && (edit->offset == range.start || edit->offset == range.end);
        if (edit->offset >= range.start && edit->offset + edit->length <= range.end &&
            (has_ends || !is_at_end))
            PUSH(edits, *edit);
    }
    return apply_edits(module, range, edits, input);
}
