/* Calls libclang's parser. It chooses the flags, and supplies the files that exist only in memory:
 * the prelude, kgen's own headers, and the changed copies of the user's. */
#ifndef KGEN_INVOCATION_H
#define KGEN_INVOCATION_H

#include "clang/unit.h"

/* Whether an #include of this name needs a vendor's toolkit. */
bool is_toolkit_header(const char *name);
enum CXErrorCode invoke_libclang(const Unit *unit, Text input, CXTranslationUnit *tu);

#endif
