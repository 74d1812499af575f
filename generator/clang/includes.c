#include "clang/includes.h"

#include "support/files.h"
#include "clang/invocation.h"

#include <string.h>
#include <unistd.h>

bool is_own_header(const Unit *unit, const char *name)
{
    return equal(path_name(name), path_name(unit->options->header));
}

bool includes_own_header(const Unit *unit)
{
    EACH(include, unit->parsed.includes)
        if (is_own_header(unit, include->name))
            return true;
    return false;
}

/* Whether the compiler found the header in the folder of the file that includes it. */
static bool is_beside(const Include *include)
{
    return !include->is_angled && include->from && include->file && *include->name != '/' &&
           same_file(format("%s%s", path_folder(path_of(include->from)), include->name),
                     include->path);
}

static bool needs_toolkit(const Include *include)
{
    return include->is_written_by_user && is_toolkit_header(include->name) && !is_beside(include);
}

bool includes_toolkit(const Unit *unit)
{
    EACH(include, unit->parsed.includes)
        if (needs_toolkit(include))
            return true;
    return false;
}

Strings users_texts(const Unit *unit)
{
    Strings texts = {0};
    PUSH(texts, unit->source.text);
    PUSH(texts, join(unit->options->parse_flags, " "));
    EACH(include, unit->parsed.includes) {
        if (!include->file || !include->is_written_by_user || include->is_system ||
            needs_toolkit(include))
            continue;
        const char *text = clang_getFileContents(unit->parsed.tu, include->file, NULL);
        if (text)
            PUSH(texts, text);
    }
    return texts;
}

bool any_contains(Strings texts, const char *word)
{
    EACH(text, texts)
        if (strstr(*text, word))
            return true;
    return false;
}

Strings system_includes(const Unit *unit)
{
    Strings names = {0};
    EACH(include, unit->parsed.includes) {
        const bool is_system =
            include->file && include->is_system && !is_embedded_file(include->file);
        if (needs_toolkit(include) || (is_system && include->is_written_by_user))
            strings_add_once(&names, include->name);
    }
    return names;
}

bool is_written_for_hip(const Unit *unit)
{
    /* kgen's own headers include HIP's, and those include each other. */
    EACH(include, unit->parsed.includes)
        if (starts_with(include->name, "hip/") && !equal(include->name, "hip/hip_version.h") &&
            (include->is_written_by_user || (!is_embedded_file(include->from) &&
                                             !strstr(path_of(include->from), "/include/hip/"))))
            return true;
    const char *name = path_name(unit->source.path);
    return ends_with(name, ".hip") || strstr(name, ".hip.");
}

/* The file's first #include, which is the one that had an effect. */
static const Include *include_of(const Unit *unit, CXFile file)
{
    const char *path = path_of(file);
    EACH(include, unit->parsed.includes)
        if (file && equal(include->path, path) &&
            (include->is_written_by_user || !is_embedded_file(include->from)))
            return include;
    return NULL;
}

/* The header's name on the include path, or NULL if it was found by way of INPUT's folder. */
static const char *searched_name(const Unit *unit, const Include *include)
{
    if (!include || !include->from)
        return NULL;
    if (!is_beside(include))
        return include->name;
    const Include *outer = include_of(unit, include->from);
    const char *name = outer && outer < include ? searched_name(unit, outer) : NULL;
    return name ? format("%s%s", path_folder(name), include->name) : NULL;
}

/* A header's name has no escapes. */
static const char *quoted(const char *path)
{
    return strpbrk(path, "\"\n\r") ? NULL : format("\"%s\"", path);
}

/* A library's inner headers are not meant to be included by themselves. This finds a header that
 * the user names and that leads to `file`, by the shortest way. */
static const Include *users_way_to(const Unit *unit, CXFile file)
{
    Strings paths = {0};
    PUSH(paths, path_of(file));
    for (size_t n = 0; n < paths.count; n++) {
        EACH(include, unit->parsed.includes) {
            if (!equal(include->path, paths.items[n]))
                continue;
            if (include->is_written_by_user)
                return include;
            if (include->from)
                strings_add_once(&paths, path_of(include->from));
        }
    }
    return NULL;
}

const char *include_from_header(const Unit *unit, CXFile file)
{
    const Include *include = users_way_to(unit, file);
    if (is_system_file(unit, file))
        return include ? format("<%s>", include->name) : NULL;
    const char *name = searched_name(unit, include);
    if (name && include->is_angled)
        return format("<%s>", name);
    return quoted(name ? name : path_between(unit->options->header, path_of(file)));
}

static Span directive_span(const Unit *unit, const Include *include)
{
    const Source *source = &unit->source;
    const size_t first = token_from(source, span_of(unit, include->cursor).start);
    return (Span){source->tokens.items[first].start, directive_end_offset(source, first)};
}

size_t offset_after_include(const Unit *unit, CXFile file)
{
    for (const Include *include = include_of(unit, file), *outer; include; include = outer) {
        if (is_in_input(unit, include->cursor))
            return directive_span(unit, include).end;
        outer = include_of(unit, include->from);
        outer = outer < include ? outer : NULL;
    }
    return byte_order_mark_length(unit->source.text);
}

static void redirect(const Unit *unit, const char *name, Span span, Module *module)
{
    const char *beside = format("%s%s", path_folder(unit->source.path), name);
    const bool is_generated = is_own_header(unit, name);
    if (*name == '/' || (!is_generated && access(beside, F_OK) != 0))
        return;
    const char *path =
        path_between(unit->options->source, is_generated ? unit->options->header : beside);
    if (quoted(path))
        PUSH(module->edits, {.kind = EDIT_INCLUDE_PATH,
                             .offset = span.start,
                             .length = span.end - span.start,
                             .text = path});
    else
        error_at(locate(&unit->source, span.start),
                 "the generated source cannot include '%s', whose path holds a quote or a line "
                 "end; use -o to write it beside the input",
                 path);
}

/* Works from the tokens, so that #if branches which this parse skipped are corrected too. */
static void redirect_quoted_includes(const Unit *unit, Module *module)
{
    const Source *source = &unit->source;
    for (size_t n = 2; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        if (token->is_in_directive && *token->text == '"' && strlen(token->text) > 2 &&
            (opens_directive(source, n - 2, "include") || equal(token[-2].text, "__has_include")))
            redirect(unit, slice(token->text + 1, strlen(token->text) - 2),
                     (Span){token->start, token->end}, module);
    }
}

void follow_includes(const Unit *unit, Module *module)
{
    module->is_written_for_hip = unit->is_written_for_hip || is_written_for_hip(unit);
    redirect_quoted_includes(unit, module);
    EACH(include, unit->parsed.includes) {
        if (is_in_input(unit, include->cursor)) {
            const Span span = directive_span(unit, include);
            const size_t operand = token_from(&unit->source, span.start) + 2;
            if (is_identifier(token_text(&unit->source, operand)))
                redirect(unit, include->name,
                         (Span){unit->source.tokens.items[operand].start, span.end}, module);
            if (module->is_c && (needs_toolkit(include) || is_own_header(unit, include->name) ||
                                 (include->file && include->is_system))) {
                PUSH(module->edits, {.kind = EDIT_BEGIN_CXX, .offset = span.start});
                PUSH(module->edits, {.kind = EDIT_END_CXX, .offset = span.end});
            }
        }
        if (!include->file || is_embedded_file(include->file) || is_own_header(unit, include->name))
            continue;
        const bool is_system = include->is_system;
        const char *path = is_system ? path_resolved(include->path) : include->path;
        path += starts_with(path, "./") ? 2 : 0;
        PUSH(module->dependencies, {path, is_system});
    }
}
