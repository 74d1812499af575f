/* The macros that flags define, and which of them are the user's own. */
#ifndef KGEN_FLAGS_MACROS_H
#define KGEN_FLAGS_MACROS_H

#include "support/text.h"

/* "F" of "F(x)=x", which is what follows -D or -U. */
const char *macro_name_of(const char *definition);
/* Whether the macro is a setting for the system's, a vendor's or kgen's headers, such as NDEBUG.
 * Those headers are kept from seeing any other macro of the user's. */
bool is_header_setting(const char *name);

#endif
