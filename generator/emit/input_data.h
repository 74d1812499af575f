/* Cuts INPUT's text at its edits. templates/input.tmpl holds what each edit puts in. */
#ifndef KGEN_INPUT_DATA_H
#define KGEN_INPUT_DATA_H

#include "model.h"
#include "support/template.h"

/* `insertions` are in order, and go in with the module's own edits. */
void add_input_segments(json_t *data, const Module *module, Edits insertions);
/* A part of INPUT, with its edits. `has_ends` takes the insertions at its two ends too. `input` is
 * the path, escaped. */
const char *edited_text(const Module *module, TextRange range, bool has_ends, const char *input);
unsigned line_at(const Module *module, size_t offset);

#endif
