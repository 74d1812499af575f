/* How a Python function takes each argument of a launcher. */
#ifndef KGEN_PYTHON_PARAMETERS_H
#define KGEN_PYTHON_PARAMETERS_H

#include "model.h"

typedef enum {
    PYTHON_PLACE, /* a range, or a team's grid */
    PYTHON_VALUE,
    PYTHON_ARRAY,
    PYTHON_RESULT /* one number, which is returned unless an array is passed for it */
} PythonKind;

typedef struct {
    PythonKind kind;
    const char *name;
    const char *hint;        /* its type hint; for a result, that of the returned number */
    const char *description; /* for the docstring */
    const char *converter;   /* an expression that makes its object of runtime/python/support.py */
} PythonParameter;

typedef LIST(PythonParameter) PythonParameters;

/* In the launcher's order, after the stream. */
PythonParameters python_parameters(const Kernel *kernel);
/* What NAME_upload takes, or with `is_written` what NAME_download fills. */
PythonParameter python_symbol_parameter(const DeviceSymbol *symbol, bool is_written);

#endif
