/* Rewrites C99's array parameters, and pointers to arrays of variable length, as C++:
 *
 *     void f(int n, double a[restrict n][n]) { ... }
 *
 * takes `double *restrict a`, and its body gets an object of <kgen/rows.h> under that name, for
 * which `a[j][i]` is the same element. The access analysis follows it as any other view. */
#ifndef KGEN_PREPARE_ARRAYS_H
#define KGEN_PREPARE_ARRAYS_H

#include "clang/prepare/files.h"

typedef struct {
    UserFiles *files;
    Map ranks;       /* of the parameters that now point to single elements, by "FUNCTION NAME" */
    bool needs_rows; /* <kgen/rows.h> */
} ArrayRewriting;

/* The text inside each outermost pair of square brackets. */
Strings bracketed(const char *text);
/* Whether a variable, a parameter or a cast becomes such an object in the device's copy. */
bool becomes_rows(CXCursor cursor);
void refuse_in_cxx(const UserFiles *files, CXCursor cursor, const char *what, const char *fix);
/* Also true for `restrict` in the brackets of an array parameter. */
bool is_restrict_pointer(CXCursor variable);
/* Makes the splices for a declaration or a statement, and refuses what has no C++ form. */
void rewrite_arrays(ArrayRewriting *rewriting, UserFile *file, const Node *node);

#endif
