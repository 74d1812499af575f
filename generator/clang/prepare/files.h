/* The files that clang/prepare may change: INPUT and the user's headers. Each has its tokens, knows
 * which of them an #if skipped, and collects the splices for the device's copy. */
#ifndef KGEN_PREPARE_FILES_H
#define KGEN_PREPARE_FILES_H

#include "clang/prepare/drafts.h"
#include "clang/unit.h"

typedef struct {
    const Source *source;
    CXFile file;
    bool *is_skipped; /* by #if, for each token */
    Splices splices;
} UserFile;

typedef struct {
    Unit *unit;
    LIST(UserFile) all; /* INPUT, and then the headers that kgen can edit */
    Map by_path;
    Map words;   /* every token that they hold */
    Map renamed; /* see clang/prepare/names.h */
} UserFiles;

UserFiles list_files(Unit *unit);
/* The file that holds the cursor, or the macro call that makes it; NULL if it is not one of
 * these. */
UserFile *file_holding(const UserFiles *files, CXCursor cursor);
/* The cursor's span, widened to the whole of any macro call that it starts or ends in. */
Span whole_span(const UserFile *file, CXCursor cursor);
/* Whether no macro makes the token there, not even from an argument. */
bool is_written_out(const UserFiles *files, CXSourceLocation location);
/* Whether the token is outside directives and skipped branches. */
bool is_code(const UserFile *file, size_t token);
/* The index of the bracket that closes this one, or the number of tokens. */
size_t closing_bracket(const UserFile *file, size_t opening);
/* Moves the start of a declaration back over words such as `extern "C"` or an empty macro. */
size_t with_leading_words(const UserFile *file, size_t start);
/* The span's code on one line. */
const char *code_on_one_line(const UserFile *file, Span span);
/* `wanted`, with as many underscores after it as make it differ from every token of the files. */
const char *new_name(UserFiles *files, const char *wanted);

#endif
