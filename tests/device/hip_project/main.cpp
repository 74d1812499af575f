/* The host's side of scale.cu. It launches only if it has an argument, so it runs with no card. */
#include "scale.kgen.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#if __has_include(<cuda_runtime.h>)
#error "a host file would take this machine for NVIDIA's"
#endif

int main(int argc, char **)
{
    const __nv_bfloat16 factor = __float2bfloat16(259);
    if (argc > 1)
        return scale_launch(nullptr, kgen_threads(kgen_blocks(1, 1, 1), 64, 1, 1), factor, nullptr);
    return __bfloat162float(factor) != 260 || __half_as_ushort(__float2half(1)) != 0x3c00;
}
