#pragma kgen kernel scan(+: sum) final(is_final) instance(exclusive_i32: unsigned)                 \
                             instance(exclusive_f32: float)
template <class T> void exclusive(long i, bool is_final, const T *x, T *out, T *sum)
{
    if (is_final)
        out[i] = *sum;
    *sum += x[i];
}

#pragma kgen kernel scan(+: count) final(is_final)
void keep_positive(long i, bool is_final, const float *x, float *out, long *count)
{
    if (x[i] > 0 && is_final)
        out[*count] = x[i];
    *count += x[i] > 0;
}
