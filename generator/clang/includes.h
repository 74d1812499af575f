/* Follows INPUT's #include directives.
 *
 * It lists the headers for the depfile. It also works out how the generated source and header,
 * which may be in another folder, must name each one: `#include "grid.h"` may become `#include
 * "../src/grid.h"`. */
#ifndef KGEN_INCLUDES_H
#define KGEN_INCLUDES_H

#include "model.h"
#include "clang/unit.h"

bool includes_own_header(const Unit *unit);
bool includes_toolkit(const Unit *unit);
/* The system and toolkit headers that the user's files name. */
Strings system_includes(const Unit *unit);
/* Whether INPUT has .hip in its name, or includes one of HIP's headers, even through a library. */
bool is_written_for_hip(const Unit *unit);
/* The texts of INPUT, of the user's headers and of the flags, for quick searches. */
Strings users_texts(const Unit *unit);
bool any_contains(Strings texts, const char *word);

/* How the generated header includes `file`, with quotes or brackets; NULL if it cannot. */
const char *include_from_header(const Unit *unit, CXFile file);
/* The offset in INPUT at which `file` has just been read. */
size_t offset_after_include(const Unit *unit, CXFile file);
/* Adds the dependencies, and the edits that make INPUT's own includes work from anywhere. */
void follow_includes(const Unit *unit, Module *module);
/* Whether an #include of that name means the header that kgen generates. */
bool is_own_header(const Unit *unit, const char *name);

#endif
