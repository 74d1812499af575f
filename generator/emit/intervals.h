/* Polynomials as host code that finds their least and greatest values over a launch's range, with
 * the interval arithmetic of <kgen/intervals.h>. Each symbol becomes a variable, so 4*i gives
 *
 *     const kgen_interval kgen_v1 = kgen_indices[0];
 *
 * and the expression kgen_interval_product(kgen_interval_of(4), kgen_v1). */
#ifndef KGEN_EMIT_INTERVALS_H
#define KGEN_EMIT_INTERVALS_H

#include "model.h"
#include "support/map.h"
#include "support/template.h"

typedef struct {
    const Kernel *kernel;
    json_t *data;      /* gets the variables, for descriptor/intervals.tmpl */
    Map *sums;         /* the variables that hold sums, by their definitions */
    bool *is_declared; /* by the symbol's number */
} IntervalWriter;

IntervalWriter new_interval_writer(const Kernel *kernel, json_t *data);
/* The expression for a value. It declares the variables that this needs. */
const char *interval_of(const IntervalWriter *writer, Polynomial value);

/* A parameter's position among a launch's arguments. */
int argument_number(const Kernel *kernel, int parameter);

#endif
