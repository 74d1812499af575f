/* A loop under `#pragma kgen for`. clang/in_place moves ("outlines") its body into a kernel's
 * function, and puts a launch in its place. This records how the variables from outside the loop
 * get into that function, and what check/loops.c must check of them. */
#ifndef KGEN_IR_OUTLINED_LOOP_H
#define KGEN_IR_OUTLINED_LOOP_H

#include "ir/accesses.h"

#include <kgen/abi.h>

/* How a variable from outside the loop gets into its kernel. */
typedef enum {
    PASSED_BY_VALUE,
    PASSED_POINTER, /* or an array, by its address */
    PASSED_RESULT,  /* a variable that the loop reduces into */
    PASSED_NOT      /* it is private: each iteration has its own */
} Passing;

typedef struct {
    const char *name;
    const char *spelling; /* in the kernel, where C++ may have taken the name */
    Location where;       /* of its declaration */
    Passing passing;
    int64_t size;       /* or that of what it points to; 0 if it is not known */
    bool is_exposed;    /* a pointer may lead to it */
    bool may_change;    /* the body may assign it, so it must prove to be private */
    bool gives_address; /* the body takes its address, so a copy must prove to be enough */
    bool may_store;     /* of a pointer: into the object that it points to */
    bool leads_to_records;
    bool is_scalar;
    Reason shared; /* why it cannot be private, such as "it is read after the loop" */

    /* Set by analyse/private_variables.c under `may_change` or `gives_address`. Line 0: none. */
    Location store, early_load; /* a store; a load that may come before the iteration assigns it */
    Location address_use;       /* a use of its address that would behave differently for a copy */
} OuterVariable;

/* Memory that a launch reads once, but that the serial loop would read in each iteration. */
typedef struct {
    const char *text;
    int64_t size;
    bool is_kept_member; /* of a struct, and no code that the body reaches changes that member */
} Watched;

typedef struct {
    const char *name;
    Location where;                /* of the pragma */
    LIST(kgen_loop_level) levels;  /* the outermost first */
    LIST(OuterVariable) variables; /* those that are passed are in the order of the parameters */
    LIST(Watched) watched;
    bool has_stream, has_status;
} OutlinedLoop;

#endif
