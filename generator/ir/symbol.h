/* The unknowns of index polynomials.
 *
 * A symbol is an index, an integer argument, a loop's iteration, or an operation that polynomials
 * lack, such as i % n. A launch can work out an interval for each (see <kgen/intervals.h>), and
 * from those the interval of a subscript. Equal operations share one symbol. */
#ifndef KGEN_SYMBOL_H
#define KGEN_SYMBOL_H

#include "ir/ir.h"
#include "ir/polynomial.h"

/* `a` and `b` are the operands. Code tests ranges of these, so a new one goes into its group. */
typedef enum {
    SYMBOL_INDEX,    /* along the axis `position` */
    SYMBOL_ARGUMENT, /* of `type`, `offset` bytes into the parameter number `position` */
    /* Each of these is a new value, which equals no other symbol */
    SYMBOL_UNKNOWN,   /* any value of `type` */
    SYMBOL_ITERATION, /* of a loop: from 0 to a / b */
    SYMBOL_EITHER,    /* a or b */
    SYMBOL_BETWEEN,   /* from a to b */
    /* Functions of their operands */
    SYMBOL_QUOTIENT,       /* a / b, as in C */
    SYMBOL_FLOOR_QUOTIENT, /* the same, rounded down */
    SYMBOL_REMAINDER,
    SYMBOL_POWER_OF_TWO,
    SYMBOL_BIT_AND,
    SYMBOL_BIT_OR,
    SYMBOL_BIT_XOR,
    /* These equal `a`, except near the edges of the range or of a type */
    SYMBOL_WRAPPED,      /* a, converted to `type` */
    SYMBOL_NOT_NEGATIVE, /* a, on a path where it is known to be >= 0 */
    SYMBOL_NOT_ZERO,     /* a, on a path where it is known not to be 0 */
    SYMBOL_CHECKED,      /* a, but with no bounds in a launch where b may not fit `type` */
    SYMBOL_KIND_COUNT
} SymbolKind;

typedef struct {
    bool has_low, has_high;
} Bounds;

struct Symbol {
    SymbolKind kind;
    Type type;
    Polynomial operands[2];
    const char *name;
    int position;
    int64_t offset;
    bool takes_every_value; /* of an iteration number: each call runs all these iterations */

    /* Set when it is made */
    size_t number;
    size_t newest; /* the highest number of a "new value" symbol in it, or 0 */
    int size;      /* the symbols in it, counting each as often as it stands */
    bool varies;   /* from one call or iteration to another, within one launch */
    Bounds bounds; /* the sides on which a launch can be expected to bound it */
};

/* The table that numbers symbols, and finds the one that an equal operation already has. */
typedef struct {
    size_t count;
    LIST(const Symbol *) shared;
} Symbols;

/* The symbol that `model` describes, as a polynomial. Operations on numbers are worked out where
 * that is simple, and one that grows too large is lost. */
Polynomial make_symbol(Symbols *symbols, Symbol model);
Polynomial make_operation(Symbols *symbols, SymbolKind kind, Type type, Polynomial a, Polynomial b);
Polynomial make_unknown(Symbols *symbols, Type type);

bool fits_type(int64_t number, Type type);
bool term_varies(const Term *term);
bool varies(Polynomial a);
/* The terms that vary. */
Polynomial varying_part(Polynomial a);
Bounds bounds_of(Polynomial a);
/* The highest `newest` of its factors; 0 if it has only indices and arguments. */
size_t newest_in(Polynomial a);
/* Whether it contains a SYMBOL_UNKNOWN, such as a loaded integer. */
bool has_unknown(Polynomial a);
/* Whether the symbol is a factor, or is inside a factor that is a function of its operands. */
bool mentions(Polynomial a, const Symbol *symbol);

/* Gives what replaces a symbol, or LOST to keep it. */
typedef Polynomial Replacer(const Symbol *symbol, void *context);

/* Where the replacer keeps a function such as i % n, its operands are replaced in turn. */
Polynomial replace_symbols(Symbols *symbols, Polynomial a, Replacer *replacer, void *context);
Polynomial substitute(Symbols *symbols, Polynomial a, const Symbol *symbol, Polynomial value);
/* A copy in the present arena, made of the symbols of `symbols`. `copies` remembers them, and has
 * a zeroed entry for each number that the originals may have. */
Polynomial copy_polynomial(Symbols *symbols, Polynomial a, Polynomial *copies);

#endif
