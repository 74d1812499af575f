/* Refuses a kernel that uses a type which its backend's compiler would get wrong. */
#ifndef KGEN_CHECK_TYPE_FAULTS_H
#define KGEN_CHECK_TYPE_FAULTS_H

#include "backends.h"
#include "model.h"

void check_types(const Kernel *kernel, const Backend *backend);

#endif
