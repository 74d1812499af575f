/* Files of arguments: gcc's @FILE and nvcc's --options-file. Each function adds the paths that it
 * reads to `files`, for the depfile, and reports what fails. */
#ifndef KGEN_RESPONSE_FILE_H
#define KGEN_RESPONSE_FILE_H

#include "support/text.h"

/* Splits at white space; quotes and backslashes protect it. False if a quote is left open. */
bool split_arguments(const char *text, Strings *arguments);
bool read_flag_file(const char *path, Text *text, Strings *files);
/* Appends `given` to `expanded`, each file replaced by its words. */
bool expand_response_files(Strings given, Strings *expanded, Strings *files);

#endif
