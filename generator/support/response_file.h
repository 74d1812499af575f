/* @FILE arguments, as gcc reads them. */
#ifndef KGEN_RESPONSE_FILE_H
#define KGEN_RESPONSE_FILE_H

#include "support/arena.h"

#include <stdbool.h>

/* Splits at white space; quotes and backslashes protect it. False if a quote is left open. */
bool split_arguments(const char *text, Strings *arguments);
/* Appends `given` to `expanded`, each @FILE replaced by its words. Reports what fails. */
bool expand_response_files(Strings given, Strings *expanded);

#endif
