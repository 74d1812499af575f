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
    const char *descriptor;  /* the fields of its kgen_python_parameter; NULL for a place */
} PythonParameter;

typedef LIST(PythonParameter) PythonParameters;

/* In the launcher's order, after the stream. */
PythonParameters python_parameters(const Kernel *kernel);
/* Of a symbol's NAME_upload, or with `is_written` of its NAME_download. */
PythonParameter python_symbol_parameter(const DeviceSymbol *symbol, bool is_written);

#endif
