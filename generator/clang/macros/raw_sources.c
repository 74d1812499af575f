#include "clang/macros/raw_sources.h"

#include "support/files.h"
#include "clang/header_copies.h"
#include "clang/macros/libraries.h"
#include "clang/skipped_headers.h"

#include <string.h>

Name *find_name(const RawSources *sources, const char *text)
{
    return map_get(&sources->names_by_text, text);
}

Name *add_name(RawSources *sources, const char *text)
{
    Name *name = find_name(sources, text);
    if (name)
        return name;
    name = NEW(Name);
    name->text = text;
    map_put(&sources->names_by_text, text, name);
    PUSH(sources->names, name);
    return name;
}

RawFile *raw_file_of(const RawSources *sources, CXFile file)
{
    const CXString path = clang_getFileName(file);
    RawFile *found = file ? map_get(&sources->files, clang_getCString(path)) : NULL;
    clang_disposeString(path);
    return found;
}

bool is_in_raw_sources(const RawSources *sources, CXSourceLocation location)
{
    return !is_in_library(location) ||
           (sources->has_libraries && raw_file_of(sources, file_of(location)));
}

const char *place_key(Location where)
{
    return format("%u:%u:%s", where.line, where.column, where.file ? where.file : "");
}

const char *word_at(const RawFile *file, size_t index)
{
    return token_text(&file->source, index);
}

bool is_token_skipped(const RawFile *file, size_t index)
{
    return file->skips[index] >= file->inclusions;
}

TokenRange operands_of(RawFile *file, size_t directive)
{
    const size_t end = directive_end(&file->source, directive);
    return (TokenRange){file, directive + 2 < end ? directive + 2 : end, end};
}

TokenRange extent_from(TokenRange text)
{
    int depth = 0;
    size_t at = text.start;
    for (; at < text.end && !(depth == 0 && equal(word_at(text.file, at), ";")); at++) {
        depth += equal(word_at(text.file, at), "{");
        if (equal(word_at(text.file, at), "}") && --depth <= 0)
            break;
    }
    return (TokenRange){text.file, text.start, at};
}

Branch *branch_around(const RawFile *file, size_t index)
{
    Branch *branch = file->branches[index];
    while (branch && branch->group->looks_like_guard)
        branch = branch->group->parent;
    return branch;
}

static RawFile *add_file(RawSources *sources, Source source)
{
    RawFile *file = NEW(RawFile);
    file->source = source;
    file->skips = arena_alloc((source.tokens.count + 1) * sizeof(int));
    map_put(&sources->files, source.path, file);
    map_put(&sources->files, path_resolved(source.path), file);
    return file;
}

/* NULL if libclang read another text, as it does for INPUT's own generated header. */
static RawFile *add_header(RawSources *sources, CXTranslationUnit tu, CXFile header)
{
    const size_t mark = diagnostics_mark();
    Source source;
    size_t length = 0;
    const char *text = clang_getFileContents(tu, header, &length);
    const bool is_read =
        text && (is_copied(sources->unit, header) ||
                 (read_source(path_of(header), &source) && source.length == length));
    diagnostics_discard_since(mark);
    if (!is_read)
        return NULL;
    source = source_from(path_of(header), slice(text, length), length);
    tokenize_source(&source, tu, header);
    return add_file(sources, source);
}

typedef struct {
    RawSources *sources;
    Map users_paths;
    LIST(RawFile *) files; /* in the order of their first inclusions */
} Inclusions;

static void count_inclusion(CXFile header, CXSourceLocation *stack, unsigned depth,
                            CXClientData data)
{
    Inclusions *found = data;
    RawSources *sources = found->sources;
    (void)stack;
    if (!depth || !map_get(&found->users_paths, path_of(header)))
        return;
    RawFile *file = raw_file_of(sources, header);
    file = file ? file : add_header(sources, sources->unit->parsed.tu, header);
    if (!file || file->inclusions++)
        return;
    file->is_library = ((const Include *)map_get(&found->users_paths, path_of(header)))->is_system;
    PUSH(found->files, file);
}

static void count_skips(RawSources *sources)
{
    const Unit *unit = sources->unit;
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(unit->parsed.tu);
    for (unsigned n = 0; n < skipped->count; n++) {
        const CXSourceLocation start = clang_getRangeStart(skipped->ranges[n]);
        RawFile *file = raw_file_of(sources, file_of(start));
        if (!file)
            continue;
        /* A range starts with a directive that was read, and ends with another. */
        const size_t end =
            token_from(&file->source, offset_at(unit, clang_getRangeEnd(skipped->ranges[n])));
        for (size_t at = token_from(&file->source, offset_at(unit, start)) + 1; at < end; at++)
            file->skips[at]++;
    }
    clang_disposeSourceRangeList(skipped);
}

static RawFile *load_skipped_header(RawSources *sources, const char *path)
{
    RawFile *file = map_get(&sources->files, path_resolved(path));
    Source source;
    return file || !read_skipped_header(sources->unit, path, &source) ? file
                                                                      : add_file(sources, source);
}

static void scan(RawSources *sources, RawFile *file);

static void scan_include(RawSources *sources, RawFile *file, size_t at)
{
    RawFile *header = file->included[at];
    if (!header && is_token_skipped(file, at)) {
        const char *path = search_header(sources->unit, &file->source, at);
        header = path ? load_skipped_header(sources, path) : NULL;
        header = header && !header->inclusions ? header : NULL;
    }
    if (!header)
        return;
    file->included[at] = header;
    PUSH(header->sites, {file, at, at + 1});
    scan(sources, header);
}

static void add_change(RawSources *sources, RawFile *file, size_t at, const char *macro,
                       bool defines)
{
    TokenRange body = operands_of(file, at);
    body.start += body.start < body.end;
    Name *name = add_name(sources, macro);
    PUSH(name->changes, {.body = body,
                         .time = sources->time,
                         .defines = defines,
                         .is_skipped = is_token_skipped(file, at)});
}

static void scan_pragma(RawSources *sources, RawFile *file, size_t at)
{
    const char *quoted = word_at(file, at + 4);
    if (equal(word_at(file, at + 2), "pack"))
        PUSH(sources->unnamed.declarations, {.text = {file, at, at + 1}, .kind = DECLARES_CLASS});
    else if (equal(word_at(file, at + 2), "pop_macro") && strlen(quoted) > 2)
        add_change(sources, file, at, slice(quoted + 1, strlen(quoted) - 2), false);
}

static Branch *open_branch(Group *group, size_t at)
{
    Branch *branch = NEW(Branch);
    const size_t start = directive_end(&group->file->source, at);
    *branch = (Branch){.group = group, .directive = at, .text = {group->file, start, start}};
    PUSH(group->branches, branch);
    group->looks_like_guard &= group->branches.count == 1;
    return branch;
}

/* A skipped range includes the directive that ends it. */
static void close_branch(Branch *branch, size_t at)
{
    const RawFile *file = branch->text.file;
    branch->text.end = at;
    branch->is_taken = !is_token_skipped(file, at);
    branch->is_skipped =
        file->skips[at] > file->skips[branch->group->branches.items[0]->directive] ||
        !branch->is_taken;
}

static Branch *open_group(RawSources *sources, RawFile *file, size_t at, Branch *parent)
{
    const size_t next = directive_end(&file->source, at);
    const bool defines_tested = equal(word_at(file, at + 1), "ifndef") &&
                                next < file->source.tokens.count &&
                                opens_directive(&file->source, next, "define") &&
                                equal(word_at(file, at + 2), word_at(file, next + 2));
    const size_t after = defines_tested ? directive_end(&file->source, next) : 0;
    Group *group = NEW(Group);
    *group =
        (Group){.file = file,
                .parent = parent,
                .time = sources->time,
                .looks_like_guard = after == next + 3 && !equal(word_at(file, after + 1), "endif")};
    PUSH(sources->groups, group);
    return open_branch(group, at);
}

typedef struct {
    int depth; /* of braces */
    const char *name;
} Nesting;

/* Each branch starts where its group does, and the group ends where the taken branch does. */
static void find_scopes(RawFile *file)
{
    const size_t count = file->source.tokens.count;
    const char **scopes = arena_alloc((count + 1) * sizeof(const char *));
    LIST(Nesting) saved = {0}; /* for each open group, at its start and at its end */
    Nesting now = {0};
    for (size_t at = 0; at < count; at++) {
        const Token *token = &file->source.tokens.items[at];
        const char *directive = token->opens_directive ? word_at(file, at + 1) : "";
        if (*directive && is_one_of(directive, "if ifdef ifndef")) {
            PUSH(saved, now);
            PUSH(saved, now);
        } else if (*directive && saved.count && is_one_of(directive, "el* endif")) {
            if (file->branches[at] && file->branches[at]->is_taken)
                saved.items[saved.count - 1] = now;
            now = saved.items[saved.count - 2 + equal(directive, "endif")];
            saved.count -= equal(directive, "endif") ? 2 : 0;
        } else if (!token->is_in_directive && equal(token->text, "{") && !now.depth++) {
            const bool is_named = equal(word_at(file, at - 2), "namespace") &&
                                  !equal(word_at(file, at - 3), "inline") &&
                                  !equal(word_at(file, at - 1), "std");
            now.name = is_named ? word_at(file, at - 1) : NULL;
        } else if (!token->is_in_directive && equal(token->text, "}") && !--now.depth) {
            now.name = NULL;
        }
        scopes[at] = now.name;
    }
    file->scopes = now.depth ? arena_alloc((count + 1) * sizeof(const char *)) : scopes;
}

static void scan(RawSources *sources, RawFile *file)
{
    const size_t count = file->source.tokens.count;
    if (file->branches)
        return;
    file->branches = arena_alloc((count + 1) * sizeof(Branch *));
    if (!file->included)
        file->included = arena_alloc((count + 1) * sizeof(RawFile *));
    Branch *branch = NULL;
    for (size_t at = 0; at < count; at++) {
        file->branches[at] = branch;
        if (!file->source.tokens.items[at].opens_directive ||
            directive_end(&file->source, at) == at + 1)
            continue;
        const char *directive = word_at(file, at + 1);
        sources->time++;
        if (is_one_of(directive, "if ifdef ifndef")) {
            branch = open_group(sources, file, at, branch);
        } else if (branch && is_one_of(directive, "elif elifdef elifndef else endif")) {
            close_branch(branch, at);
            branch =
                equal(directive, "endif") ? branch->group->parent : open_branch(branch->group, at);
        } else if (is_one_of(directive, "define undef")) {
            add_change(sources, file, at, word_at(file, at + 2), equal(directive, "define"));
        } else if (is_one_of(directive, "include include_next")) {
            scan_include(sources, file, at);
        } else if (equal(directive, "pragma")) {
            scan_pragma(sources, file, at);
        }
    }
    find_scopes(file);
}

static void scan_root(RawSources *sources, RawFile *file)
{
    if (!file->branches)
        PUSH(sources->roots, file);
    scan(sources, file);
}

static void link_includes(RawSources *sources)
{
    const Unit *unit = sources->unit;
    EACH(include, unit->parsed.includes) {
        RawFile *from = include->is_written_by_user || sources->has_libraries
                            ? raw_file_of(sources, include->from)
                            : NULL;
        if (!from)
            continue;
        if (!from->included)
            from->included = arena_alloc((from->source.tokens.count + 1) * sizeof(RawFile *));
        from->included[token_from(&from->source, span_of(unit, include->cursor).start)] =
            raw_file_of(sources, include->file);
    }
}

RawSources *read_raw_sources(const Unit *unit, Map libraries)
{
    RawSources *sources = NEW(RawSources);
    sources->unit = unit;
    sources->input = add_file(sources, unit->source);
    sources->input->inclusions = 1;
    map_put(&sources->files, path_of(unit->parsed.input), sources->input);
    Inclusions found = {.sources = sources, .users_paths = libraries};
    sources->has_libraries = libraries.count;
    EACH(include, unit->parsed.includes)
        if (!include->is_system)
            map_put(&found.users_paths, include->path, include);
    if (found.users_paths.count)
        clang_getInclusions(unit->parsed.tu, count_inclusion, &found);
    count_skips(sources);
    link_includes(sources);
    /* Those of -include come first. */
    EACH(include, unit->parsed.includes)
        if (!include->from && raw_file_of(sources, include->file))
            scan_root(sources, raw_file_of(sources, include->file));
    scan_root(sources, sources->input);
    EACH(file, found.files)
        scan_root(sources, *file);
    EACH(group, sources->groups)
        sources->has_choices |= !(*group)->looks_like_guard;
    return sources;
}
