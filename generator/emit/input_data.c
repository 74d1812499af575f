#include "emit/input_data.h"

#include "support/files.h"

#include <string.h>

static const char *const edit_names[EDIT_KIND_COUNT] = {
    [EDIT_INSERT] = "inserts",
    [EDIT_END_QUIET] = "ends_quiet",
    [EDIT_END_CXX] = "ends_cxx",
    [EDIT_DEVICE_PROTOTYPE] = "adds_prototype",
    [EDIT_DECLARE_BODY] = "declares_body",
    [EDIT_BEGIN_BODY] = "begins_body",
    [EDIT_BEGIN_CXX] = "begins_cxx",
    [EDIT_BEGIN_QUIET] = "begins_quiet",
    [EDIT_MARK_EXTERN] = "marks_extern",
    [EDIT_MARK_DEVICE] = "marks_device",
    [EDIT_MARK_LATE] = "marks_late",
    [EDIT_MARK_HOST_DEVICE] = "marks_host_device",
    [EDIT_MARK_TABLE] = "marks_table",
    [EDIT_MARK_PRIVATE] = "marks_private",
    [EDIT_MARK_EARLY] = "marks_early",
    [EDIT_MAY_BE_UNUSED] = "may_be_unused",
    [EDIT_INCLUDE_PATH] = "names_header",
    [EDIT_REMOVE] = "removes",
    [EDIT_REPLACE_INCLUDE] = "inserts",
};

static unsigned count_lines(const char *text, size_t from, size_t to)
{
    unsigned lines = 0;
    for (size_t at = from; at < to; at++)
        lines += is_line_end(text + at);
    return lines;
}

static void describe(json_t *segment, const Edit *edit, const Module *module)
{
    set_flag(segment, edit_names[edit->kind], true);
    set_text(segment, "edit_text", edit->text);
    if (edit->kind == EDIT_REMOVE) {
        const unsigned lines = count_lines(module->text, edit->offset, edit->offset + edit->length);
        set_text(segment, "edit_text", memset(arena_alloc(lines + 1), '\n', lines));
    }
    set_flag(segment, "has_c_linkage", edit->has_c_linkage);
    set_text(segment, "namespace", edit->namespaces);
    set_text(segment, "call", edit->call);
}

unsigned line_at(const Module *module, size_t offset)
{
    return locate_in(&module->lines, NULL, offset).line;
}

static void add_segments(json_t *data, const Module *module, TextRange range, Edits edits)
{
    size_t copied = range.start;
    EACH(edit, edits) {
        json_t *segment = add_item(data, "segments", new_data());
        set_text(segment, "text", slice(module->text + copied, edit->offset - copied));
        set_number(segment, "line", line_at(module, edit->offset + edit->length));
        describe(segment, edit, module);
        copied = edit->offset + edit->length;
    }
    set_text(add_item(data, "segments", new_data()), "text",
             slice(module->text + copied, range.end - copied));
}

void add_input_segments(json_t *data, const Module *module, Edits insertions)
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
    add_segments(data, module,
                 (TextRange){byte_order_mark_length(module->text), strlen(module->text)}, all);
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
    json_t *data = new_data();
    set_text(data, "input", input);
    add_segments(data, module, range, edits);
    const char *text = render("input", data);
    return slice(text, strlen(text) - 1); /* without the template's own line end */
}
