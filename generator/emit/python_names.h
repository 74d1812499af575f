/* C names and the user's text, as they can stand in a Python module. */
#ifndef KGEN_PYTHON_NAMES_H
#define KGEN_PYTHON_NAMES_H

#include "support/map.h"
#include "support/text.h"

/* Keeps a C name from being given to another that must change. Call it for all before a claim. */
void reserve_python_name(Map *scope, const char *name);
/* These add the name to a scope. It gets underscores at its end until it is free there, is no
 * keyword, and hides nothing that the module uses: `lambda` becomes `lambda_`. */
const char *claim_python_function(Map *scope, const char *name);
const char *claim_python_parameter(Map *scope, const char *name);

/* The inside of a string literal, or with `is_bytes` of a bytes literal. */
const char *python_escaped(const char *text, bool is_bytes);

#endif
