/* Chooses the targets: the architectures for which INPUT is parsed.
 *
 * One generated file serves every architecture, but a parse sees only one. If a kernel's code tests
 * which it is on, as in `#if __CUDA_ARCH__ >= 800`, INPUT is parsed again for each that could
 * matter, and the results are merged. */
#ifndef KGEN_TARGETS_H
#define KGEN_TARGETS_H

#include "model.h"
#include "clang/unit.h"

typedef LIST(Target) Targets;

/* 9 for gfx90a, 11 for gfx1100. */
int gfx_family(const char *architecture);
Target first_target(const Options *options);
/* The targets that the texts can tell apart from the unit's. */
Targets other_targets(const Unit *unit, Strings texts);
/* Adds the other's IR to the module, and reports clauses whose values differ. */
void merge_target(Module *module, const Module *other, Target target);

#endif
