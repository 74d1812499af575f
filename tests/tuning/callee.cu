/* Left to itself, it takes more registers than its caller's bounds allow. */
__device__ double far_away(const double *values, int rounds)
{
    double own[50];
    double sum = 0;
    for (int n = 0; n < 50; n++)
        own[n] = values[n];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int n = 0; n < 50; n++)
            own[n] *= own[(n + 1) % 50];
    }
    for (const double value : own)
        sum += value;
    return sum;
}
