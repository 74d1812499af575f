/* The part of the user's text that can matter to a kernel.
 *
 * The IR tells which functions run. Their words reach every macro, type, constant and constexpr
 * function of that name, and so on. Text reaches the #if groups that choose it or lie inside it.
 * Names have no scopes here, so the result may be too large, which costs only speed. */
#ifndef KGEN_MACROS_REACH_H
#define KGEN_MACROS_REACH_H

#include "ir/ir.h"
#include "clang/macros/outline.h"

typedef enum {
    FOLLOW_TYPES,   /* macros, constants and other names for types; no class or function */
    FOLLOW_READ,    /* classes and constexpr functions too */
    FOLLOW_SKIPPED, /* every function by its name, and what libclang skipped */
} Following;

typedef struct {
    Outline *outline;
    Following following;
    size_t visit;
    LIST(Excerpt) texts;
    size_t followed;      /* of the texts */
    LIST(Name *) names;   /* that code uses, as opposed to a condition */
    LIST(Group *) groups; /* whose conditions libclang evaluated */
    Map words;
    bool pastes; /* a macro in it has ## */
} Reach;

/* An earlier Reach of the outline can still be read, but no longer extended. */
Reach new_reach(Outline *outline, Following following);
void reach_text(Reach *reach, Excerpt text);
/* And all that it calls. */
void reach_function(Reach *reach, const Function *function);
void reach_name(Reach *reach, Name *name);
void reach_word(Reach *reach, const char *word);
/* Follows all that has been added. */
void finish_reach(Reach *reach);

#endif
