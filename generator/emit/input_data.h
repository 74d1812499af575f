/* Cuts INPUT's text at its edits. templates/input.tmpl holds what each edit puts in. */
#ifndef KGEN_INPUT_DATA_H
#define KGEN_INPUT_DATA_H

#include "model.h"
#include "support/template.h"

void add_input_segments(json_t *data, const Module *module);

#endif
