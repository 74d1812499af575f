// _Complex in C++: in a template, a __global__ function, shared memory and host code. NOLINTFILE
#include <complex.h>

#include "check.h"

#include "generic.kgen.h"
#include "templates.kgen.h"

#pragma kgen kernel instance(scale_z: double _Complex) instance(scale_c: _Complex float)
template <class T> void scale(int i, T factor, T *z)
{
    z[i] *= factor;
}

#pragma kgen team block(4)
__global__ void rotate(double _Complex *z)
{
    __shared__ double _Complex all[4];
    all[threadIdx.x] = z[threadIdx.x];
    __syncthreads();
    z[threadIdx.x] = all[(threadIdx.x + 1) % 4] * I;
}

int main()
{
    double _Complex z[4] = {1, -4, 3 * I, 4};
    double _Complex *device;
    REQUIRE_OK(kgen_malloc(&device, sizeof z));
    CHECK_OK(kgen_copy(nullptr, device, z, sizeof z));
    CHECK_OK(generic_launch(nullptr, kgen_span(1, 2), device));
    CHECK_OK(scale_launch(nullptr, kgen_upto(4), CMPLX(1, 1), device));
    CHECK_OK(rotate_launch(nullptr, kgen_blocks(1, 1, 1), device));
    CHECK_OK(kgen_copy(nullptr, z, device, sizeof z));
    CHECK_OK(kgen_sync(nullptr));
    CHECK_NEAR(cabs(z[0] - (35 + 4 * I) * (1 + I) * I), 0, 1e-12);
    CHECK(z[1] == -3 - 3 * I);
    CHECK(std::complex<double>(creal(z[3]), cimag(z[3])) == std::complex<double>(-1, 1));
    CHECK_NEAR(cabsl(csqrtl(z[2] * 2.0L * z[2])), 8, 1e-12);
    CHECK_OK(kgen_free(device));
    return check_finish();
}
