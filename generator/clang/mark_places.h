/* Where in INPUT's text a function's mark can stand. */
#ifndef KGEN_MARK_PLACES_H
#define KGEN_MARK_PLACES_H

#include "clang/unit.h"

/* The token that a mark goes before; NULL if that is in a header's macro. */
const Token *place_for_mark(const Unit *unit, CXCursor function);

#endif
