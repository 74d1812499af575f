/* KGEN_TUNE=FILE: a program's own launches take turns among a kernel's candidates. */
#ifndef KGEN_CORE_TUNER_H
#define KGEN_CORE_TUNER_H

#include "timer.h"

#pragma GCC visibility push(hidden)

/* For a job whose stream is not capturing. If it is to be measured, gives it the shape of the
 * candidate whose turn it is, and adds the listener that wants its time. */
kgen_status kgen_tuner_take_turn(kgen_job *job, kgen_listeners *listeners);

#pragma GCC visibility pop

#endif
