/* Turns a crash or an endless parse inside libclang into a message and exit status 1.
 *
 * libclang's own recovery prints its internals and misses stack overflows. Nothing is written
 * until parsing is over, so leaving at once loses nothing. */
#ifndef KGEN_WATCHDOG_H
#define KGEN_WATCHDOG_H

void start_watchdog(const char *input);
void stop_watchdog(void);

#endif
