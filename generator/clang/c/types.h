/* The type that C gives an integer expression, worked out from the tree of its C++ reading.
 *
 * The two differ for characters and truth values (int in C), for enumerators (int), for other
 * values of an enum (unsigned, if no enumerator is negative), and for bit-fields. As in gcc, a
 * bit-field has a type of its own width, so `unsigned long x : 40` wraps at 40 bits. */
#ifndef KGEN_C_TYPES_H
#define KGEN_C_TYPES_H

#include "clang/cursor_map.h"
#include "clang/unit.h"

enum { INT_BITS = 32, LONG_BITS = 64 };

typedef struct {
    int bits; /* 0 if it is no integer */
    bool is_unsigned;
    bool is_narrowed; /* from a bit-field that is promoted otherwise than its declared type */
} CInteger;

typedef struct {
    const Unit *unit;
    CursorMap holds_negative; /* the enums that the code converts a negative constant to */
    CursorMap known;          /* operators and variables, to their CIntegers */
} CTypes;

CInteger c_integer_of_type(CXType type);
/* The expression's type in C, before any conversion that the code around it makes. */
CInteger c_integer_of(CTypes *types, const Node *node);
bool is_same_integer(CInteger a, CInteger b);
CInteger c_promoted(CInteger type);
/* The result of the usual arithmetic conversions. */
CInteger c_common(CInteger a, CInteger b);
/* Whether the node calls an operator of the class that stands for a complex type. */
bool is_complex_operator(const Node *node);
/* Whether the node is a constructor that the text does not name, as that class has. */
bool is_implicit_constructor(const Node *node);
/* A binary operator's spelling; "" for any other node, and "?" if libclang does not tell. */
const char *binary_spelling(const Unit *unit, const Node *node);

#endif
