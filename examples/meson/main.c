/* Prints pi. */
#include "arc.kgen.h"

#include <stdio.h>

int main(void)
{
    const int strips = 1000000;
    double pi = 0;
    if (integrate_launch(NULL, kgen_upto(strips), 1.0 / strips, &pi) != KGEN_OK) {
        fprintf(stderr, "pi: %s\n", kgen_last_error());
        return 1;
    }
    printf("pi is %.9f\n", pi);
    return 0;
}
