/* Errors, named warnings and their notes.
 *
 * Messages are held until diagnostics_flush, so that a trial parse can take its own back and a
 * run reports each fault once, in the order of the file. */
#ifndef KGEN_DIAGNOSTICS_H
#define KGEN_DIAGNOSTICS_H

#include "support/text.h"

typedef struct {
    const char *file; /* NULL: the message is about the run as a whole */
    unsigned line;    /* 0: about the file as a whole */
    unsigned column;  /* in bytes, from 1; 0 if unknown */
} Location;

#define NOWHERE ((Location){0})

typedef enum {
    WARNING_C_MEANING,
    WARNING_EMPTY_INPUT,
    WARNING_GUARDED_WARP,
    WARNING_HOST_API,
    WARNING_IGNORED_CLAUSE,
    WARNING_MAXRREGCOUNT,
    WARNING_RACE,
    WARNING_SPILL,
    WARNING_TUNING,
    WARNING_UNSEEN_CALLEE,
    WARNING_COUNT
} Warning;

void error_at(Location where, const char *pattern, ...) PRINTF_LIKE(2);
void warn_at(Warning warning, Location where, const char *pattern, ...) PRINTF_LIKE(3);
/* Belongs to the latest error or warning, and is silent if that is. */
void note_at(Location where, const char *pattern, ...) PRINTF_LIKE(2);

/* Applies what follows -W in an option. False if it names no warning. */
bool warnings_configure(const char *option);
void warnings_silence(void);
/* Whether -Werror=NAME is in force. */
bool warning_is_named_error(Warning warning);
Strings warning_names(void);

/* A position in the list of messages, for the next two functions. 0 is the start. */
size_t diagnostics_mark(void);
bool has_errors_since(size_t mark);
void diagnostics_discard_since(size_t mark);
/* Prints and forgets all that is held. True if there was no error. */
bool diagnostics_flush(void);

#endif
