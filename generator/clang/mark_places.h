/* Finds the token before which a device mark can be inserted. That is after any template head,
 * linkage and attributes:
 *
 *     template <class T> [[nodiscard]] __device__ T f(T x)
 *
 * If a macro makes the declaration, the place may be in its #define or in one of its arguments. */
#ifndef KGEN_MARK_PLACES_H
#define KGEN_MARK_PLACES_H

#include "clang/header_copies.h"

/* The token of INPUT that a mark goes before; NULL if that is in a header's macro. */
const Token *place_for_mark(const Unit *unit, CXCursor function);
/* The same for a header's function or variable. It has no source if kgen cannot edit there. */
TokenPlace place_in_header(Unit *unit, CXCursor declaration);

#endif
