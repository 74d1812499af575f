/* The output of --python: a module, and the entry points that it calls in the generated source. */
#ifndef KGEN_EMIT_PYTHON_H
#define KGEN_EMIT_PYTHON_H

#include "model.h"
#include "options.h"

typedef struct {
    const char *module;
    const char *entries; /* C++, for the end of the generated source */
} PythonTexts;

PythonTexts render_python(const Module *module, const Options *options);

#endif
