#pragma kgen kernel reduce(+ : sum) instance(dot_f32 : float) instance(dot_f64 : double)
template <class T> void dot(int i, const T *x, const T *y, T *sum)
{
    *sum += x[i] * y[i];
}
