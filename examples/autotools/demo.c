/* Uses the library. */
#include "norm.h"

#include <stdio.h>

int main(void)
{
    const double x[] = {3, 4, 12};
    double length = 0;
    const char *error = norm(x, sizeof x / sizeof *x, &length);
    if (error)
        fprintf(stderr, "demo: %s\n", error);
    else
        printf("the length of (3, 4, 12) is %g\n", length);
    return error != NULL;
}
