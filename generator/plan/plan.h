/* The planning pass: it decides which wrappers each kernel gets, and why. A wrapper is a __global__
 * function, or a loop on the cpu backend, that calls the user's function. The plan describes each
 * as a Variant, and emit/ writes it. A launch takes the first wrapper whose conditions hold. */
#ifndef KGEN_PLAN_H
#define KGEN_PLAN_H

#include "options.h"
#include "plan/variant.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const Kernel *kernel;
    Variants variants; /* in order of preference; the last is NAME_kgen, and is always right */
    Strings reasons, advice;
} Plan;

typedef LIST(Plan) Plans;

/* Whether a compiler's target, such as sm_90a or gfx90a:xnack-, is for a variant's architecture. */
static inline bool names_architecture(const char *target, const char *architecture)
{
    return starts_with(target, architecture) &&
           !isdigit((unsigned char)target[strlen(architecture)]);
}

/* As if the pragma had made this request. */
Plan plan_kernel(const Kernel *kernel, Request request, const Options *options);
Plans plan_module(const Module *module, const Options *options);

#endif
