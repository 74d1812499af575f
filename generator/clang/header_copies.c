#include "clang/header_copies.h"

#include "support/files.h"
#include "support/template.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const Unit *unit;
    Map includes; /* by place_key() */
    Map copied;   /* the guarded headers so far, by their real paths */
    size_t copies_left;
    bool has_own_header; /* an #include of it was taken out */
} Copier;

static const char *real_path(CXFile file)
{
    return file ? path_resolved(path_of(file)) : "";
}

UserHeader *find_header(const Unit *unit, CXFile file)
{
    return unit->headers.all.count ? map_get(&unit->headers.by_path, real_path(file)) : NULL;
}

static bool is_own_header(const Unit *unit, const Include *include)
{
    return equal(path_name(include->name), path_name(unit->options->header));
}

/* NULL unless the parse read one of prelude/complex in the library's place. */
static const char *stand_in_for(const Include *include)
{
    if (!include->is_written_by_user || !is_built_in(include->file) ||
        !is_one_of(include->name, "complex.h tgmath.h"))
        return NULL;
    return equal(include->name, "complex.h") ? "standard" : "generic";
}

UserHeaders editable_headers(Unit *unit)
{
    Map fixed = {0};
    EACH(include, unit->parsed.includes)
        if (!include->is_system && (!include->from || map_get(&fixed, real_path(include->from))))
            map_put(&fixed, real_path(include->file), &fixed);
    UserHeaders headers = {0};
    EACH(include, unit->parsed.includes) {
        if (include->is_system || is_own_header(unit, include) ||
            clang_File_isEqual(include->file, unit->parsed.input) ||
            map_get(&fixed, real_path(include->file)))
            continue;
        map_put(&fixed, real_path(include->file), &fixed);
        UserHeader *header = find_header(unit, include->file);
        if (!header) {
            header = NEW(UserHeader);
            if (!read_source(include->path, &header->source))
                continue;
            PUSH(unit->headers.all, header);
            map_put(&unit->headers.by_path, real_path(include->file), header);
        }
        if (!header->source.tokens.count)
            tokenize_source(&header->source, unit->parsed.tu, include->file);
        PUSH(headers, header);
    }
    return headers;
}

void change_header(Unit *unit, UserHeader *header, const char *text)
{
    header->source = source_from(header->source.path, text, strlen(text));
    header->is_changed = true;
    unit->headers.changes++;
}

void blank_in_header(Unit *unit, UserHeader *header, Span span)
{
    char *text = slice(header->source.text, header->source.length);
    for (size_t at = span.start; at < span.end; at++)
        if (!strchr("\\\r\n", text[at]))
            text[at] = ' ';
    if (equal(text, header->source.text))
        return;
    const Source tokenized = header->source;
    change_header(unit, header, text);
    header->source.tokens = tokenized.tokens;
}

bool is_copied(const Unit *unit, CXFile file)
{
    const UserHeader *header = find_header(unit, file);
    return header && header->is_copied;
}

static bool has_copies(const Unit *unit)
{
    return unit->headers.changes || unit->complex.replaces_library;
}

void choose_copies(Unit *unit)
{
    if (!has_copies(unit))
        return;
    const UserHeaders headers = editable_headers(unit);
    EACH(header, headers)
        (*header)->is_copied = (*header)->is_changed;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t n = unit->parsed.includes.count; n--;) {
            const Include *include = &unit->parsed.includes.items[n];
            UserHeader *outer =
                include->is_written_by_user ? find_header(unit, include->from) : NULL;
            if (outer && !outer->is_copied &&
                (stand_in_for(include) || is_copied(unit, include->file) ||
                 (unit->headers.changes && is_own_header(unit, include))))
                has_grown = outer->is_copied = true;
        }
    }
}

static const char *place_key(const char *path, size_t offset)
{
    return format("%zu %s", offset, path);
}

static size_t directive_end_offset(const Source *source, size_t first)
{
    return source->tokens.items[directive_end(source, first) - 1].end;
}

static const char *copy_of(Copier *copier, const UserHeader *header);

/* What takes the place of the directive that starts at token `first`; NULL if it stays. */
static const char *replacement(Copier *copier, const Source *source, size_t first)
{
    const Unit *unit = copier->unit;
    const Token *token = &source->tokens.items[first];
    const Include *include =
        map_get(&copier->includes, place_key(path_resolved(source->path), token->start));
    const bool is_once =
        opens_directive(source, first, "pragma") && equal(token_text(source, first + 2), "once");
    json_t *data = new_data();
    if (!include) {
        if (!is_once)
            return NULL;
    } else if (stand_in_for(include)) {
        set_text(data, "stand_in", stand_in_for(include));
    } else if (is_own_header(unit, include) && unit->headers.changes) {
        copier->has_own_header = true;
    } else if (!is_copied(unit, include->file)) {
        return NULL;
    } else if (!map_get(&copier->copied, real_path(include->file))) {
        if (clang_isFileMultipleIncludeGuarded(unit->parsed.tu, include->file))
            map_put(&copier->copied, real_path(include->file), copier);
        if (!copier->copies_left) {
            error_at(
                locate(source, token->start),
                "kgen must edit its copy of '%s', which includes itself; give it an include guard",
                include->name);
            map_put(&copier->copied, real_path(include->file), copier);
            return "";
        }
        copier->copies_left--;
        set_text(data, "path", c_escaped(include->path));
        set_text(data, "text", copy_of(copier, find_header(unit, include->file)));
    }
    set_text(data, "outer", c_escaped(source->path));
    set_number(data, "line", locate(source, directive_end_offset(source, first)).line);
    return render("header_copy", data);
}

/* The copy is no longer beside the headers that it names in quotes. */
static const char *redirected(const Copier *copier, const Source *source, size_t index)
{
    const Token *token = &source->tokens.items[index];
    if (index < 2 || !token->is_in_directive)
        return NULL;
    const bool is_operand = opens_directive(source, index - 2, "include");
    const char *name = NULL;
    if (*token->text == '"' && (is_operand || equal(token[-2].text, "__has_include"))) {
        name = slice(token->text + 1, strlen(token->text) - 2);
    } else if (is_operand && directive_end(source, index) == index + 1) {
        const Include *computed =
            map_get(&copier->includes, place_key(path_resolved(source->path), token[-2].start));
        name = computed ? computed->name : NULL;
    }
    const char *beside = name ? format("%s%s", path_folder(source->path), name) : NULL;
    return beside && *name != '/' && access(beside, F_OK) == 0
               ? format("\"%s\"", path_between(copier->unit->options->source, beside))
               : NULL;
}

static const char *copy_of(Copier *copier, const UserHeader *header)
{
    const Source *source = &header->source;
    Text text = {0};
    size_t copied = byte_order_mark_length(source->text);
    for (size_t n = 0; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        if (token->start < copied)
            continue;
        const char *written =
            token->opens_directive ? replacement(copier, source, n) : redirected(copier, source, n);
        if (!written)
            continue;
        text_add(&text, source->text + copied, token->start - copied);
        text_put(&text, written);
        copied = token->opens_directive ? directive_end_offset(source, n) : token->end;
    }
    text_put(&text, source->text + copied);
    return text_string(&text);
}

/* The generated header may include a header that is copied, so it must follow all the copies. */
static void append_own_header(const Unit *unit, Edit *edit)
{
    json_t *data = new_data();
    set_text(data, "own_header", path_between(unit->options->source, unit->options->header));
    set_text(data, "outer", c_escaped(unit->source.path));
    set_number(data, "line", locate(&unit->source, edit->offset + edit->length).line);
    edit->text = format("%s%s", edit->text, render("header_copy", data));
}

void copy_headers(const Unit *unit, Module *module)
{
    if (!has_copies(unit))
        return;
    Copier copier = {.unit = unit, .copies_left = unit->parsed.includes.count};
    EACH(include, unit->parsed.includes)
        if (include->is_written_by_user && include->from)
            map_put(&copier.includes,
                    place_key(real_path(include->from), span_of(unit, include->cursor).start),
                    include);
    /* The parse for another architecture may change a header further. */
    const char *latest_first = format("%020zu", SIZE_MAX - unit->headers.changes);
    const Source *source = &unit->source;
    for (size_t n = 0; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        const char *text =
            opens_directive(source, n, "include") ? replacement(&copier, source, n) : NULL;
        if (text)
            PUSH(module->edits, {.kind = EDIT_REPLACE_INCLUDE,
                                 .offset = token->start,
                                 .length = directive_end_offset(source, n) - token->start,
                                 .text = text,
                                 .name = latest_first});
    }
    if (copier.has_own_header)
        append_own_header(unit, &module->edits.items[module->edits.count - 1]);
}
