// cuRAND's device interface in a guarded kernel. NOLINTFILE
#include <curand_kernel.h>

#include "buffer.hpp"
#include "random.kgen.h"

#pragma kgen kernel reduce(+: sum)
void draw(int i, curandState *states, double *sum)
{
    curand_init(1234, i, 0, &states[i]);
    *sum += curand_uniform(&states[i]);
}

int main()
{
    const int count = 4096;
    const Buffer<curandState> states(count);
    double sum = 0;
    CHECK_OK(draw_launch(nullptr, kgen_upto(count), states, &sum));
    CHECK_NEAR(sum / count, 0.5, 0.05);
    return check_finish();
}
