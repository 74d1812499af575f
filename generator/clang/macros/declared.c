#include "clang/macros/declared.h"

#include "pragma/clauses.h"
#include "clang/cursor_map.h"

#include <string.h>

typedef struct {
    RawSources *sources;
    Map flags;           /* the macros of -D and -U, to the last such flag */
    Map bodies;          /* the branches that lie inside functions, by time */
    CursorMap functions; /* to their TokenRanges */
} Walk;

static void add_outer_macro(Walk *walk, CXCursor cursor, CXFile file)
{
    const char *text = name_of(cursor);
    const char *flag = map_get(&walk->flags, text);
    const bool is_predefined = !file || equal(path_of(file), BUILT_IN_FOLDER "prelude.h");
    if (!file && flag && equal(flag, "-U"))
        return;
    Name *name = find_name(walk->sources, text);
    if (!name) {
        name = NEW(Name);
        name->text = text;
        map_put(&walk->sources->names_by_text, text, name);
    }
    name->origin = is_predefined && flag ? FROM_FLAG : is_predefined ? FROM_COMPILER : FROM_LIBRARY;
    name->outer_definition = cursor;
}

static TokenRange text_of(const RawSources *sources, CXCursor cursor)
{
    RawFile *file = raw_file_of(sources, file_of_cursor(cursor));
    if (!file)
        return (TokenRange){0};
    const Source *source = &file->source;
    const Span span = span_of(sources->unit, cursor);
    TokenRange text = {file, token_from(source, span.start), token_from(source, span.end)};
    /* In a header, a declaration that ends in a macro's argument seems to end at the macro. */
    if (text.end <= text.start)
        text.end = text.start + (text.start < source->tokens.count);
    else if (is_identifier(word_at(file, text.end)) && equal(word_at(file, text.end + 1), "(") &&
             source->tokens.items[text.end].start == span.end)
        text.end++;
    if (text.end && is_identifier(word_at(file, text.end - 1)) &&
        equal(word_at(file, text.end), "("))
        for (int depth = 0; text.end < source->tokens.count;) {
            const char *word = word_at(file, text.end++);
            depth += equal(word, "(") - equal(word, ")");
            if (!depth)
                break;
        }
    return text;
}

/* Whether code can call it while naming only its class, as with a constructor or an operator. */
static bool is_called_without_name(CXCursor function)
{
    return function.kind == CXCursor_Constructor ||
           clang_getTemplateCursorKind(function) == CXCursor_Constructor ||
           !is_identifier(name_of(function)) || is_one_of(name_of(function), "begin end get swap");
}

static Name *name_for(RawSources *sources, CXCursor cursor)
{
    const CXCursor owner = clang_getCursorSemanticParent(cursor);
    const bool is_implicit_call = is_function(cursor) && is_called_without_name(cursor);
    const char *text = name_of(is_implicit_call && is_class(owner) ? owner : cursor);
    if (cursor.kind == CXCursor_UsingDirective)
        return &sources->unnamed;
    if (!is_implicit_call || is_class(owner))
        return add_name(sources, text);
    /* A free operator goes with a class of the user's that it takes, if there is one. */
    for (int n = 0; n < clang_getNumArgTypes(type_of(cursor)); n++) {
        const CXCursor taken = clang_getTypeDeclaration(
            clang_getCanonicalType(referred(clang_getArgType(type_of(cursor), (unsigned)n))));
        if (is_class(taken) && is_in_raw_sources(sources, clang_getCursorLocation(taken)) &&
            is_identifier(name_of(taken)))
            return add_name(sources, name_of(taken));
    }
    return &sources->unnamed;
}

static void note_body(Walk *walk, TokenRange text)
{
    for (size_t at = text.start + 1; at < text.end; at++) {
        Branch *branch = text.file->branches[at];
        if (branch && branch->group->branches.items[0]->directive > text.start &&
            at == branch->text.start)
            map_put(&walk->bodies, format("%zu", branch->group->time), branch);
    }
}

/* Adds the class's text without its member functions, which have names of their own. */
static void add_class(RawSources *sources, CXCursor cursor, TokenRange text, bool is_member)
{
    Name *name = add_name(sources, name_of(cursor));
    NamedText part = {.kind = DECLARES_CLASS, .cursor = cursor, .is_member = is_member};
    const Cursors members = children_of(cursor);
    EACH(member, members) {
        const TokenRange own = is_function(*member) ? text_of(sources, *member) : (TokenRange){0};
        if (own.file != text.file || own.start <= text.start || own.end >= text.end)
            continue;
        part.text = (TokenRange){text.file, text.start, own.start};
        PUSH(name->declarations, part);
        text.start = own.end;
    }
    part.text = text;
    PUSH(name->declarations, part);
}

static void add_function(Walk *walk, CXCursor cursor, TokenRange text)
{
    TokenRanges *texts = cursor_map_get(&walk->functions, cursor);
    if (!texts)
        cursor_map_put(&walk->functions, cursor, texts = NEW(TokenRanges));
    PUSH(*texts, text);
    map_put(&walk->sources->functions, place_key(location_of(walk->sources->unit, cursor)), texts);
    note_body(walk, text);
}

static DeclarationKind kind_of(CXCursor cursor)
{
    if (is_function(cursor))
        return DECLARES_FUNCTION;
    return cursor.kind == CXCursor_TypedefDecl &&
                   (has_child(cursor, CXCursor_StructDecl) || has_child(cursor, CXCursor_UnionDecl))
               ? DECLARES_CLASS
               : DECLARES_VALUE;
}

static void note_global(RawSources *sources, CXCursor cursor)
{
    const char *text = name_of(cursor);
    if (!*text || equal(text, "std"))
        return;
    Name *name = add_name(sources, text);
    if (is_library_cursor(cursor))
        name->is_global_in_library = true;
    else
        sources->extends_library |= cursor.kind == CXCursor_Namespace && name->is_global_in_library;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Walk *walk = data;
    RawSources *sources = walk->sources;
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (cursor.kind == CXCursor_MacroDefinition && !raw_file_of(sources, file_of(location)))
        add_outer_macro(walk, cursor, file_of(location));
    if (!clang_isDeclaration(cursor.kind) || !is_in_raw_sources(sources, location) ||
        probe_at(sources->unit, location) || cursor.kind == CXCursor_FieldDecl ||
        clang_isInvalid(clang_getCursorKind(clang_getCursorSemanticParent(cursor))) ||
        (cursor.kind >= CXCursor_TemplateTypeParameter &&
         cursor.kind <= CXCursor_TemplateTemplateParameter))
        return CXChildVisit_Continue;
    if (sources->has_libraries && parent.kind != CXCursor_Namespace && !is_class(parent))
        note_global(sources, cursor);
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
        cursor.kind == CXCursor_FriendDecl ||
        (cursor.kind == CXCursor_UnexposedDecl && !*name_of(cursor)))
        return CXChildVisit_Recurse;
    const bool is_enumerator = cursor.kind == CXCursor_EnumConstantDecl;
    const TokenRange text = text_of(sources, is_enumerator ? parent : cursor);
    if (!text.file)
        return CXChildVisit_Continue;
    if (is_class(cursor)) {
        add_class(sources, cursor, text, is_class(parent));
        return CXChildVisit_Recurse;
    }
    Name *name = name_for(sources, cursor);
    PUSH(name->declarations,
         {.text = text, .kind = kind_of(cursor), .cursor = cursor, .is_member = is_class(parent)});
    if (is_function(cursor))
        add_function(walk, cursor, text);
    return cursor.kind == CXCursor_EnumDecl ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

/* An overload, a specialisation or a `using` changes code that libclang has read. */
static void add_skipped(RawSources *sources, Branch *branch, TokenRange text)
{
    const RawFile *file = text.file;
    bool is_template = false;
    int depth = 0;
    for (size_t at = text.start; at < text.end; at++) {
        const char *word = word_at(file, at);
        const char *next = word_at(file, at + 1);
        if (file->source.tokens.items[at].is_in_directive)
            continue;
        const bool opens_scope = equal(word, "{") && (*word_at(file, at - 1) == '"' ||
                                                      equal(word_at(file, at - 1), "namespace") ||
                                                      equal(word_at(file, at - 2), "namespace"));
        depth += (is_one_of(word, "( {") && !opens_scope) - (is_one_of(word, ") }") && depth);
        is_template = equal(word, "template") || (is_template && !is_one_of(word, "; {"));
        if (depth || !is_identifier(word))
            continue;
        Name *name = NULL;
        if (is_one_of(word, "operator using") && !equal(word_at(file, at + 2), "="))
            name = &sources->unnamed;
        else if ((is_one_of(next, "( {") || (is_template && equal(next, "<"))) &&
                 !is_one_of(word, "__* _Pragma template static_assert _Static_assert decltype "
                                  "sizeof alignas noexcept const struct class union enum"))
            name = add_name(sources, word);
        if (name)
            PUSH(name->skipped_declarations, {branch, {text.file, at, text.end}});
    }
}

static void add_unread_headers(RawSources *sources, Branch *branch, TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++) {
        RawFile *header = text.file->included[at];
        if (!header || header->inclusions || header->unread_visit == sources->visits)
            continue;
        header->unread_visit = sources->visits;
        const TokenRange whole = {header, 0, header->source.tokens.count};
        add_skipped(sources, branch, whole);
        add_unread_headers(sources, branch, whole);
    }
}

void add_declarations(RawSources *sources)
{
    Walk walk = {.sources = sources};
    const Strings flags = sources->unit->options->parse_flags;
    for (size_t n = 0; n + 1 < flags.count; n++)
        if (is_one_of(flags.items[n], "-D -U"))
            map_put(&walk.flags, slice(flags.items[n + 1], strcspn(flags.items[n + 1], "=(")),
                    (void *)flags.items[n]);
    clang_visitChildren(clang_getTranslationUnitCursor(sources->unit->parsed.tu), visit, &walk);
    EACH(group, sources->groups) {
        if (is_token_skipped((*group)->file, (*group)->branches.items[0]->directive) ||
            map_get(&walk.bodies, format("%zu", (*group)->time)))
            continue;
        EACH(branch, (*group)->branches) {
            if ((*branch)->is_taken)
                continue;
            sources->visits++;
            add_skipped(sources, *branch, (*branch)->text);
            add_unread_headers(sources, *branch, (*branch)->text);
        }
    }
}
