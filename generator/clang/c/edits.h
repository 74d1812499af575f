/* Writes conversions into the text of INPUT and of the user's headers, where both libclang and the
 * compiler then read them.
 *
 * `k - 1` becomes `+(unsigned)k - 1`, and `s.wide + 1` becomes `kgen_c_bits<40>(s.wide + 1)`. Text
 * in a macro's argument or in a #define may be expanded several times, so it is
 * edited only if every expansion takes the same conversion, and none is quoted or pasted. */
#ifndef KGEN_C_EDITS_H
#define KGEN_C_EDITS_H

#include "clang/unit.h"

/* Whether the result differs from C's without the conversion. */
typedef enum {
    DIFFERS_NEVER,
    DIFFERS_RARELY, /* only for a value of 2^31 or more in an enum, a subscript or a product */
    DIFFERS_OFTEN
} Difference;

typedef enum {
    FORM_CAST,     /* text before a unary expression */
    FORM_CALL,     /* text before parentheses */
    FORM_NAME,     /* text joined to the front of a name */
    FORM_STATEMENT /* text before a function's closing brace */
} Form;

typedef struct {
    const Node *node;
    CXSourceLocation brace; /* for FORM_STATEMENT, whose node is the function */
    Form form;
    const char *text;
    Difference difference;
    const char *problem, *fix; /* for a refusal; NULL if there is none */
    bool fixes_error;          /* libclang may reject the code without it */
    bool is_required;          /* it is refused unless it is written */
    bool is_written;           /* set by write_conversions() */
} Conversion;

typedef LIST(Conversion) Conversions;

/* Writes the conversions that may make a difference. `nodes` is all the code that they were found
 * in. */
void write_conversions(Unit *unit, Conversions conversions, Nodes nodes);

#endif
