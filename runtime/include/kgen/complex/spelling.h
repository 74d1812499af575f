/* How a generated header spells C's complex types. KGEN_COMPLEX(double) is `double complex` to
 * every program. Only a generated source defines it otherwise, in <kgen/complex/number.h>. */
#ifndef KGEN_COMPLEX
#define KGEN_COMPLEX(real) real _Complex
#endif
