#include "clang/macros/outline.h"

#include "support/files.h"
#include "clang/header_copies.h"
#include "clang/macros/libraries.h"
#include "clang/skipped_headers.h"

#include <string.h>

Name *find_name(const Outline *outline, const char *text)
{
    return map_get(&outline->names_by_text, text);
}

Name *add_name(Outline *outline, const char *text)
{
    Name *name = find_name(outline, text);
    if (name)
        return name;
    name = NEW(Name);
    name->text = text;
    map_put(&outline->names_by_text, text, name);
    PUSH(outline->names, name);
    return name;
}

UserFile *user_file_of(const Outline *outline, CXFile file)
{
    const CXString path = clang_getFileName(file);
    UserFile *found = file ? map_get(&outline->files, clang_getCString(path)) : NULL;
    clang_disposeString(path);
    return found;
}

bool is_outlined(const Outline *outline, CXSourceLocation location)
{
    return !is_in_library(location) ||
           (outline->has_libraries && user_file_of(outline, file_of(location)));
}

const char *place_key(Location where)
{
    return format("%u:%u:%s", where.line, where.column, where.file ? where.file : "");
}

const char *word_at(const UserFile *file, size_t index)
{
    return token_text(&file->source, index);
}

bool is_token_skipped(const UserFile *file, size_t index)
{
    return file->skips[index] >= file->inclusions;
}

Excerpt operands_of(UserFile *file, size_t directive)
{
    const size_t end = directive_end(&file->source, directive);
    return (Excerpt){file, directive + 2 < end ? directive + 2 : end, end};
}

Excerpt extent_from(Excerpt text)
{
    int depth = 0;
    size_t at = text.start;
    for (; at < text.end && !(depth == 0 && equal(word_at(text.file, at), ";")); at++) {
        depth += equal(word_at(text.file, at), "{");
        if (equal(word_at(text.file, at), "}") && --depth <= 0)
            break;
    }
    return (Excerpt){text.file, text.start, at};
}

Branch *branch_around(const UserFile *file, size_t index)
{
    Branch *branch = file->branches[index];
    while (branch && branch->group->looks_like_guard)
        branch = branch->group->parent;
    return branch;
}

static UserFile *add_file(Outline *outline, Source source)
{
    UserFile *file = NEW(UserFile);
    file->source = source;
    file->skips = arena_alloc((source.tokens.count + 1) * sizeof(int));
    map_put(&outline->files, source.path, file);
    map_put(&outline->files, path_resolved(source.path), file);
    return file;
}

/* NULL if libclang read another text, as it does for INPUT's own generated header. */
static UserFile *add_header(Outline *outline, CXTranslationUnit tu, CXFile header)
{
    const size_t mark = diagnostics_mark();
    Source source;
    size_t length = 0;
    const char *text = clang_getFileContents(tu, header, &length);
    const bool is_read =
        text && (is_copied(outline->unit, header) ||
                 (read_source(path_of(header), &source) && source.length == length));
    diagnostics_discard_since(mark);
    if (!is_read)
        return NULL;
    source = source_from(path_of(header), slice(text, length), length);
    tokenize_source(&source, tu, header);
    return add_file(outline, source);
}

typedef struct {
    Outline *outline;
    Map users_paths;
    LIST(UserFile *) files; /* in the order of their first inclusions */
} Inclusions;

static void count_inclusion(CXFile header, CXSourceLocation *stack, unsigned depth,
                            CXClientData data)
{
    Inclusions *found = data;
    Outline *outline = found->outline;
    (void)stack;
    if (!depth || !map_get(&found->users_paths, path_of(header)))
        return;
    UserFile *file = user_file_of(outline, header);
    file = file ? file : add_header(outline, outline->unit->parsed.tu, header);
    if (!file || file->inclusions++)
        return;
    file->is_library = ((const Include *)map_get(&found->users_paths, path_of(header)))->is_system;
    PUSH(found->files, file);
}

static void count_skips(Outline *outline)
{
    const Unit *unit = outline->unit;
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(unit->parsed.tu);
    for (unsigned n = 0; n < skipped->count; n++) {
        const CXSourceLocation start = clang_getRangeStart(skipped->ranges[n]);
        UserFile *file = user_file_of(outline, file_of(start));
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

static UserFile *load_skipped_header(Outline *outline, const char *path)
{
    UserFile *file = map_get(&outline->files, path_resolved(path));
    Source source;
    return file || !read_skipped_header(outline->unit, path, &source) ? file
                                                                      : add_file(outline, source);
}

static void scan(Outline *outline, UserFile *file);

static void scan_include(Outline *outline, UserFile *file, size_t at)
{
    UserFile *header = file->included[at];
    if (!header && is_token_skipped(file, at)) {
        const char *path = search_header(outline->unit, &file->source, at);
        header = path ? load_skipped_header(outline, path) : NULL;
        header = header && !header->inclusions ? header : NULL;
    }
    if (!header)
        return;
    file->included[at] = header;
    PUSH(header->sites, {file, at, at + 1});
    scan(outline, header);
}

static void add_change(Outline *outline, UserFile *file, size_t at, const char *macro, bool defines)
{
    Excerpt body = operands_of(file, at);
    body.start += body.start < body.end;
    Name *name = add_name(outline, macro);
    PUSH(name->changes, {.body = body,
                         .time = outline->time,
                         .defines = defines,
                         .is_skipped = is_token_skipped(file, at)});
}

static void scan_pragma(Outline *outline, UserFile *file, size_t at)
{
    const char *quoted = word_at(file, at + 4);
    if (equal(word_at(file, at + 2), "pack"))
        PUSH(outline->unnamed.declarations, {.text = {file, at, at + 1}, .kind = DECLARES_CLASS});
    else if (equal(word_at(file, at + 2), "pop_macro") && strlen(quoted) > 2)
        add_change(outline, file, at, slice(quoted + 1, strlen(quoted) - 2), false);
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

/* A skipped range takes in the directive that ends it. */
static void close_branch(Branch *branch, size_t at)
{
    const UserFile *file = branch->text.file;
    branch->text.end = at;
    branch->is_taken = !is_token_skipped(file, at);
    branch->is_skipped =
        file->skips[at] > file->skips[branch->group->branches.items[0]->directive] ||
        !branch->is_taken;
}

static Branch *open_group(Outline *outline, UserFile *file, size_t at, Branch *parent)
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
                .time = outline->time,
                .looks_like_guard = after == next + 3 && !equal(word_at(file, after + 1), "endif")};
    PUSH(outline->groups, group);
    return open_branch(group, at);
}

typedef struct {
    int depth; /* of braces */
    const char *name;
} Nesting;

/* Each branch starts where its group does, and the group ends where the taken branch does. */
static void find_scopes(UserFile *file)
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

static void scan(Outline *outline, UserFile *file)
{
    const size_t count = file->source.tokens.count;
    if (file->branches)
        return;
    file->branches = arena_alloc((count + 1) * sizeof(Branch *));
    if (!file->included)
        file->included = arena_alloc((count + 1) * sizeof(UserFile *));
    Branch *branch = NULL;
    for (size_t at = 0; at < count; at++) {
        file->branches[at] = branch;
        if (!file->source.tokens.items[at].opens_directive ||
            directive_end(&file->source, at) == at + 1)
            continue;
        const char *directive = word_at(file, at + 1);
        outline->time++;
        if (is_one_of(directive, "if ifdef ifndef")) {
            branch = open_group(outline, file, at, branch);
        } else if (branch && is_one_of(directive, "elif elifdef elifndef else endif")) {
            close_branch(branch, at);
            branch =
                equal(directive, "endif") ? branch->group->parent : open_branch(branch->group, at);
        } else if (is_one_of(directive, "define undef")) {
            add_change(outline, file, at, word_at(file, at + 2), equal(directive, "define"));
        } else if (is_one_of(directive, "include include_next")) {
            scan_include(outline, file, at);
        } else if (equal(directive, "pragma")) {
            scan_pragma(outline, file, at);
        }
    }
    find_scopes(file);
}

static void scan_root(Outline *outline, UserFile *file)
{
    if (!file->branches)
        PUSH(outline->roots, file);
    scan(outline, file);
}

static void link_includes(Outline *outline)
{
    const Unit *unit = outline->unit;
    EACH(include, unit->parsed.includes) {
        UserFile *from = include->is_written_by_user || outline->has_libraries
                             ? user_file_of(outline, include->from)
                             : NULL;
        if (!from)
            continue;
        if (!from->included)
            from->included = arena_alloc((from->source.tokens.count + 1) * sizeof(UserFile *));
        from->included[token_from(&from->source, span_of(unit, include->cursor).start)] =
            user_file_of(outline, include->file);
    }
}

Outline *make_outline(const Unit *unit, Map libraries)
{
    Outline *outline = NEW(Outline);
    outline->unit = unit;
    outline->input = add_file(outline, unit->source);
    outline->input->inclusions = 1;
    map_put(&outline->files, path_of(unit->parsed.input), outline->input);
    Inclusions found = {.outline = outline, .users_paths = libraries};
    outline->has_libraries = libraries.count;
    EACH(include, unit->parsed.includes)
        if (!include->is_system)
            map_put(&found.users_paths, include->path, include);
    if (found.users_paths.count)
        clang_getInclusions(unit->parsed.tu, count_inclusion, &found);
    count_skips(outline);
    link_includes(outline);
    /* Those of -include come first. */
    EACH(include, unit->parsed.includes)
        if (!include->from && user_file_of(outline, include->file))
            scan_root(outline, user_file_of(outline, include->file));
    scan_root(outline, outline->input);
    EACH(file, found.files)
        scan_root(outline, *file);
    EACH(group, outline->groups)
        outline->has_choices |= !(*group)->looks_like_guard;
    return outline;
}
