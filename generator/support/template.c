/* The engine reads a template from left to right, with no parse tree. run() copies text and acts on
 * tags until it meets an ${else} or ${end}. A section calls it again, once for each item of a list.
 * A part that is not wanted is run with no frame, which only finds its end. */
#include "support/template.h"

#include "support/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 32 };

/* The data in scope. A name is looked up in the innermost frame first, and then outwards. */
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
    char word[16], name[48]; /* "for" and "kernels"; a substitution has no word */
    const char *before;      /* where the text ahead of it stops */
    const char *after;       /* where the text behind it starts */
    bool is_alone;           /* on its line, which then leaves no trace in the output */
} Tag;

/* What run() returns if no ${else} or ${end} stops it. */
static const Tag end_of_text = {.before = "", .after = ""};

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

/* `open` is a "${" in `text`. False if the tag is not closed, or is too long. */
static bool read_tag(const char *text, const char *open, Tag *tag)
{
    const char *inside = open + 2;
    const char *close = strchr(inside, '}');
    if (!close)
        return false;
    *tag = (Tag){.before = open, .after = close + 1};
    const size_t first_word = strcspn(inside, " }");
    const bool has_word = inside[first_word] == ' ' || starts_with(open, "${else}") ||
                          starts_with(open, "${end}") || starts_with(open, "${+}");
    const size_t word_length = has_word ? first_word : 0;
    const char *name = inside + word_length + (has_word && inside[word_length] == ' ');
    if (*inside == '#') {
        *tag->word = '#';
    } else if (word_length < sizeof tag->word && (size_t)(close - name) < sizeof tag->name) {
        memcpy(tag->word, inside, word_length);
        memcpy(tag->name, name, (size_t)(close - name));
    } else {
        return false;
    }

    const char *indent = open;
    while (indent > text && indent[-1] == ' ')
        indent--;
    const bool starts_line = indent == text || indent[-1] == '\n';
    tag->is_alone =
        starts_line && close[1] == '\n' && *tag->word && !is_one_of(tag->word, "+ bool");
    if (tag->is_alone || (starts_line && equal(tag->word, "+")))
        tag->before = indent;
    tag->after += tag->is_alone;
    return true;
}

/* The output may have many megabytes, so each buffer that it outgrows is freed. */
static void emit(Engine *engine, const char *bytes, size_t length)
{
    const Text before = engine->output;
    text_add(&engine->output, bytes, length);
    if (engine->output.bytes != before.bytes)
        arena_release(before.bytes, before.capacity);
}

static void emit_string(Engine *engine, const char *string)
{
    emit(engine, string, strlen(string));
}

static void remove_line_end(Engine *engine)
{
    Text *output = &engine->output;
    if (output->length && output->bytes[output->length - 1] == '\n')
        output->bytes[--output->length] = '\0';
}

/* The number of the line after the one that is being written. */
static size_t next_line(Engine *engine)
{
    for (; engine->counted < engine->output.length; engine->counted++) {
        const char *at = engine->output.bytes + engine->counted;
        engine->lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return engine->lines + 2;
}

static void substitute(Engine *engine, const Frame *frame, const char *name)
{
    const json_t *value = look_up(frame, name);
    if (equal(name, "next_line")) {
        emit_string(engine, format("%zu", next_line(engine)));
    } else if (json_is_string(value)) {
        emit(engine, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        char digits[sizeof "-9223372036854775808"];
        snprintf(digits, sizeof digits, "%lld", (long long)json_integer_value(value));
        emit_string(engine, digits);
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

/* Runs a `for` or a `join`, and returns the tag that closes it. */
static Tag run_loop(Engine *engine, const char *text, const Tag *tag, const Frame *frame)
{
    const json_t *list = frame ? look_up(frame, tag->name) : NULL;
    const size_t count = json_array_size(list);
    Tag stop = count ? end_of_text : run(engine, text, tag->after, NULL);
    for (size_t n = 0; n < count; n++) {
        if (n && equal(tag->word, "join"))
            emit_string(engine, ", ");
        stop =
            run(engine, text, tag->after, &(Frame){json_array_get(list, n), n + 1 == count, frame});
    }
    return stop;
}

/* Runs a tag that has an ${end}, and returns the text after that. */
static const char *run_section(Engine *engine, const char *text, const Tag *tag, const Frame *frame)
{
    Tag stop;
    if (is_one_of(tag->word, "for join")) {
        stop = run_loop(engine, text, tag, frame);
    } else if (equal(tag->word, "with")) {
        const Frame inner = {frame ? look_up(frame, tag->name) : NULL, true, frame};
        stop = run(engine, text, tag->after, json_is_object(inner.data) ? &inner : NULL);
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

/* Runs a tag that has no ${end}. */
static void run_simple_tag(Engine *engine, const Tag *tag, const Frame *frame)
{
    if (!*tag->word || (equal(tag->word, "insert") && is_present(frame, tag->name))) {
        substitute(engine, frame, tag->name);
    } else if (equal(tag->word, "bool")) {
        emit_string(engine, is_present(frame, tag->name) ? "true" : "false");
    } else if (equal(tag->word, "+")) {
        remove_line_end(engine);
    } else if (equal(tag->word, "include")) {
        const size_t length_before = engine->output.length;
        run_whole(engine, template_named(tag->name), frame);
        if (!tag->is_alone && engine->output.length > length_before)
            remove_line_end(engine);
    }
}

/* Runs up to an ${else} or ${end}, and returns that tag. With no frame it writes nothing. */
static Tag run(Engine *engine, const char *text, const char *at, const Frame *frame)
{
    Tag tag = end_of_text;
    if (++engine->depth > DEEPEST_NESTING)
        engine->fault = "sections nest too deeply";
    while (!engine->fault && !is_one_of(tag.word, "else end")) {
        const char *open = strstr(at, "${");
        if (!open) {
            emit(engine, at, frame ? strlen(at) : 0);
            tag = end_of_text;
            break;
        }
        if (!read_tag(text, open, &tag)) {
            engine->fault = "a tag is not closed, or too long";
            break;
        }
        if (frame)
            emit(engine, at, (size_t)(tag.before - at));
        at = tag.after;
        if (is_one_of(tag.word, "if unless for join with"))
            at = run_section(engine, text, &tag, frame);
        else if (*tag.word && !is_one_of(tag.word, "include insert bool + else end #"))
            engine->fault = format("'%s' is no tag", tag.word);
        else if (frame)
            run_simple_tag(engine, &tag, frame);
    }
    engine->depth--;
    return engine->fault ? end_of_text : tag;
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

const char *render_inline(const char *name, const json_t *data)
{
    const char *text = render(name, data);
    return ends_with(text, "\n") ? slice(text, strlen(text) - 1) : text;
}

/* The arena frees everything at once. */
static void do_not_free(void *memory)
{
    (void)memory;
}

json_t *new_data(void)
{
    json_set_alloc_funcs(arena_alloc, do_not_free);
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

json_t *add_object(json_t *data, const char *key)
{
    json_t *object = new_data();
    json_object_set_new_nocheck(data, key, object);
    return object;
}

void set_strings(json_t *data, const char *key, Strings strings)
{
    set_flag(data, key, false);
    EACH(string, strings)
        add_item(data, key, json_string_nocheck(*string));
}
