/* Succeeds if the kernel computes what host code does. NOLINTFILE: it needs the flags. */
#include "weigh.kgen.h"

#include "cell.h"

int main(void)
{
    void *memory = NULL;
    if (kgen_malloc_host(&memory, 4 * sizeof(struct cell)))
        return 2;
    struct cell *cells = memory;
    int expected = 0;
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        cells[i] = (struct cell){.letter = (char)-i, .mass = i};
        expected += ANSWER(cells[i]);
    }
    return weigh_launch(NULL, kgen_upto(4), cells, &sum) || sum != expected;
}
