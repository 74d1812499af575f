/* Kernels that race on some launches, and others that come close. races_main.c launches them. */
// Each expectation stays on the line that it is about.
// clang-format off
#include "races.h"

#pragma kgen symbol
float shared_total, *shared_array;

#pragma kgen kernel
void forgotten_reduce(int i, int p, float *a, float *b) { a[p] += b[i]; } // warning: -Wrace.*reduce\(\)

#pragma kgen kernel
void last_wins(int i, int p, float *a, float *b) { a[p] = 2 * b[i]; } // warning: of 'a'.*-Wrace

#pragma kgen kernel
void last_index(int i, int p, float *a, float *b) { a[p] = (float)i + *b; } // warning: -Wrace

#pragma kgen kernel
void into_global(int i, int p, float *a, float *b) { shared_total += a[i] + b[p]; } // warning: of 'shared_total'

#pragma kgen kernel
void prefix(int i, int p, float *a, float *b) { a[i + 1] = a[i] + b[i + p]; } // warning: i and i \+ 1.*second array

#pragma kgen kernel
void shift(int i, int p, float *a, float *b) { a[i] = a[i + p] + b[i]; } // quiet

#pragma kgen kernel
void guarded_prefix(int i, int p, float *a, float *b)
{
    if (i <= p)
        return;
    a[i] += a[i - 1] * b[i];
}

#pragma kgen kernel
void both_ways(int i, int p, float *a, float *b)
{
    if (b[i] > 0)
        a[p] += 1;
    else
        a[p] -= 1; // warning: -Wrace
}

#pragma kgen kernel
void under_data(int i, int p, float *a, float *b)
{
    if (b[i] < 0)
        a[p] += 1;
}

#pragma kgen kernel
void one_writer(int i, int p, float *a, float *b)
{
    if (i == p)
        *a += b[i];
}

#pragma kgen kernel
void smooth(int i, int p, float *a, float *b) { a[i] = b[i > 0 ? i - 1 : 0] + b[i < p ? i + 1 : p]; }

#pragma kgen kernel
void copy(int i, int p, float *a, float *b) { a[i] = b[i] + (float)p; }

#pragma kgen kernel
void interleaved(int i, int p, float *a, float *b) { a[2 * i] = b[2 * i + p]; }

#pragma kgen kernel
void halved(int i, int p, float *a, float *b) { a[i / p] += b[i]; }

#pragma kgen kernel
void wrapped(int i, int p, float *a, float *b) { a[i % p] += b[i]; }

#pragma kgen kernel
void masked(int i, int p, float *a, float *b) { a[(unsigned)i & (unsigned)p] += b[i]; }

#pragma kgen kernel
void reversed(int i, int p, float *a, float *b) { a[i] = b[p - i]; }

#pragma kgen kernel
void flag(int i, int p, float *a, float *b)
{
    *a = 1;
    a[1] = (float)p * b[0];
    ((int *)a)[2] |= 4;
    a[3 + i] = *a;
}

#pragma kgen kernel
void same_in_group(int i, int p, float *a, float *b) { a[i / p] = 3 * b[i / p]; }

#pragma kgen kernel
void same_at_seam(int i, int p, float *a, float *b)
{
    a[i] = b[i];
    a[i + p] = b[i + p];
}

#pragma kgen kernel
void differs_at_seam(int i, int p, float *a, float *b)
{
    a[i] = 1.5F;
    a[i + p] = 2;
    b[i] = 0;
}

#pragma kgen kernel
void broadcast(int i, int p, float *a, float *b) { a[i] = b[p]; }

#pragma kgen kernel
void by_mode(int i, int p, float *a, float *b) { *a = p ? b[i] : 0; }

#pragma kgen kernel
void beside_an_atomic(int i, int p, float *a, float *b)
{
    atomicAdd(b, 1.0F);
    if (p)
        *a += (float)i;
}

#pragma kgen kernel
void members(int i, int p, float *a, float *b)
{
    struct particle *particles = (struct particle *)a;
    const struct particle next = particles[i + p];
    particles[i].speed = next.place + b[i];
}

#pragma kgen kernel
void moves(int i, int p, float *a, float *b)
{
    struct particle *particles = (struct particle *)a;
    for (int other = 0; other < p; other++) {
        const struct particle seen = particles[other];
        particles[i].place += seen.place * b[i];
    }
}

#pragma kgen kernel
void bit_fields(int i, int p, float *a, float *b)
{
    struct cell *cells = (struct cell *)a;
    cells[i].state = cells[i + p].weight > b[i];
}

#pragma kgen kernel
void rows(int i, int p, float *a, float *b)
{
    for (int k = 0; k < p; k++)
        a[i * PITCH + k] += b[k];
}

#pragma kgen kernel
void columns(int i, int p, float *a, float *b)
{
    for (int k = 0; k < p; k++)
        a[k] += b[i];
}

#pragma kgen kernel
void early_loads(int i, int p, float *a, float *b)
{
    const float mean = (a[i - 1] + a[i + 1]) / 2;
    if (i % 3 != p && i % 3 != p + 1)
        return;
    a[i] = mean + b[i];
}

#pragma kgen kernel
void selects(int i, int p, float *a, float *b) { a[i] = (float)(i % 2 == 0 ? 0.5 * (a[i + p] + b[i]) : a[i]); } // quiet

#pragma kgen kernel
void selects_by_mask(int i, int p, float *a, float *b)
{
    const float next = a[i + p];
    a[i] = b[i] < 0 ? next : a[i]; // quiet
}

#pragma kgen kernel
void counts_by_mask(int i, int p, float *a, float *b) { a[p] = b[i] > 0 ? a[p] + 1 : a[p]; } // warning: -Wrace

#pragma kgen kernel
void running_maximum(int i, int p, float *a, float *b) { a[i] = a[i - p] > a[i] ? a[i - p] : a[i]; b[i] = 0; }

#pragma kgen kernel
void rectifies(int i, int p, float *a, float *b) { a[i / p] = b[i] > 0 ? b[i] : 0; }

#pragma kgen kernel
void same_truth(int i, int p, float *a, float *b) { *a = (float)(i < p) * *b; } // quiet

#pragma kgen kernel
void puts_back(int i, int p, float *a, float *b)
{
    struct particle *particles = (struct particle *)a;
    struct particle own = particles[i];
    for (int other = 0; other < p; other++)
        own.speed += (particles[other].place - own.place) * b[i];
    particles[i] = own;
}

#pragma kgen kernel
void one_struct(int i, int p, float *a, float *b)
{
    const struct particle made = {1, b[i]};
    ((struct particle *)a)[i / p] = made;
}

#pragma kgen kernel
void set_by_first(int i, int p, float *a, float *b)
{
    if (i <= p)
        *a = 5;
    b[i] = *a;
}

#pragma kgen kernel
void cleared_first(int i, int p, float *a, float *b)
{
    *a = 0;
    if (p)
        *a += 1;
    b[i] = 0;
}

#pragma kgen kernel
void same_table(int i, int p, float *a, float *b)
{
    for (int k = 0; k < p; k++)
        a[k] = (float)k;
    for (int k = 0; k < p; k++)
        b[i] += a[k];
}

#pragma kgen kernel
void last_sum(int i, int p, float *a, float *b)
{
    float sum = 0;
    for (int k = 0; k < p; k++)
        sum += b[i * PITCH + k];
    *a = 2 * sum;
}

#pragma kgen kernel
void in_a_window(int i, int p, float *a, float *b)
{
    if (i > 10 && i < p)
        *a += b[i];
}

#pragma kgen kernel
void clamped(int i, int p, float *a, float *b) { a[i < p ? i : p] = b[i]; }

#pragma kgen kernel
void optional(int i, int p, float *a, float *b)
{
    if (b)
        a[p] += (float)i;
}

#pragma kgen kernel
void optional_input(int i, int p, float *a, float *b) { if (a) b[i + p] = a[i]; }

#pragma kgen kernel
void beside_a_pointer(int i, int p, float *a, float *b)
{
    for (int k = 0; k < p; k++)
        shared_array[i * p + k] = b[i];
    *a += 1; // warning: -Wrace
}

#pragma kgen kernel
void part_of_record(int i, int p, float *a, float *b)
{
    float next[3];
    for (int k = 0; k < 3; k++)
        next[k] = a[3 * (i + 1) + k];
    a[3 * i + p] = next[0] + next[1] * b[i];
}

#pragma kgen kernel
void by_factor(int i, int p, float *a, float *b) { a[i] += (float)(i & 1) * (a[i - 1] + a[i + p] - a[i]) * b[i]; } // quiet

#pragma kgen kernel
void adds_zero(int i, int p, float *a, float *b) { a[i] += i % 2 == p ? a[i + 1] * b[i] : 0; } // quiet

#pragma kgen kernel
void blends(int i, int p, float *a, float *b)
{
    const float red = (i + p) % 2 ? 1.0F : 0.0F;
    a[i] = red * (a[i - 1] + a[i + 1] + b[i]) + (1 - red) * a[i]; // quiet
}

#pragma kgen kernel
void counts_truths(int i, int p, float *a, float *b) { a[p] += (float)(b[i] > 0) * b[i]; } // warning: -Wrace

#pragma kgen kernel
void sets_a_bit(int i, int p, float *a, float *b)
{
    int *flags = (int *)a;
    *flags = *flags | p; // quiet
    b[i] = 0;
}

#pragma kgen kernel
void sets_own_bit(int i, int p, float *a, float *b)
{
    int *flags = (int *)a;
    *flags = *flags | (i & p);
    b[i] = 0;
}

#pragma kgen kernel
void volatile_sum(int i, int p, float *a, float *b)
{
    volatile float *sum = a + p;
    *sum = *sum + b[i]; // warning: -Wrace
}

#pragma kgen kernel index(j, i)
void trace(int j, int i, int p, float *a, float *b)
{
    if (i == j)
        *a += b[j * p + i];
}

#pragma kgen kernel index(j, i)
void triangle_sums(int j, int i, int p, float *a, float *b)
{
    if (i < j)
        a[j] += b[j * p + i];
}

#pragma kgen kernel index(j, i)
void pitched(int j, int i, int p, float *a, float *b) { a[j * p + i] += b[i]; }

#pragma kgen kernel index(j, i)
void row_sums(int j, int i, int p, float *a, float *b) { a[j] += b[j * p + i]; } // warning: for i and i \+ 1

#pragma kgen kernel index(j, i)
void same_in_row(int j, int i, int p, float *a, float *b) { a[j] = b[j] + (float)(p + 0 * i); } // quiet

#pragma kgen kernel index(j, i)
void stencil(int j, int i, int p, float *a, float *b) { a[j * p + i] = b[(j - 1) * p + i] + b[(j + 1) * p + i]; }

#pragma kgen kernel index(j, i)
void red_black(int j, int i, int p, float *a, float *b)
{
    const int at = j * PITCH + i;
    if ((i + j) % 2 == p)
        a[at] = b[at - 1] + b[at + 1] + b[at - PITCH] + b[at + PITCH];
}

#pragma kgen kernel index(j, i)
void red_black_diagonal(int j, int i, int p, float *a, float *b)
{
    if (((i + j) & 1) == p)
        a[j * PITCH + i] = b[(j + 1) * PITCH + i + 1];
}

#pragma kgen kernel index(k, j)
void eliminate(int k, int j, int p, float *a, float *b) { a[k * PITCH + j] -= b[p * PITCH + j]; }

#pragma kgen kernel index(j, i)
void transpose(int j, int i, int p, float *a, float *b) { a[j * p + i] = b[i * p + j]; }

#pragma kgen kernel index(j, i)
void swap_triangles(int j, int i, int p, float *a, float *b)
{
    if (i < j) {
        const float upper = b[i * p + j];
        b[i * p + j] = a[j * p + i];
        a[j * p + i] = upper;
    }
}

#pragma kgen kernel index(j, i)
void symmetric(int j, int i, int p, float *a, float *b) { a[j * p + i] = a[i * p + j] = b[i] * b[j]; }

#pragma kgen kernel index(k, j, i)
void planes(int k, int j, int i, struct field in, struct field out)
{
    out.cells[(k * PITCH + j) * PITCH + i] = in.cells[((k + 1) * PITCH + j) * PITCH + i];
}
