#include "clang/skipped_headers.h"

#include "support/files.h"
#include "clang/invocation.h"

#include <string.h>
#include <unistd.h>

const char *search_header(const Unit *unit, const Source *from, size_t directive)
{
    const size_t operand = directive + 2;
    const size_t end = directive_end(from, directive);
    const char *first = token_text(from, operand);
    const Token *tokens = from->tokens.items;
    if (operand >= end || !strchr("\"<", *first) || tokens[end - 1].end < tokens[operand].start + 2)
        return NULL;
    const char *name = slice(from->text + tokens[operand].start + 1,
                             tokens[end - 1].end - tokens[operand].start - 2);
    Strings paths = {0};
    if (*first == '"')
        PUSH(paths, format("%s%s", *name == '/' ? "" : path_folder(from->path), name));
    const Strings flags = unit->options->parse_flags;
    for (size_t n = 0; n + 1 < flags.count; n++)
        if (equal(flags.items[n], "-I") || (*first == '"' && equal(flags.items[n], "-iquote")))
            PUSH(paths, format("%s/%s", flags.items[n + 1], name));
    EACH(path, paths)
        if (access(*path, R_OK) == 0)
            return is_toolkit_header(name) || starts_with(name, "kgen") ? NULL : *path;
    return NULL;
}

/* libclang gives tokens only of a parsed file, so the header gets a parse that includes nothing. */
bool read_skipped_header(const Unit *unit, const char *path, Source *source)
{
    static const char *const flags[] = {"-x", "c++", "-w"};
    static Map known; /* for all targets */
    const Source *earlier = map_get(&known, path);
    if (earlier) {
        *source = *earlier;
        return true;
    }
    const size_t mark = diagnostics_mark();
    const bool is_read = read_source(path, source);
    diagnostics_discard_since(mark);
    CXTranslationUnit tu =
        is_read ? clang_parseTranslationUnit(unit->index, path, flags, COUNT_OF(flags), NULL, 0,
                                             CXTranslationUnit_SingleFileParse |
                                                 CXTranslationUnit_SkipFunctionBodies)
                : NULL;
    if (tu) {
        tokenize_source(source, tu, clang_getFile(tu, path));
        Source *kept = NEW(Source);
        *kept = *source;
        map_put(&known, path, kept);
    }
    clang_disposeTranslationUnit(tu);
    return tu != NULL;
}
