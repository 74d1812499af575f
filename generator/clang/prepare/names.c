#include "clang/prepare/names.h"

#include "clang/clashes.h"
#include "clang/primitives.h"

static const char keywords[] =
    "and and_eq bitand bitor catch char8_t class co_await co_return co_yield compl concept "
    "const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable "
    "namespace new noexcept not not_eq operator or or_eq private protected public "
    "reinterpret_cast requires static_cast template this throw try typeid typename using virtual "
    "xor xor_eq";

/* Functions that a generated source declares, whatever the input includes; but not those of
 * is_standard_function(). */
static const char library_functions[] =
    "gamma gammaf j0 j1 jn y0 y1 yn j0f j1f y0f y1f signgam finite drem scalb significand exp10 "
    "sincos index rindex ffs random rand drand48 div time clock select abs labs exit system remove "
    "rename min max norm rsqrt rsqrtf sinpi cospi saturate std";

static const char vector_types[] =
    "dim3 float2 float3 float4 double2 double3 double4 int2 int3 int4 uint2 uint3 uint4 char4 "
    "uchar4 short2 long2 make_float2 make_float3 make_float4 make_double2 make_double3 make_int2 "
    "make_int3";

bool is_taken_name(const Unit *unit, CXCursor cursor)
{
    const char *name = name_of(cursor);
    if (is_one_of(name, keywords))
        return true;
    const CXCursor scope = clang_getCursorSemanticParent(cursor);
    if (scope.kind != CXCursor_TranslationUnit && scope.kind != CXCursor_EnumDecl)
        return false;
    if (is_one_of(name, vector_types))
        return cursor.kind != CXCursor_StructDecl || clang_isCursorDefinition(cursor);
    if (cursor.kind == CXCursor_FunctionDecl)
        return clang_isCursorDefinition(cursor) && unit->options->backend->is_gpu &&
               clashes_with_vendor(unit, cursor);
    return !is_class(cursor) && cursor.kind != CXCursor_EnumDecl &&
           (is_one_of(name, library_functions) || is_standard_function(name));
}

typedef struct {
    const Unit *unit;
    Strings names, linked;
} Search;

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Search *search = data;
    if ((clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_LabelStmt) &&
        !clang_isInvalidDeclaration(cursor) && is_taken_name(search->unit, cursor)) {
        strings_add_once(&search->names, name_of(cursor));
        if ((cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FunctionDecl) &&
            clang_getCursorLinkage(cursor) == CXLinkage_External)
            strings_add_once(&search->linked, name_of(cursor));
    }
    return CXChildVisit_Recurse;
}

static Search find_taken(const Items *items, bool only_on_device)
{
    Search search = {.unit = items->files->unit};
    EACH(item, items->all) {
        EACH(cursor, item->cursors) {
            if (only_on_device && !item->is_on_device)
                continue;
            visit(*cursor, *cursor, &search);
            clang_visitChildren(*cursor, visit, &search);
        }
    }
    return search;
}

bool defines_taken_name(const Items *items)
{
    return find_taken(items, true).linked.count > 0;
}

/* Whether this token is left alone. A skipped branch may be written for C++, and name(...) gives a
 * launcher's name. */
static bool keeps_name(const UserFile *file, size_t token)
{
    const Source *source = file->source;
    if (!source->tokens.items[token].is_in_directive)
        return file->is_skipped[token] && is_one_of(token_text(source, token), keywords);
    size_t directive = token;
    while (!source->tokens.items[directive].opens_directive)
        directive--;
    return file->is_skipped[token] || opens_directive(source, directive, "include") ||
           (opens_directive(source, directive, "pragma") &&
            (!equal(token_text(source, directive + 2), "kgen") ||
             equal(token_text(source, token - 2), "name") ||
             equal(token_text(source, token + 1), "(")));
}

Map rename_taken_names(const Items *items, bool is_split)
{
    UserFiles *files = items->files;
    const Search taken = find_taken(items, false);
    Map old_names = {0};
    EACH(name, taken.names) {
        if (!is_split && strings_contain(taken.linked, *name))
            continue;
        const char *spelling = new_name(files, format("%s_", *name));
        map_put(&files->renamed, *name, (void *)spelling);
        map_put(&old_names, spelling, (void *)*name);
    }
    EACH(file, files->all) {
        for (size_t n = 0; old_names.count && n < file->source->tokens.count; n++) {
            const Token *token = &file->source->tokens.items[n];
            const char *spelling = map_get(&files->renamed, token->text);
            if (spelling && !keeps_name(file, n))
                splice(&file->splices, (Span){token->start, token->end}, spelling);
        }
    }
    return old_names;
}

const char *renamed_text(const UserFiles *files, const char *text)
{
    return with_words_replaced(text, &files->renamed);
}
