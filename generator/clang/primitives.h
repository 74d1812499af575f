/* What kgen knows of the vendors' built-in functions, by name, and of their assembly. */
#ifndef KGEN_PRIMITIVES_H
#define KGEN_PRIMITIVES_H

#include "ir/ir.h"

/* Starts the names in <kgen/c_maths.h>. */
#define C_MATHS_PREFIX "kgen_c_"

/* 0 if the name says nothing. */
Effects effects_of_primitive(const char *name);
/* Of a vendor's function that has no body and is in no list. */
Effects effects_of_unlisted_primitive(const char *name);
Effects effects_of_assembly(const char *instructions);
bool is_thread_variable(const char *name);
/* From <math.h>, without an f or l at its end. */
bool is_double_maths(const char *name);
/* A C library function that hosts and devices both have. */
bool is_standard_function(const char *name);
/* Such as std::move, which clang has built in and never instantiates. */
bool returns_its_argument(const char *name);
/* In floating-point operations. */
double cost_of_primitive(const char *name);

#endif
