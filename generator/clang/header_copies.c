#include "clang/header_copies.h"

#include "support/files.h"
#include "support/template.h"
#include "clang/includes.h"
#include "clang/skipped_headers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Unit *unit;
    Map includes;       /* by place_key() */
    UserHeaders copied; /* the guarded headers that the compiler is sure to have read by now */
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

/* NULL unless the parse read one of prelude/complex in the library's place. */
static const char *stand_in_for(const Include *include)
{
    if (!include->is_written_by_user || !is_embedded_file(include->file) ||
        !is_one_of(include->name, "complex.h tgmath.h"))
        return NULL;
    return equal(include->name, "complex.h") ? "standard" : "generic";
}

static UserHeader *add_header(Unit *unit, Source source)
{
    UserHeader *header = NEW(UserHeader);
    header->source = source;
    PUSH(unit->headers.all, header);
    map_put(&unit->headers.by_path, path_resolved(source.path), header);
    return header;
}

UserHeaders editable_headers(Unit *unit)
{
    Map fixed = {0};
    EACH(include, unit->parsed.includes)
        if (!include->is_system && (!include->from || map_get(&fixed, real_path(include->from))))
            map_put(&fixed, real_path(include->file), &fixed);
    UserHeaders headers = {0};
    EACH(include, unit->parsed.includes) {
        if (include->is_system || is_own_header(unit, include->name) ||
            clang_File_isEqual(include->file, unit->parsed.input) ||
            map_get(&fixed, real_path(include->file)))
            continue;
        map_put(&fixed, real_path(include->file), &fixed);
        UserHeader *header = find_header(unit, include->file);
        Source source;
        if (!header && !read_source(include->path, &source))
            continue;
        header = header ? header : add_header(unit, source);
        header->is_repeated = !clang_isFileMultipleIncludeGuarded(unit->parsed.tu, include->file);
        if (!header->source.tokens.count)
            tokenize_source(&header->source, unit->parsed.tu, include->file);
        PUSH(headers, header);
    }
    return headers;
}

void replace_header(Unit *unit, Source source)
{
    change_header(unit, add_header(unit, source), source.text);
}

void change_header(Unit *unit, UserHeader *header, const char *text)
{
    header->source = source_from(header->source.path, text, strlen(text));
    header->edits = (Edits){0};
    header->is_changed = true;
    unit->headers.changes++;
}

/* The span's text as spaces. Line ends and backslashes stay, so a #define stays in one piece. */
static const char *blanked(const Source *source, Span span)
{
    char *text = slice(source->text + span.start, span.end - span.start);
    for (char *at = text; *at; at++)
        if (!strchr("\\\r\n", *at))
            *at = ' ';
    return text;
}

void blank_in_header(Unit *unit, UserHeader *header, Span span)
{
    char *text = slice(header->source.text, header->source.length);
    memcpy(text + span.start, blanked(&header->source, span), span.end - span.start);
    if (equal(text, header->source.text))
        return;
    const Source tokenized = header->source;
    change_header(unit, header, text);
    header->source.tokens = tokenized.tokens;
}

static const char *with_edits(const Source *source, Edits edits)
{
    if (edits.count)
        qsort(edits.items, edits.count, sizeof(Edit), compare_edits);
    Text text = {0};
    size_t copied = 0;
    EACH(edit, edits) {
        if (edit->offset < copied || (edit > edits.items && repeats_edit(edit, edit - 1)))
            continue;
        text_add(&text, source->text + copied, edit->offset - copied);
        copied = edit->offset + edit->length;
        text_put(&text, edit->text ? edit->text : blanked(source, (Span){edit->offset, copied}));
    }
    text_put(&text, source->text + copied);
    return text_string(&text);
}

void insert_in_header(Unit *unit, UserHeader *header, Edits insertions)
{
    if (insertions.count)
        change_header(unit, header, with_edits(&header->source, insertions));
}

const Source *editable_source(Unit *unit, CXFile file)
{
    if (!file || is_embedded_file(file))
        return NULL;
    if (clang_File_isEqual(file, unit->parsed.input))
        return &unit->source;
    if (!unit->parsed.editable) {
        unit->parsed.editable = NEW(UserHeaders);
        *unit->parsed.editable = editable_headers(unit);
    }
    const UserHeader *found = find_header(unit, file);
    EACH(header, *unit->parsed.editable)
        if (*header == found)
            return &found->source;
    return NULL;
}

TokenPlace editable_token(Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    const Source *source = editable_source(unit, file);
    if (!source)
        return (TokenPlace){0};
    return (TokenPlace){
        source,
        token_from(source, source == &unit->source ? offset_in_input(unit, offset) : offset)};
}

void add_edit(Unit *unit, const Source *source, Edit edit)
{
    if (source == &unit->source)
        PUSH(unit->parsed.edits, edit);
    EACH(header, unit->headers.all) {
        if (source != &(*header)->source)
            continue;
        PUSH((*header)->edits, edit);
        unit->headers.changes += !(*header)->is_changed;
        (*header)->is_changed = true;
    }
}

void add_mark(Unit *unit, TokenPlace place, EditKind mark)
{
    static const char *const texts[EDIT_KIND_COUNT] = {
        [EDIT_MARK_DEVICE] = "__device__ ",
        [EDIT_MARK_HOST_DEVICE] = "__host__ __device__ ",
        [EDIT_MARK_TABLE] = "KGEN_CONSTANT_TABLE ",
        [EDIT_MARK_PRIVATE] = "KGEN_STATIC_ON_DEVICE ",
        [EDIT_MARK_EARLY] = "KGEN_EARLY_TABLE ",
        [EDIT_MAY_BE_UNUSED] = "__attribute__((__unused__)) "};
    add_edit(unit, place.source,
             (Edit){mark, place.source->tokens.items[place.index].start, .text = texts[mark]});
}

bool has_header_edits(const Unit *unit)
{
    EACH(header, unit->headers.all)
        if ((*header)->edits.count)
            return true;
    return false;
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

static const char *place_key(const char *path, size_t offset)
{
    return format("%zu %s", offset, path);
}

static Copier new_copier(Unit *unit)
{
    Copier copier = {.unit = unit, .copies_left = unit->parsed.includes.count};
    EACH(include, unit->parsed.includes)
        if (include->is_written_by_user && include->from)
            map_put(&copier.includes,
                    place_key(real_path(include->from), span_of(unit, include->cursor).start),
                    include);
    return copier;
}

/* NULL if this parse skipped the directive that starts at token `first`. */
static const Include *include_at(const Copier *copier, const Source *source, size_t first)
{
    return map_get(&copier->includes,
                   place_key(path_resolved(source->path), source->tokens.items[first].start));
}

/* The host's pass, or that of another architecture, may take an #include that this parse skipped.
 */
static UserHeader *header_at(const Copier *copier, const Source *source, size_t first)
{
    Unit *unit = copier->unit;
    const Include *include = include_at(copier, source, first);
    if (include)
        return find_header(unit, include->file);
    const char *path = search_header(unit, source, first);
    if (!path || is_own_header(unit, path) || same_file(path, unit->source.path))
        return NULL;
    UserHeader *header = map_get(&unit->headers.by_path, path_resolved(path));
    Source read;
    if (!header && read_skipped_header(unit, path, &read))
        header = add_header(unit, read);
    return header;
}

static bool opens_include(const Source *source, size_t index)
{
    return opens_directive(source, index, "include") ||
           opens_directive(source, index, "include_next");
}

typedef struct {
    UserHeader *outer;
    const UserHeader *inner;
} Nesting;

void choose_copies(Unit *unit)
{
    if (!has_copies(unit))
        return;
    editable_headers(unit);
    const Copier copier = new_copier(unit);
    for (size_t n = 0; n < unit->source.tokens.count; n++)
        if (opens_include(&unit->source, n))
            header_at(&copier, &unit->source, n);
    LIST(Nesting) nestings = {0};
    for (size_t at = 0; at < unit->headers.all.count; at++) {
        UserHeader *outer = unit->headers.all.items[at];
        /* The first target finds all edits again, and the others add theirs. */
        if (unit->target.is_first)
            outer->edits = (Edits){0};
        outer->is_copied = outer->is_changed;
        for (size_t n = 0; n < outer->source.tokens.count; n++) {
            if (!opens_include(&outer->source, n))
                continue;
            const Include *include = include_at(&copier, &outer->source, n);
            outer->is_copied |=
                include && (stand_in_for(include) ||
                            (unit->headers.changes && is_own_header(unit, include->name)));
            PUSH(nestings, {outer, header_at(&copier, &outer->source, n)});
        }
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t n = nestings.count; n--;) {
            const Nesting nesting = nestings.items[n];
            if (nesting.inner && nesting.inner->is_copied && !nesting.outer->is_copied)
                has_grown = nesting.outer->is_copied = true;
        }
    }
}

static const char *copy_of(Copier *copier, const UserHeader *header);

static void add_copy(Copier *copier, UserHeader *header, Location where, json_t *data)
{
    EACH(known, copier->copied)
        if (*known == header)
            return;
    if (!header->is_repeated) {
        PUSH(copier->copied, header);
        const UserHeaders all = copier->unit->headers.all;
        for (size_t n = 0; n < all.count; n++)
            if (all.items[n] == header)
                set_text(data, "guard", format("%zu", n + 1));
    } else if (copier->copies_left) {
        copier->copies_left--;
    } else {
        error_at(where,
                 "kgen must edit its copy of '%s', which includes itself; give it an include guard",
                 path_name(header->source.path));
        PUSH(copier->copied, header);
        return;
    }
    set_text(data, "path", c_escaped(header->source.path));
    set_text(data, "text", copy_of(copier, header));
}

/* What takes the place of the directive that starts at token `first`; NULL if it stays. */
static const char *replacement(Copier *copier, const Source *source, size_t first)
{
    const Unit *unit = copier->unit;
    const Include *include = include_at(copier, source, first);
    UserHeader *header = opens_include(source, first) ? header_at(copier, source, first) : NULL;
    const bool is_once =
        opens_directive(source, first, "pragma") && equal(token_text(source, first + 2), "once");
    json_t *data = new_data();
    if (include && stand_in_for(include))
        set_text(data, "stand_in", stand_in_for(include));
    else if (include && is_own_header(unit, include->name) && unit->headers.changes)
        copier->has_own_header = true;
    else if (header && header->is_copied)
        add_copy(copier, header, locate_token(source, first), data);
    else if (!is_once || source == &unit->source)
        return NULL;
    set_text(data, "outer", c_escaped(source->path));
    set_number(data, "line", locate(source, directive_end_offset(source, first)).line);
    return render("header_copy", data);
}

/* The new operand for an #include in quotes, or NULL. The copy is in another folder than the
 * header, so a relative name would not be found. */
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
        const Include *computed = include_at(copier, source, index - 2);
        name = computed ? computed->name : NULL;
    }
    const char *beside = name ? format("%s%s", path_folder(source->path), name) : NULL;
    return beside && *name != '/' && access(beside, F_OK) == 0
               ? format("\"%s\"", path_between(copier->unit->options->source, beside))
               : NULL;
}

static bool opens_guard(const Source *source, size_t first)
{
    const size_t next = directive_end(source, first);
    const char *macro = token_text(source, next - 1 - equal(token_text(source, next - 1), ")"));
    return (opens_directive(source, first, "ifndef") ||
            equal(token_text(source, first + 2), "!")) &&
           equal(token_text(source, next + 1), "define") &&
           equal(token_text(source, next + 2), macro);
}

/* The edits that replace the source's directives. A header that is copied inside an #if branch must
 * be copied again after it. */
static Edits replacements(Copier *copier, const Source *source)
{
    Edits edits = {0};
    LIST(size_t) groups = {0}; /* the open ones: how many headers had been copied before each */
    for (size_t n = 0; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        const char *directive = token->opens_directive ? token_text(source, n + 1) : "";
        if (starts_with(directive, "if")) {
            PUSH(groups, opens_guard(source, n) ? SIZE_MAX : copier->copied.count);
        } else if (groups.count && is_one_of(directive, "el* endif")) {
            if (groups.items[groups.count - 1] < copier->copied.count)
                copier->copied.count = groups.items[groups.count - 1];
            groups.count -= equal(directive, "endif");
        } else if (*directive) {
            const char *text = replacement(copier, source, n);
            if (text)
                PUSH(edits, {EDIT_REPLACE_INCLUDE, token->start,
                             directive_end_offset(source, n) - token->start, .text = text});
        }
    }
    return edits;
}

static const char *copy_of(Copier *copier, const UserHeader *header)
{
    const Source *source = &header->source;
    Edits edits = replacements(copier, source);
    EACH(edit, header->edits)
        PUSH(edits, *edit);
    for (size_t n = 0; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        const char *path = redirected(copier, source, n);
        if (path)
            PUSH(edits, {EDIT_INCLUDE_PATH, token->start, token->end - token->start, .text = path});
    }
    return with_edits(source, edits) + byte_order_mark_length(source->text);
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

void copy_headers(Unit *unit, Module *module)
{
    if (!has_copies(unit))
        return;
    Copier copier = new_copier(unit);
    const Edits edits = replacements(&copier, &unit->source);
    /* The parse for another architecture may change or edit a header further. */
    size_t edit_count = 0;
    EACH(header, unit->headers.all)
        edit_count += (*header)->edits.count;
    Edit *last_read = NULL;
    EACH(edit, edits) {
        edit->name =
            format("%020zu %020zu", SIZE_MAX - unit->headers.changes, SIZE_MAX - edit_count);
        last_read = is_skipped(unit, edit->offset) ? last_read : edit;
    }
    if (copier.has_own_header && last_read)
        append_own_header(unit, last_read);
    EACH(edit, edits)
        PUSH(module->edits, *edit);
}
