/* The front end: reads INPUT, the file on the command line, and gives its kernels and their IR.
 * This folder is the only code that uses libclang. read.c calls the other files in order.
 *
 *     prepare/    splits off the host code of a C input, and rewrites C99's array parameters
 *     in_place/   turns each loop under `#pragma kgen for` into a kernel and a launch
 *     lower/      lowers libclang's tree to the IR
 *     c/          keeps the meaning of C in code that is compiled as C++
 *     macros/     finds the #if conditions that the real compiler may decide differently
 *
 * Terms that the whole folder uses:
 *
 *     library     a system header, a vendor's toolkit or kgen's own headers; all else is the user's
 *     mark        __host__, __device__ or __global__ on a declaration
 *     prelude     the text that libclang reads before INPUT (preludes.h)
 *     probe       a function that kgen adds to INPUT to ask libclang something (probes.h)
 *     side        the host or the device; a GPU compiler reads the source once for each
 *     target      the architecture that one parse is for (targets.h)
 *     unseen      code that may run, but that kgen cannot analyse
 */
#ifndef KGEN_READ_H
#define KGEN_READ_H

#include "model.h"
#include "options.h"

/* Sets the `widths` of the functions' tested values. The edits that follow from them need libclang,
 * so this one analysis runs after each parse. */
typedef void WidthFinder(Functions functions);

/* Reports every error that it finds. It still fills in the kernels that have none, so that the
 * later checks can report theirs in the same run. */
void read_input(const Options *options, WidthFinder *find_widths, Module *module);

#endif
