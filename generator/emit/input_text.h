/* INPUT's text as the generated source holds it: with the edits that earlier passes have asked for,
 * such as a __device__ before a function. An edit that adds lines ends by setting the line number
 * again, so the compiler's messages still point into INPUT. */
#ifndef KGEN_INPUT_TEXT_H
#define KGEN_INPUT_TEXT_H

#include "model.h"

/* All of INPUT. `insertions` are in order, and go in with the module's own edits. `input` is
 * INPUT's path, escaped for a string literal. */
const char *edited_input(const Module *module, Edits insertions, const char *input);
/* A part of INPUT. With `has_ends`, it includes the insertions at its two ends. */
const char *edited_text(const Module *module, TextRange range, bool has_ends, const char *input);
unsigned line_at(const Module *module, size_t offset);

#endif
