/* Reads what a vendor's compiler prints about the functions that it compiles, such as
 *
 *     ptxas info    : Used 40 registers, 12000 bytes smem
 *
 * Lines that it does not know are skipped. */
#ifndef KGEN_COMPILER_LOG_H
#define KGEN_COMPILER_LOG_H

#include "support/text.h"

/* Bytes are per thread, except for shared memory. */
typedef struct {
    const char *name;
    bool is_kernel;
    int registers;
    int accumulator_registers, scalar_registers; /* AMD's accumulator and scalar registers */
    int spill_stores, spill_loads, stack_bytes;
    int shared_bytes, barriers;
} Usage;

typedef LIST(Usage) Usages;

/* Saturates, as the figures that are read do. */
int add_figures(int a, int b);
/* From ptxas -v, in the log's order. */
Usages read_ptxas_log(Text log);
/* From clang's -Rpass-analysis=kernel-resource-usage. A spilled register is one store and load. */
Usages read_amdgpu_log(Text log);

#endif
