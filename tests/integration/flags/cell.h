/* Each of the host's flags changes this struct, or what the kernel computes. */
#include <stddef.h>

enum state { IDLE, BUSY };

struct cell {
#ifndef NDEBUG
    int checked;
#endif
    enum state state;
    char letter;
    int mass;
};

#define ANSWER(cell) ((cell).mass + (cell).letter + (int)sizeof TEXT + forced() + (int)sizeof(cell))
