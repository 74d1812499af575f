/* What kgen knows about primitives: the vendors' and the C library's functions, whose bodies it
 * does not read. Tables of names give each one's effects and cost. For example, __syncthreads is a
 * barrier, and atomicAdd is an ordered access. Other tables do the same for assembly
 * instructions. */
#ifndef KGEN_PRIMITIVES_H
#define KGEN_PRIMITIVES_H

#include "ir/ir.h"

/* The prefix of the functions in <kgen/c_maths.h>. */
#define C_MATHS_PREFIX "kgen_c_"

/* 0 if the name is in no table. */
Effects effects_of_primitive(const char *name);
/* For a vendor's function that has no body and is in no table. */
Effects effects_of_unlisted_primitive(const char *name);
Effects effects_of_assembly(const char *instructions);
bool is_thread_variable(const char *name);
/* Whether it is a function of <math.h> for doubles, with no suffix f or l. */
bool is_double_maths(const char *name);
/* A C library function that hosts and devices both have. */
bool is_standard_function(const char *name);
/* Such as std::move, which clang has built in and never instantiates. */
bool returns_its_argument(const char *name);
/* In floating-point operations. */
double cost_of_primitive(const char *name);

#endif
