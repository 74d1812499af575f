/* Runs saxpy on a million elements and checks each. The same object links with any backend. */
#include "saxpy.kgen.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 1000000 };

static void require(kgen_status status)
{
    if (status != KGEN_OK) {
        fprintf(stderr, "saxpy: %s\n", kgen_last_error());
        exit(EXIT_FAILURE);
    }
}

static float *upload(const float *values)
{
    void *copy = NULL;
    require(kgen_malloc(&copy, N * sizeof *values));
    require(kgen_copy(NULL, copy, values, N * sizeof *values));
    return copy;
}

int main(void)
{
    static float x[N], y[N];
    for (int i = 0; i < N; i++) {
        x[i] = (float)i;
        y[i] = 1;
    }
    float *device_x = upload(x), *device_y = upload(y);

    require(saxpy_launch(NULL, kgen_upto(N), 2.0f, device_x, device_y));

    require(kgen_copy(NULL, y, device_y, sizeof y));
    require(kgen_free(device_x));
    require(kgen_free(device_y));

    int right = 0;
    for (int i = 0; i < N; i++)
        right += y[i] == 2 * x[i] + 1;
    kgen_device_info device;
    require(kgen_device_query(&device));
    printf("saxpy: %d of %d results are right on %s (%s)\n", right, N, device.name, device.backend);
    return right == N ? EXIT_SUCCESS : EXIT_FAILURE;
}
