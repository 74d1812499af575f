/* Checks each load and store of an emulated wrapper against a trial's rights. */
#ifndef WATCH_H
#define WATCH_H

#include "trial.h"

/* `block` holds the trial's memory. */
void start_watching(const Trial &trial, const void *block);

/* Returns an access that had no right, such as "loads bytes [8, 23]"; empty if there was none. */
std::string stop_watching();

#endif
