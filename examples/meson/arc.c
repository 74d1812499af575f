/* The midpoint rule for the integral of 4 / (1 + x^2) over [0, 1]. */
#pragma kgen kernel reduce(+ : area)
void integrate(int strip, double width, double *area)
{
    const double x = (strip + 0.5) * width;
    *area += width * 4 / (1 + x * x);
}
