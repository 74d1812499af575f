#include "support/template.h"

#include "support/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 32 };

/* A name is looked up in the innermost list item first, and then outwards. */
typedef struct Frame {
    const json_t *data;
    bool is_last;
    const struct Frame *outer;
} Frame;

typedef struct {
    Text output;
    size_t counted, lines; /* line ends in the first `counted` bytes of the output */
    int depth;
    const char *fault;
} Engine;

typedef struct {
    char word[16], name[48];
    const char *before; /* where the text ahead of it stops */
    const char *after;
} Tag;

static const json_t *look_up(const Frame *frame, const char *name)
{
    if (equal(name, "."))
        return frame->data;
    for (; frame; frame = frame->outer) {
        const json_t *value = json_object_get(frame->data, name);
        if (value)
            return value;
    }
    return NULL;
}

static bool is_present(const Frame *frame, const char *name)
{
    if (equal(name, "more"))
        return !frame->is_last;
    const json_t *value = look_up(frame, name);
    return json_is_true(value) || json_is_object(value) || json_integer_value(value) ||
           json_string_length(value) || json_array_size(value);
}

static bool read_tag(const char *line_floor, const char *open, Tag *tag)
{
    const char *close = strchr(open, '}');
    const size_t length = strcspn(open + 2, " }");
    *tag = (Tag){.before = open, .after = close ? close + 1 : NULL};
    const bool is_comment = open[2] == '#';
    const char *name = open + 2 + length + (open[2 + length] == ' ');
    const bool is_control =
        open[2 + length] == ' ' || starts_with(open, "${else}") || starts_with(open, "${end}");
    const char *text = is_control ? name : open + 2;
    if (!close || (!is_comment && ((is_control && length >= sizeof tag->word) ||
                                   (size_t)(close - text) >= sizeof tag->name)))
        return false;
    memcpy(tag->word, open + 2, is_comment ? 1 : is_control ? length : 0);
    memcpy(tag->name, text, is_comment ? 0 : (size_t)(close - text));

    /* Control on a line of its own leaves no trace of the line. */
    const char *start = open;
    while (start > line_floor && start[-1] == ' ')
        start--;
    if (*tag->word && close[1] == '\n' && (start == line_floor || start[-1] == '\n')) {
        tag->before = start;
        tag->after++;
    }
    return true;
}

/* The output may have many megabytes, and nothing else points into it. */
static void emit(Engine *engine, const char *bytes, size_t length)
{
    const Text before = engine->output;
    text_add(&engine->output, bytes, length);
    if (engine->output.bytes != before.bytes)
        arena_release(before.bytes, before.capacity);
}

static void substitute(Engine *engine, const Frame *frame, const char *name)
{
    const json_t *value = look_up(frame, name);
    if (equal(name, "next_line")) {
        for (; engine->counted < engine->output.length; engine->counted++) {
            const char *at = engine->output.bytes + engine->counted;
            engine->lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
        }
        const char *line = format("%zu", engine->lines + 2);
        emit(engine, line, strlen(line));
    } else if (json_is_string(value)) {
        emit(engine, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        char digits[sizeof "-9223372036854775808"];
        snprintf(digits, sizeof digits, "%lld", (long long)json_integer_value(value));
        emit(engine, digits, strlen(digits));
    } else {
        engine->fault = format("'%s' is neither text nor a number", name);
    }
}

static const char *template_named(const char *name)
{
    enum { FOLDER = sizeof "templates/" - 1 };
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (starts_with(file->name, "templates/") && starts_with(file->name + FOLDER, name) &&
            equal(file->name + FOLDER + strlen(name), ".tmpl"))
            return file->text;
    return NULL;
}

static Tag run(Engine *engine, const char *text, const char *at, const Frame *frame);

static void run_whole(Engine *engine, const char *text, const Frame *frame)
{
    if (!text)
        engine->fault = "there is no such template";
    else if (*run(engine, text, text, frame).word && !engine->fault)
        engine->fault = "an ${else} or ${end} closes nothing";
}

/* Runs an `if`, `unless` or `for` and returns what follows its `end`. */
static const char *run_section(Engine *engine, const char *text, const Tag *tag, const Frame *frame)
{
    Tag stop = {0};
    if (equal(tag->word, "for")) {
        const json_t *list = frame ? look_up(frame, tag->name) : NULL;
        const size_t count = json_array_size(list);
        for (size_t n = 0; n < count; n++)
            stop = run(engine, text, tag->after,
                       &(Frame){json_array_get(list, n), n + 1 == count, frame});
        if (!count)
            stop = run(engine, text, tag->after, NULL);
    } else {
        const bool holds = frame && is_present(frame, tag->name) == equal(tag->word, "if");
        stop = run(engine, text, tag->after, holds ? frame : NULL);
        if (equal(stop.word, "else"))
            stop = run(engine, text, stop.after, holds ? NULL : frame);
    }
    if (!equal(stop.word, "end") && !engine->fault)
        engine->fault = format("${%s %s} lacks its ${end}", tag->word, tag->name);
    return stop.after;
}

/* Up to the `else` or `end` that it returns. With no frame it only skips. */
static Tag run(Engine *engine, const char *text, const char *at, const Frame *frame)
{
    Tag tag = {0};
    if (++engine->depth > DEEPEST_NESTING)
        engine->fault = "sections nest too deeply";
    while (!engine->fault && !is_one_of(tag.word, "else end")) {
        const char *open = strstr(at, "${");
        if (!open) {
            emit(engine, at, frame ? strlen(at) : 0);
            tag = (Tag){0};
            break;
        }
        if (!read_tag(text, open, &tag)) {
            engine->fault = "a tag is not closed, or too long";
            break;
        }
        if (frame)
            emit(engine, at, (size_t)(tag.before - at));
        at = tag.after;
        if (is_one_of(tag.word, "if unless for"))
            at = run_section(engine, text, &tag, frame);
        else if (frame && equal(tag.word, "include"))
            run_whole(engine, template_named(tag.name), frame);
        else if (frame && !*tag.word)
            substitute(engine, frame, tag.name);
        else if (*tag.word && !is_one_of(tag.word, "include else end #"))
            engine->fault = format("'%s' is no tag", tag.word);
    }
    engine->depth--;
    return engine->fault ? (Tag){0} : tag;
}

const char *render_text(const char *text, const json_t *data, const char **fault)
{
    Engine engine = {0};
    run_whole(&engine, text, &(Frame){.data = data, .is_last = true});
    *fault = engine.fault;
    return engine.fault ? NULL : text_string(&engine.output);
}

const char *render(const char *name, const json_t *data)
{
    const char *fault = NULL;
    const char *text = render_text(template_named(name), data, &fault);
    if (!text) {
        fprintf(stderr, "kgen: internal error: template '%s': %s\n", name, fault);
        abort();
    }
    return text;
}

static void keep(void *memory)
{
    (void)memory;
}

json_t *new_data(void)
{
    json_set_alloc_funcs(arena_alloc, keep);
    return json_object();
}

void set_text(json_t *data, const char *key, const char *text)
{
    json_object_set_new_nocheck(data, key, text ? json_string_nocheck(text) : json_null());
}

void set_number(json_t *data, const char *key, long long number)
{
    json_object_set_new_nocheck(data, key, json_integer(number));
}

void set_flag(json_t *data, const char *key, bool flag)
{
    json_object_set_new_nocheck(data, key, json_boolean(flag));
}

json_t *add_item(json_t *data, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(data, key)))
        json_object_set_new_nocheck(data, key, json_array());
    json_array_append_new(json_object_get(data, key), item);
    return item;
}

void set_strings(json_t *data, const char *key, Strings strings)
{
    set_flag(data, key, false);
    EACH(string, strings)
        add_item(data, key, json_string_nocheck(*string));
}
