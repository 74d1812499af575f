/* What the steps that turn one marked function into a Kernel share. */
#ifndef KGEN_READING_H
#define KGEN_READING_H

#include "parse/call_graph.h"
#include "parse/pragmas.h"
#include "parse/probes.h"

typedef struct {
    Unit *unit;
    CallGraph *graph;
    Module *module;
    Map names;         /* of the launchers so far: the Location of each one's pragma */
    Map prerequisites; /* that the module has already */
} Reader;

/* One function, or one instance of a template, under one pragma. */
typedef struct {
    Reader *reader;
    const Pragma *pragma;
    Scope scope;            /* where its clauses' arguments have their meaning */
    Scope after;            /* where it is declared */
    CXCursor function;      /* for a functor, its operator() */
    CXCursor object;        /* a functor's class, or the null cursor */
    LIST(Function *) aides; /* that the wrapper calls too: combiners and an index's constructor */
    Kernel kernel;
} Reading;

/* kernels.c: adds a kernel for each instance that has no fault. */
void read_marked(Reader *reader, const Marked *marked);
/* parameters.c and requests.c: false if something is wrong or pending. */
bool read_parameters(Reading *reading);
bool read_request(Reading *reading);

/* marks.c: the edits that make all that the kernels reach device code. */
void add_device_marks(Reader *reader);
/* Keeps compilers from calling a constant unused when only a clause names it. */
void keep_clause_constants(Reader *reader, MarkedList marked);
void find_extern_shared(Reader *reader);
/* mark_places.c: the token that a mark goes before; NULL if that is in a header's macro. */
const Token *place_for_mark(const Unit *unit, CXCursor function);
/* global_functions.c: lets a wrapper call a __global__ function. Returns the name to call. */
const char *copy_global_function(Reader *reader, CXCursor function, Location pragma);
/* The clauses that its own __launch_bounds__ stand for, added where the pragma has none. */
void inherit_launch_bounds(const Unit *unit, const Declaration *declaration, Pragma *pragma);
/* constants.c */
void mark_constants(Reader *reader);
/* accumulators.c */
bool check_accumulator(const Reading *reading, const Parameter *total, CXType declared);
/* clashes.c */
void check_clashes(const Reader *reader);
/* c_meaning.c */
void check_c_meaning(const Unit *unit);
/* The edits without which C++ would refuse `register`, or hide a constant from other files. */
void keep_c_meaning(const Unit *unit, Module *module);

#endif
