/* Prints 2 * FACTOR + SHIFT, so that the test sees which kernels were linked in. */
#include "scale.kgen.h"
#include "sub/shift.kgen.h"

#include <stdio.h>

int main(void)
{
    void *memory = NULL;
    if (kgen_malloc_host(&memory, sizeof(int)) != KGEN_OK)
        return 1;
    int *x = memory;
    *x = 2;
    if (scale_launch(NULL, kgen_upto(1), x) || shift_launch(NULL, kgen_upto(1), x) ||
        kgen_sync(NULL))
        return 1;
    printf("%d\n", *x);
    return kgen_free_host(memory) != KGEN_OK;
}
