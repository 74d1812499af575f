/* A loop under `#pragma kgen for`, whose body has become the function of a kernel. */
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
    bool may_change;    /* so it must be checked to be private */
    bool gives_address; /* so it must be checked that a copy will do */
    bool may_store;     /* of a pointer: into the object that it points to */
    bool leads_to_records;
    bool is_scalar;
    Reason shared; /* why it cannot be private, such as "it is read after the loop" */

    /* Found by analyse/private_variables.c, if one of those two holds; line 0 if there is none */
    Location store, early_load; /* the second may come before the iteration has assigned it */
    Location address_use;       /* that could tell it from a copy */
} OuterVariable;

/* Memory that a launch reads once, and that the serial loop would read again. */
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
