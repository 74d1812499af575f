/* Finds a Reach: the part of the user's text that can matter to a kernel, and the #if groups that
 * choose it or lie inside it.
 *
 * It starts from the functions that the IR runs. Each word in them adds every macro, type, constant
 * and constexpr function of that name, and so on. Scopes are mostly ignored: a namespace counts
 * once reached text names it or lies in it. So the result may be too large. */
#ifndef KGEN_MACROS_REACH_H
#define KGEN_MACROS_REACH_H

#include "ir/ir.h"
#include "clang/macros/raw_sources.h"

typedef enum {
    FOLLOW_READ,    /* macros, constants, types and constexpr functions */
    FOLLOW_SKIPPED, /* also every function by its name, skipped text, and what conditions test */
} Following;

typedef struct {
    RawSources *sources;
    Following following;
    size_t visit;
    LIST(TokenRange) texts;
    TokenRanges functions; /* those of the texts that the IR runs */
    Map waiting;           /* by namespace that is not reached yet, the Names that it declares */
    size_t followed;       /* of the texts */
    LIST(Name *) names;    /* that code uses, as opposed to a condition */
    LIST(Group *) groups;  /* whose conditions libclang evaluated */
    Map words;
    bool pastes; /* a macro in it has ## */
} Reach;

/* An earlier Reach of the same sources can still be read, but no longer extended. */
Reach new_reach(RawSources *sources, Following following);
void reach_text(Reach *reach, TokenRange text);
/* Adds only the branch's group, and those around that. It may be NULL. */
void reach_branch(Reach *reach, const Branch *branch);
/* Adds the function and all that it calls. */
void reach_function(Reach *reach, const Function *function);
void reach_name(Reach *reach, Name *name);
void reach_word(Reach *reach, const char *word);
/* Follows all that has been added. */
void finish_reach(Reach *reach);

#endif
