/* The model and the plans as the data that templates read. templates/README.md lists it. */
#ifndef KGEN_VIEW_H
#define KGEN_VIEW_H

#include "emit/template.h"
#include "plan/plan.h"

json_t *view_of_module(const Module *module, Plans plans, const Options *options);
/* input_view.c: INPUT's text, cut at its edits. */
void add_input_segments(json_t *data, const Module *module);

#endif
