/* Looks for data on which a reduction would differ from a serial loop.
 *
 * A serial loop makes a call on the running value. A wrapper makes it on the identity, and combines
 * the result into the running value. A trial does both, for a few calls on made-up data. After
 *
 *     if (x[i] < box->low) box->low = x[i]; else if (x[i] > box->high) box->high = x[i];
 *
 * they differ in `high`. No rule about the text tells this from its valid kin, such as keeping the
 * two least values. A trial can only refute; one that kgen cannot run shows nothing. */
#ifndef KGEN_TRIAL_REDUCTIONS_H
#define KGEN_TRIAL_REDUCTIONS_H

#include "model.h"

/* Notes a misuse in each reduction that fails a trial, unless the kernel has one already. */
void try_reductions(Kernel *kernel, const Function *function);

#endif
