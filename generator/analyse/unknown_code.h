/* For a kernel whose function may not be the one that kgen analysed. That happens if the compiler
 * takes another branch of an #if than libclang did; see Assumption in model.h. The kernel must then
 * be planned as if little were known of it. */
#ifndef KGEN_UNKNOWN_CODE_H
#define KGEN_UNKNOWN_CODE_H

#include "model.h"

/* Whether such an effect would wait for threads that the range guard has made return. */
bool waits_behind_guard(const Kernel *kernel, Effect effect);
/* Forgets what the analyses proved, and adds the effects that the other code may have. */
void distrust_analysis(Kernel *kernel, const Assumption *assumption);

#endif
