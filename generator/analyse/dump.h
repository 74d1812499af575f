/* --dump-ir: the IR of every function that a kernel reaches, and what the analyses found. */
#ifndef KGEN_DUMP_H
#define KGEN_DUMP_H

#include "model.h"

const char *dump_module(const Module *module);
/* The part that must be the same on every architecture. */
const char *dump_accesses(const Accesses *accesses);

#endif
