/* How libclang is called: its flags, and the headers that exist only in memory. */
#ifndef KGEN_INVOCATION_H
#define KGEN_INVOCATION_H

#include "parse/unit.h"

/* The folder of the backend's toolkit, or NULL if it has none or none is installed. */
const char *toolkit_folder(const Backend *backend);
/* Whether an #include of this name needs a vendor's toolkit. */
bool is_toolkit_header(const char *name);
enum CXErrorCode invoke_libclang(const Unit *unit, Text input, CXTranslationUnit *tu);

#endif
