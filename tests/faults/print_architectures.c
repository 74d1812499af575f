/* Prints what kgen takes each named architecture to be, a line for each. */
#include <kgen/architectures.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    for (int n = 1; n < argc; n++) {
        const kgen_architecture on =
            *argv[n] == 's' ? kgen_nvidia_architecture((int)strtol(argv[n] + 3, NULL, 10))
                            : kgen_amd_architecture(argv[n]);
        printf("%s %d %d %d %d %d %d\n", argv[n], on.warp_size, kgen_second_bound(on, 32, 99, 0),
               kgen_second_bound(on, 128, 99, 0), on.warps_per_simd, on.registers,
               on.register_granule);
    }
    return 0;
}
