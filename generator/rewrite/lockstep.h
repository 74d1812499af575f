/* Tells the emulator where a thread must let others run. Without help it would run each thread up
 * to its next barrier or warp function. The macros are those of <kgen/cpu/steps.h>.
 *
 * A volatile load counts as a poll, so a loop that waits for another thread gives way to it. Where
 * a kernel may rely on lockstep, each volatile access is also a step, which the lanes of a warp
 * take together:
 *
 *         s[t] += s[t + 16];
 *     becomes
 *         KGEN_VOLATILE_LOAD(2)(s[t]) += KGEN_VOLATILE_LOAD(1)(s[t + 16]);
 *
 * The lanes at the step of the lowest order go first. Steps are numbered in the order of
 * evaluation, a callee's before its caller's, and a loop has one after those of its body. A
 * statement gets one if it follows such an access, or calls a function with steps, a fence, or a
 * warp function without a mask. So lanes that skip something wait for the others.
 *
 * Headers and macros cannot be edited, and a GPU backend's source is not. Code there that clearly
 * needs it is refused. */
#ifndef KGEN_REWRITE_LOCKSTEP_H
#define KGEN_REWRITE_LOCKSTEP_H

#include "backends.h"
#include "model.h"

void add_emulator_steps(Module *module, const Backend *backend);

#endif
