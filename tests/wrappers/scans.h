// The types that the scans of scans.cu combine.
#ifndef SCANS_H
#define SCANS_H

// x -> scale * x + shift. Composing two is associative, but not commutative.
struct Map {
    unsigned scale, shift;
};

// The sum since the last head.
struct Segment {
    int sum;
    bool has_head;
};

// Its slot of scratch is longer than a cache line.
struct Tally {
    int of_digit[20];
};

#endif
