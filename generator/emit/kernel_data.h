/* One kernel, as the data that templates read: its names, its parameters in the lists that the
 * templates need, the tables of its descriptor, and its variants. */
#ifndef KGEN_KERNEL_DATA_H
#define KGEN_KERNEL_DATA_H

#include "plan/plan.h"
#include "support/template.h"

json_t *kernel_data(const Plan *plan);
/* Only the parameters: `launched`, `indices`, `totals` and the other lists. */
json_t *call_data(const Kernel *kernel);
/* An index's limit as a constant of C++. */
const char *limit_text(int64_t limit);

#endif
