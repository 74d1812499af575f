/* --report: what the vendor's compiler made of each wrapper, on each architecture. */
#ifndef KGEN_REPORT_H
#define KGEN_REPORT_H

#include "plan/plan.h"
#include "report/occupancy.h"

typedef struct {
    const Kernel *kernel;
    const Variant *variant;
    const char *wrapper, *architecture;
    int second_bound;
    bool is_known; /* to the table of architectures; if not, the last two are absent */
    Usage usage;   /* with its callees' spills, and the pragma's dynamic shared memory */
    int register_cap;
    Occupancy occupancy;
} ReportRow;

typedef LIST(ReportRow) Report;

/* Runs the compiler, and warns of spills and of a register limit that the bounds override. */
Report make_report(const Module *module, Plans plans, const Options *options);

#endif
