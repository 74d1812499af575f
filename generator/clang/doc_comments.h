/* Finds the comment that describes a marked function. libclang attaches a comment to a declaration
 * only if it is in Doxygen's style and no directive lies between them, as a pragma does. */
#ifndef KGEN_DOC_COMMENTS_H
#define KGEN_DOC_COMMENTS_H

#include "clang/pragmas.h"

/* The lines of the comments right before the pragma and right after it, without their comment
 * marks. With none there, those of a Doxygen comment on another declaration. */
Strings doc_comment_of(const Unit *unit, const PragmaSite *site);

#endif
