/* See picture.h. */
#include "picture.h"

#include <math.h>
#include <stdio.h>

bool write_picture(const char *path, const double *values, int n)
{
    double hottest = 0;
    for (int at = 0; at < n * n; at++)
        hottest = fmax(hottest, values[at]);

    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6\n%d %d\n255\n", n, n);
    for (int at = 0; at < n * n; at++)
        for (int channel = 0; channel < 3; channel++)
            fputc((int)(255 * fmin(1, fmax(0, 3 * values[at] / hottest - channel))), file);
    const bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}
