/* Finds the operator of a unary or binary expression. From version 17, libclang gives it. Before
 * that, this reads the operator's token, where that can be found for certain. */
#ifndef KGEN_OPERATORS_H
#define KGEN_OPERATORS_H

#include "clang/unit.h"

/* As it is spelt, such as "+=" or "__extension__"; NULL if it is not known. */
const char *binary_operator_of(const Unit *unit, const Node *node);
const char *unary_operator_of(const Unit *unit, const Node *node);
/* Whether the node, of any kind, is a unary operator with that spelling. */
bool is_unary(const Unit *unit, const Node *node, const char *spelling);
bool is_postfix(const Node *node);

#endif
