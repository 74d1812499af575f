/* The choices that the kernels of emulator.cu offer. */
#ifndef KGEN_TESTS_EMULATOR_CASES_H
#define KGEN_TESTS_EMULATOR_CASES_H

enum Divergence {
    NONE,
    BARRIER_AND_SHUFFLE,
    TWO_COLLECTIVES,
    TWO_MASKS,
    MASK_WITHOUT_CALLER,
    TWO_KINDS_OF_BARRIER
};

enum Memory { GLOBAL, LOCAL, STATIC_SHARED, DYNAMIC_SHARED };

#endif
