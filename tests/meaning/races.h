#ifndef RACES_H
#define RACES_H

enum { PITCH = 40 };

struct particle {
    float place, speed;
};

struct cell {
    unsigned state : 2;
    float weight;
};

struct field {
    float *cells;
};

#endif
