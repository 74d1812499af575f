/* Register-heavy and in place: 40 coupled oscillators a cell, advanced a few steps. */
enum { OSCILLATORS = 40, STEPS = 12 };

#pragma kgen kernel
__device__ void oscillate(int cell, int cells, double *state)
{
    double own[OSCILLATORS];
#pragma unroll
    for (int n = 0; n < OSCILLATORS; n++)
        own[n] = state[long(n) * cells + cell];
    for (int step = 0; step < STEPS; step++) {
#pragma unroll
        for (int n = 0; n < OSCILLATORS; n++)
            own[n] = fma(5e-5 * own[(n + 7) % OSCILLATORS], own[(n + 1) % OSCILLATORS], own[n]);
    }
#pragma unroll
    for (int n = 0; n < OSCILLATORS; n++)
        state[long(n) * cells + cell] = own[n];
}
