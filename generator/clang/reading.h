/* The state that is shared by the steps which turn pragmas into Kernels. A ModuleReader lasts for
 * one parse of INPUT, and a KernelReading for one kernel in it. */
#ifndef KGEN_READING_H
#define KGEN_READING_H

#include "clang/functions.h"
#include "clang/pragmas.h"
#include "clang/probes.h"

/* One parse of INPUT. */
typedef struct {
    Unit *unit;
    FunctionTable *functions;
    Module *module;
    Map names;         /* of the launchers so far: the Location of each one's pragma */
    Map prerequisites; /* that the module has already */
    Map shared_types;  /* what shared_types.c knows of each type, by its name */
    PragmaSites lane_pragmas;
    Map read_lane_pragmas;   /* by the offset of their loops */
    CursorMap *declarations; /* of each function, as Cursors; NULL until it is needed */
} ModuleReader;

/* One function, or one instance of a template, under one pragma. */
typedef struct {
    ModuleReader *reader;
    const Pragma *pragma;
    ProbeScope scope;  /* where its clauses' arguments have their meaning */
    ProbeScope after;  /* right after its declaration */
    CXCursor function; /* for a functor, its operator() */
    CXCursor object;   /* a functor's class, or the null cursor */
    /* Of a function template's instance, as "<int, 4>" and valid at file scope; or NULL. */
    const char *template_arguments;
    bool has_lane_loops;
    Body body;
    Kernel kernel;
} KernelReading;

/* Lowers a function that the wrapper also calls, such as a reduction's combiner. */
static inline Function *add_helper(KernelReading *reading, CXCursor function)
{
    Function *helper = lower_reachable(reading->reader->functions, function)->function;
    PUSH(reading->body.helpers, helper);
    return helper;
}

#endif
