#include "windows.h"

/* In the buffer, the second load may lie between two rows of the first. */
#pragma kgen kernel index(j, i) items(2)
void close_rows(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, uint8_t *a)
{
    a[j * n + i] = b[j * n + i] + 3 * c[j * 16 + i] + 5 * c[j * 16 + i + m];
}

#pragma kgen kernel index(j, i) items(2)
void close_broadcasts(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, uint8_t *a)
{
    a[j * n + i] = b[j * n + i] + 3 * c[2 * j] + 5 * c[2 * j + m];
}

#pragma kgen kernel index(j, i)
void assign_base(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, Derived *a)
{
    static_cast<Base &>(a[j * n + i]) = {b[m], c[m]};
}

#pragma kgen kernel index(j, i)
void assign_empty_base(int j, int i, int n, int, const uint8_t *, const uint8_t *, Small *a)
{
    static_cast<Empty &>(a[j * n + i]) = Empty();
}

#pragma kgen kernel index(j, i)
void assign_whole(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, Base *a)
{
    a[j * n + i] = {b[m], c[m]};
}

#pragma kgen kernel index(j, i)
void choose_array(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, uint8_t *a)
{
    const int at = j * n + i;
    uint8_t spare = 0;
    const uint8_t *larger = b[at] < c[at] ? &c[at] : &b[at];
    a[at] = 1;
    *(*larger > m ? &a[at] : &spare) += *larger;
}

#pragma kgen kernel index(j, i)
void choose_output(int j, int i, int n, int m, const uint8_t *, const uint8_t *c, uint8_t *a)
{
    uint8_t spare = 0;
    *(c[j * n + i] > m ? &a[j * n + i] : &spare) = 1;
}

/* These two do not divide when m is 0. */
#pragma kgen kernel index(j, i)
void divide_in_tile(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, uint32_t *a)
{
    a[i * n + j] = c[j * n + i] + (m ? b[j / m] : 0);
}

#pragma kgen kernel index(j, i)
void divide_in_edge(int j, int i, int n, int m, const uint8_t *b, const uint8_t *c, uint8_t *a)
{
    if (*b && i >= n - n % m)
        return;
    a[j * n + i] = c[j * n + i];
}
