/* A struct that a kernel takes by value, with a pointer that is not its first member. */
#ifndef KGEN_TESTS_FOOTPRINTS_H
#define KGEN_TESTS_FOOTPRINTS_H

typedef struct matrix {
    long columns;
    int *data;
} matrix;

#endif
