/* Looks for data on which a reduction would differ from a serial loop, by random testing.
 *
 * A serial loop makes a call on the running value. A wrapper makes it on the identity, and combines
 * that contribution into the running value. A trial does both, for a few calls on made-up data.
 * After
 *
 *     if (x[i] < box->low) box->low = x[i]; else if (x[i] > box->high) box->high = x[i];
 *
 * they differ in `high`. No rule about the text tells this from similar valid code, such as keeping
 * the two least values. A trial can only find a fault, and never proves that there is none. */
#ifndef KGEN_TRIAL_REDUCTIONS_H
#define KGEN_TRIAL_REDUCTIONS_H

#include "model.h"

/* Notes a misuse in each reduction that fails a trial, unless the kernel has one already. */
void try_reductions(Kernel *kernel, const Function *function);

#endif
