/* One kernel and its wrappers, as the data that templates read. */
#ifndef KGEN_KERNEL_DATA_H
#define KGEN_KERNEL_DATA_H

#include "plan/plan.h"
#include "support/template.h"

json_t *kernel_data(const Plan *plan);
/* Only what call.tmpl and callback_parameters.tmpl read. */
json_t *call_data(const Kernel *kernel);
/* An index's limit as a constant of C++. */
const char *limit_text(int64_t limit);

#endif
