/* Launches a kernel from a library that holds nothing else. */
#include "steps.kgen.h"

#include <stdio.h>

int main(void)
{
    int most = 0;
    if (count_steps_launch(NULL, kgen_span(1, 10000), &most) != KGEN_OK) {
        fprintf(stderr, "collatz: %s\n", kgen_last_error());
        return 1;
    }
    printf("below 10000, the longest sequence takes %d steps\n", most);
    return 0;
}
