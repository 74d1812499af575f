/* NOLINTFILE */
#define evaluate evaluate_in_c
#define on_host on_host_in_c
#include "c_macros.c"
#undef evaluate
#undef on_host

#include "c_macros.kgen.h"

#include "c_driver.h"
