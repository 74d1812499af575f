/* Passes a global that the body names with its scope, as `config::dt`. No parameter can have such a
 * name, so the kernel's copy of the body gets another. */
#ifndef KGEN_IN_PLACE_QUALIFIED_H
#define KGEN_IN_PLACE_QUALIFIED_H

#include "clang/in_place/nests.h"

/* False inside a macro: there the name stays, and is refused as a host global. */
bool can_respell(const HostFunction *function, const Node *name);
void name_qualified(const HostFunction *function, const Nest *nest, Capture *capture,
                    const Node *name);
/* Whether this mention gets its parameter's name, since that is not the variable's own. */
bool is_respelled(const HostFunction *function, const Capture *capture, const Node *name);
void respell(const HostFunction *function, const Capture *capture, const Node *name);

#endif
