/* Checks each load and store of an emulated wrapper against a trial's permissions. */
#ifndef WATCH_H
#define WATCH_H

#include "trial.h"

/* `block` holds the trial's memory. */
void start_watching(const Trial &trial, const void *block);

/* Returns an access that was not permitted, such as "loads bytes [8, 23]", or an empty string. */
std::string stop_watching();

#endif
