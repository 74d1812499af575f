/* A kernel whose function may not be the one that kgen analysed. */
#ifndef KGEN_UNKNOWN_CODE_H
#define KGEN_UNKNOWN_CODE_H

#include "model.h"

/* Whether threads that are past the end of the range would be missed by such an effect. */
bool waits_behind_guard(const Kernel *kernel, Effect effect);
/* Forgets what the analyses proved, and adds the effects that the other code may have. */
void distrust_analysis(Kernel *kernel, const Assumption *assumption);

#endif
