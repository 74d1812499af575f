/* The many spellings of a compiler's flags, reduced to those that gcc and clang share. For example,
 * nvcc's `--define-macro A,B --std c++20` becomes `-D A`, `-D B` and `-std=c++20`. */
#ifndef KGEN_FLAGS_SPELLINGS_H
#define KGEN_FLAGS_SPELLINGS_H

#include "support/text.h"

typedef struct {
    const char *name;
    const char *value; /* the next argument, as of -D or -Xptxas; NULL if it takes none */
    bool is_wrapped;   /* a copy of a flag that stands inside another, such as -Xcompiler=-DX */
} Flag;

typedef LIST(Flag) Flags;

/* nvcc takes -DA,B for two macros, and gcc takes -DTAPS=1,2,1 for one. */
typedef enum { COMMAS_ARE_TEXT, COMMAS_MAKE_LISTS } Commas;

/* Appends the flags in `words`. A value that cannot be a list, such as -DF(a,b), is never split. */
void read_flags(Strings words, Commas commas, Flags *flags);
/* -D or -U. */
bool is_macro_flag(Flag flag);
/* A folder to search, or a file to include. */
bool is_path_flag(Flag flag);

#endif
