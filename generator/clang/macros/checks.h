/* Writes the #if conditions by which the real compiler checks that its macros agree with
 * libclang's.
 *
 * The best check repeats the user's own condition, before or after INPUT's text, because only its
 * truth matters: `__GNUC__ >= 4` holds for 4 and for 12. That needs macros which are the same there
 * as at the #if, and the same for host and device. Otherwise each macro is compared by itself. */
#ifndef KGEN_MACROS_CHECKS_H
#define KGEN_MACROS_CHECKS_H

#include "model.h"
#include "clang/macros/raw_sources.h"

typedef struct Checks {
    Assumptions assumptions;
    Strings tested;   /* the macros that its conditions come down to */
    bool is_indirect; /* another group may change it, while its own checks still pass */
} Checks;

const Checks *checks_of_group(RawSources *sources, Group *group);
/* For a word in plain code, such as N of -DN=4, __GNUC__ or assert. `where` is the kernel's. */
void add_checks_of_word(const RawSources *sources, const char *word, Location where,
                        Assumptions *assumptions);

#endif
