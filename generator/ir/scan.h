/* What analyse/scans.c finds in the function of a scan.
 *
 * A scan calls the function twice for each index. The first call, with the flag of final() false,
 * finds the index's contribution. The final call gets the running value, and stores results. */
#ifndef KGEN_IR_SCAN_H
#define KGEN_IR_SCAN_H

#include "ir/accesses.h"

/* The ways to interpret the function; see analyse/interpret/scan_runs.h. */
typedef enum {
    SCAN_FINAL,     /* the final call, which has all the accesses */
    SCAN_FIRST,     /* the first call, as if it were a reduction's */
    SCAN_FROM_ZERO, /* the first call, on accumulators that hold 0 */
    SCAN_EITHER,    /* either call; what depends on which is tagged */
    SCAN_READ_BACK  /* the final call; a load of what it has just stored is tagged */
} ScanRun;

/* Why the result would differ from a serial loop's. */
typedef enum {
    SCAN_SOUND,
    SCAN_STORES_EARLY,         /* to the array that is named */
    SCAN_CALLS_EARLY,          /* the function that is named, such as an atomic */
    SCAN_ORDERS_EARLY,         /* the first call has a volatile access or the like */
    SCAN_UNFOLLOWED,           /* the first call has the construct that is named */
    SCAN_FINAL_UNFOLLOWED,     /* the same, in the final call */
    SCAN_ASSIGNS,              /* to the accumulator that is named */
    SCAN_CONTRIBUTION_DIFFERS, /* that accumulator's contribution differs between the calls */
    SCAN_CONTRIBUTION_STORED,  /* its contribution comes from what the final call has stored */
    SCAN_MOVES_IN_PLACE        /* the array is loaded, and is stored at a running subscript */
} ScanFault;

typedef struct {
    ScanRun run; /* SCAN_FINAL, except in the analysis's own copies of the kernel */
    ScanFault fault;
    Reason cause;
    bool counts;           /* all accumulators are integer sums, and each contribution is 0 or 1 */
    bool loads_more_early; /* the first call may load what the final one does not */
} ScanAnalysis;

#endif
