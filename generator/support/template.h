/* The template engine. It fills a text's tags from JSON data: "Hello, ${name}" and
 * {"name": "x"} give "Hello, x". templates/README.md describes the tags. */
#ifndef KGEN_TEMPLATE_H
#define KGEN_TEMPLATE_H

#include "support/text.h"

#include <jansson.h>

/* Renders templates/NAME.tmpl. A mistake in a template is kgen's own, and ends the program. */
const char *render(const char *name, const json_t *data);
/* The same without the last line end, for text that goes inside a line. */
const char *render_inline(const char *name, const json_t *data);
/* NULL, with `fault` set, if the text is no well-formed template or names what `data` lacks. */
const char *render_text(const char *text, const json_t *data, const char **fault);

/* Building the data. It lives in the arena, and its strings are bytes in any encoding. */

json_t *new_data(void);
/* NULL counts as absent. */
void set_text(json_t *data, const char *key, const char *text);
void set_number(json_t *data, const char *key, long long number);
void set_flag(json_t *data, const char *key, bool flag);
void set_strings(json_t *data, const char *key, Strings strings);
/* Appends to the list under `key`, and returns `item`. */
json_t *add_item(json_t *data, const char *key, json_t *item);
/* Puts a new, empty object under `key`, for ${with key}, and returns it. */
json_t *add_object(json_t *data, const char *key);

#endif
