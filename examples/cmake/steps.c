/* The longest Collatz sequence that starts in a range. */
#include <collatz.h>

/* The build sets it. */
#ifndef THREADS
#define THREADS 256
#endif

#pragma kgen kernel block(THREADS) reduce(max : most)
void count_steps(long start, int *most)
{
    int steps = 0;
    for (long n = start; n != 1; n = collatz_next(n))
        steps++;
    if (steps > *most)
        *most = steps;
}
