/* Counts skewed random bytes on a grid that fills the device, and on a small, odd one. */
#include "histogram.kgen.h"

#include "../common/example.h"

enum { N = 200003, BINS = 256 };

static unsigned expected[BINS];

static long count_right(kgen_grid grid, const unsigned char *device_bytes)
{
    unsigned counts[BINS] = {0};
    unsigned *device_counts = upload(counts, sizeof counts);
    require(histogram_launch(NULL, grid, N, device_bytes, device_counts));
    require(kgen_copy(NULL, counts, device_counts, sizeof counts));
    require(kgen_free(device_counts));

    long right = 0;
    for (int bin = 0; bin < BINS; bin++)
        right += counts[bin] == expected[bin];
    return right;
}

int main(void)
{
    static unsigned char bytes[N];
    for (int at = 0; at < N; at++) {
        const unsigned bits = next_random();
        bytes[at] = (unsigned char)(bits & bits >> 8);
        expected[bytes[at]]++;
    }
    unsigned char *device_bytes = upload(bytes, sizeof bytes);

    kgen_device_info device;
    require(kgen_device_query(&device));
    long right = count_right(kgen_blocks(4 * device.multiprocessors, 1, 1), device_bytes);
    right += count_right(kgen_threads(kgen_blocks(3, 1, 1), 77, 1, 1), device_bytes);

    require(kgen_free(device_bytes));
    return conclude("histogram", right, 2 * BINS);
}
