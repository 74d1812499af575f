/* Writes C++ declarations for libclang's types, such as `double (*a)[4]`. Typedefs are resolved, so
 * the text is valid at file scope. It also writes the <kgen/rows.h> objects that replace pointers
 * to rows of variable length. */
#ifndef KGEN_PREPARE_DECLARATORS_H
#define KGEN_PREPARE_DECLARATORS_H

#include "clang/cursor_types.h"

/* Declares `inner`, such as "x" or "*const x". The type has no variable length. */
const char *declared_as(CXType type, const char *inner);

/* What a pointer to an array, or an array as a pointer, leads to: `double (*)[n][3]` has the
 * element `double` and the rank 2. */
typedef struct {
    CXType element; /* without qualifiers, which are in the next field */
    const char *qualifiers;
    int rank;
    bool is_variable; /* some of its lengths are not constants */
} Rows;

Rows rows_of(CXType pointer);
/* Declares a pointer with the same address: to the element if the rows are variable. */
const char *pointer_declared_as(CXType pointer, const char *inner);
const char *element_pointer_declared_as(CXType pointer, const char *inner);
/* A <kgen/rows.h> object that points nowhere yet. */
const char *empty_rows(Rows rows, Strings lengths);
/* Opens a block in which `name`, a pointer to the element, is such an object. */
const char *block_with_rows(const char *name, Rows rows, Strings lengths);

#endif
