#pragma kgen kernel index(a, b, c, d, e, f, g) // error: one to six
void seven(int a, int b, int c, int d, int e, int f, int g, int *y)
{
    y[a + b + c + d + e + f + g] = 0;
}
