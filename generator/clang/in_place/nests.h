/* Reads a nest: a loop under `#pragma kgen for`, with the inner loops that collapse() joins to it.
 * It refuses a jump out of the body, and a loop that is not counted. The structs here are shared by
 * all the files of this folder. */
#ifndef KGEN_IN_PLACE_NESTS_H
#define KGEN_IN_PLACE_NESTS_H

#include "clang/counted_loops.h"
#include "clang/pragmas.h"
#include "clang/prepare/files.h"

/* One `for` of those that collapse() takes. */
typedef struct {
    const Node *node;
    const Node *start; /* its first clause, or NULL */
    CountedLoop counted;
    const char *own_index;     /* counts iterations from 0; NULL if the counter steps by 1 */
    const char *counter_value; /* the counter, as computed from `own_index` */
} Level;

/* A variable from outside that the body names. */
typedef struct {
    CXCursor cursor;
    OuterVariable outer;
    const char *parameter; /* its name in the kernel */
    Location first_use;
    bool is_array;      /* as opposed to a pointer */
    bool is_used_whole; /* an array, as by sizeof */
    bool is_restrict;
    Strings lengths; /* of its rows if they vary: the parameters that hold them */
} Capture;

/* A value that the launch computes for the kernel. */
typedef struct {
    const char *name, *type;
    const char *value;
    const char *value_in_cxx; /* where pointers to rows are objects; NULL if it is the same */
} Derived;

typedef struct {
    const PragmaSite *site;
    LIST(Level) levels; /* the outermost first */
    const Node *body;
    Span span, body_span;
    bool has_continue;
    LIST(Capture) captures;
    CursorMap captured; /* to their positions */
    LIST(Derived) derived;
    Nodes repeated; /* local declarations that the kernel's function repeats, in order */
    OutlinedLoop *loop;
} Nest;

typedef struct {
    UserFiles *files;
    bool is_c;
    const CursorMap *symbols;
    const Node *tree;
    Span span;
    LIST(Nest) nests;         /* in order */
    CursorMap *variables;     /* to their VariableSummary */
    Map declarations_by_name; /* of each name that it declares, or uses for a variable: Cursors */
    CursorMap later_reads;    /* for later_reads.c */
} HostFunction;

/* Reads the loop that `root` is, and those that it collapses. Reports what is wrong with them. */
bool read_nest(const HostFunction *function, const Node *root, Nest *nest);
/* The nest whose body holds the node; or NULL. */
const Nest *nest_around(const HostFunction *function, const Node *node);
/* NULL unless the variable is one of its counters. */
const Level *level_counted_by(const Nest *nest, CXCursor variable);
/* NULL if the body does not name it, or needs no copy of it. */
Capture *capture_of(const Nest *nest, CXCursor variable);
/* Makes each launch check that the loop does not change this object through a pointer. */
void watch_object(Nest *nest, const char *text, CXType type, bool is_kept_member);
bool is_within(const Unit *unit, CXCursor cursor, Span span);

#endif
