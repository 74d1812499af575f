/* What the preprocessor does with each token of the user's text.
 *
 * An edit in a #define, or in a macro's argument, reaches every expansion of that token. libclang's
 * tree shows only those that became code. With `#define ACT tanh`, it shows nothing of STR(ACT) or
 * of CAT(ACT, _prime). So this expands the user's macro calls again, and follows each token. */
#ifndef KGEN_EXPANSIONS_H
#define KGEN_EXPANSIONS_H

#include "clang/unit.h"

/* Whether a macro applies # or ## to a token. An edit does more harm to the later ones. */
typedef enum {
    NOT_QUOTED,
    QUOTED_BY_ASSERT,
    QUOTED_IN_MESSAGE, /* a string that the same macro call passes to printf or a void function */
    QUOTED_OR_PASTED
} Quoting;

typedef struct {
    Quoting quoting;
    size_t copies; /* how often macros put it into the code or into an #if */
} TokenUses;

/* For a token of INPUT or of an editable header. A macro's name counts as used wherever its
 * expansion is. */
TokenUses uses_of_token(Unit *unit, const Source *source, size_t index);
/* Whether a new macro of this name would change a string or a pasted name. */
bool would_macro_show(Unit *unit, const char *name, bool has_parameters);

#endif
