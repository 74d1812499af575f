/* Reads a function's asm statements. Before version 21, libclang shows only the expressions of
 * their operands. So the rest comes from the printed function, where macros are expanded and every
 * statement has one form, and its statements are paired with those of the tree by their order. */
#ifndef KGEN_ASM_STATEMENTS_H
#define KGEN_ASM_STATEMENTS_H

#include "clang/cursors.h"
#include "clang/instructions.h"

typedef struct {
    const Node *node;
    AsmStatement statement;
} AsmSite;

typedef LIST(AsmSite) AsmSites;

/* Leaves out the statements with clobbers or labels, and all of them if the pairing is not
 * certain. */
AsmSites read_asm_statements(const Node *function, const char *printed_function);

#endif
