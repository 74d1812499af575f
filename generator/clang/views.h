/* One generated file serves every architecture, but a parse sees one. Where a kernel's code asks
 * which it is on, INPUT is parsed again as each that could matter, and the findings are merged. */
#ifndef KGEN_VIEWS_H
#define KGEN_VIEWS_H

#include "model.h"
#include "clang/unit.h"

typedef LIST(Target) Targets;

/* 9 for gfx90a, 11 for gfx1100. */
int gfx_family(const char *architecture);
Target first_target(const Options *options);
/* Those that the texts can tell apart from the unit's. */
Targets other_targets(const Unit *unit, Strings texts);
/* Adds the other's IR to the module, and reports clauses whose values differ. */
void merge_target(Module *module, const Module *other, Target target);

#endif
