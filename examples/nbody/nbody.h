/* The types that the host and the kernel share. */
#ifndef NBODY_H
#define NBODY_H

enum { NBODY_THREADS = 128 };

struct Vector {
    float x, y, z;
};

struct __attribute__((aligned(16))) Body {
    struct Vector at;
    float mass;
};

struct Physics {
    float gravity, softening_squared, time_step;
};

#endif
