// The types that reductions.cu reduces.
#ifndef TOTALS_H
#define TOTALS_H

template <class T> struct Arithmetic {
    T sum, product, least, most;
};

struct Peak {
    double value;
    long at;
};

// Larger than the slice of shared memory that totals pass through, and no multiple of it.
struct Counts {
    int of[37];
};

// Of an odd size, with no alignment.
struct Colour {
    unsigned char channel[3];
};

#endif
