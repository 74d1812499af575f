#pragma kgen kernel index(i, j, k, l) // plan: write index\(l, k, j, i\)
void reversed(int i, int j, int k, int l, int n, float *y)
{
    y[((l * n + k) * n + j) * n + i] = 0;
}

#pragma kgen kernel index(i, j, k, l) // plan: write index\(j, k, i, l\)
void transposed(int i, int j, int k, int l, int n, const float *x, float *y)
{
    y[((i * n + j) * n + k) * n + l] = x[((l * n + k) * n + j) * n + i];
}

#pragma kgen kernel index(i, j, k, l)
void forgets_one(int i, int j, int k, int l, int n, float *y)
{
    y[(j * n + k) * n + l] += i; // warning: the calls for i and i
}
