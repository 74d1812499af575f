/* NOLINTFILE: it needs the test's flags. */
#include "cell.h"

#pragma kgen kernel reduce(+: sum)
void weigh(int i, const struct cell *cells, int *sum)
{
    *sum += ANSWER(cells[i]);
}
