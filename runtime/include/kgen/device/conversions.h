/* Conversions between numbers that give the same results as NVIDIA's hardware, for AMD and the cpu
 * backend. The includer must have defined __host__ and __device__. */
#ifndef KGEN_DEVICE_CONVERSIONS_H
#define KGEN_DEVICE_CONVERSIONS_H

namespace kgen::device
{

template <class To, class From> __host__ __device__ inline To same_bits(From from)
{
    To to;
    __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

/* A device's conversions saturate, where C's are undefined. A NaN gives 0, or only the highest bit
 * if either type has 64 bits. */
template <class Integer, class Real> __host__ __device__ inline Integer saturate(Real whole)
{
    constexpr int is_signed = Integer(-1) < Integer(1);
    constexpr Integer most = Integer(~0ULL >> (64 - 8 * sizeof(Integer) + is_signed));
    constexpr Integer least = Integer(~most);
    if (__builtin_isnan(whole))
        return sizeof(Real) == 8 || sizeof(Integer) == 8
                   ? Integer(least | (most / 2 + 1) * !is_signed)
                   : 0;
    return whole >= Real(most) ? most : whole <= Real(least) ? least : Integer(whole);
}

} // namespace kgen::device

#endif
