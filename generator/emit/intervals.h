/* Polynomials as host code that finds their values over a launch's range. Each symbol becomes a
 * variable, and each polynomial an expression, of <kgen/intervals.h>. */
#ifndef KGEN_EMIT_INTERVALS_H
#define KGEN_EMIT_INTERVALS_H

#include "model.h"
#include "support/map.h"
#include "support/template.h"

typedef struct {
    const Kernel *kernel;
    json_t *data;      /* gets the variables, for intervals.tmpl */
    Map *sums;         /* the names of those that are no symbols, by their definitions */
    bool *is_declared; /* by the symbol's number */
} IntervalWriter;

IntervalWriter new_interval_writer(const Kernel *kernel, json_t *data);
const char *interval_of(const IntervalWriter *writer, Polynomial value);

/* Of a parameter, among a launch's arguments. */
int argument_number(const Kernel *kernel, int parameter);

#endif
