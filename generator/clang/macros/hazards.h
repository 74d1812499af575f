/* Estimates what code that libclang has not analysed might do, from the words in it. A skipped
 * branch that holds `__syncthreads` has the hazard of a barrier. So does one that names a macro,
 * function or class with that hazard, in any branch, unless the name is ambiguous. */
#ifndef KGEN_MACROS_HAZARDS_H
#define KGEN_MACROS_HAZARDS_H

#include "model.h"
#include "clang/macros/reach.h"

typedef struct Hazard {
    CallChain effects[EFFECT_COUNT]; /* those that tie a function to its thread */
    const char *obstacle;            /* what kgen would have had to rewrite or refuse */
    const char *device_obstacle;     /* the same, but not on the emulator */
    unsigned constructs;             /* a bit for each Construct of hazards.c */
} Hazard;

/* The effects of a vendor's function or variable, or of a string of assembly. With UNSEEN for a
 * library's function that is known only by its usual name. */
Effects effects_at(RawSources *sources, const RawFile *file, size_t at);
/* NULL for a function's name outside a call, because variables often share it. */
Name *used_name(const RawSources *sources, const RawFile *file, size_t at);
/* Such as `run` in a large library: so many functions share it that it would lead to everything. */
bool is_ambiguous(const Name *name);
/* The hazard of the text that libclang read, where another value of a constant may make dead code
 * run. */
Hazard hazard_of_read_text(const Reach *reach);
/* The hazard of the group's skipped branches. */
const Hazard *hazard_of_group(RawSources *sources, Group *group);
/* A flag may define a tested macro as anything, which is harmless where it stands for a value.
 * This names one that stands for a statement in the reached text; NULL if there is none. */
const char *unknown_statement(const Reach *reach, const Group *group);
void merge_hazard(Hazard *hazard, const Hazard *other);

#endif
