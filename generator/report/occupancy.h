/* Occupancy: how many blocks of a wrapper fit on one multiprocessor, and which resource sets that
 * limit. */
#ifndef KGEN_OCCUPANCY_H
#define KGEN_OCCUPANCY_H

#include "report/compiler_log.h"

#include <kgen/architectures.h>

typedef struct {
    int blocks;     /* resident on one multiprocessor */
    double share;   /* of the threads that it can hold */
    Strings limits; /* each resource that has no room for another block */
} Occupancy;

/* For blocks of `threads`. The usage's shared bytes must include the dynamic ones. */
Occupancy occupancy_of(kgen_architecture on, int threads, const Usage *usage);
/* The most registers that a thread may have under __launch_bounds__(threads, second_bound). */
int register_cap(kgen_architecture on, int threads, int second_bound);
/* The registers that count against that cap. */
int vector_registers(kgen_architecture on, const Usage *usage);

#endif
