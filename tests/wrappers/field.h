#ifndef FIELD_H
#define FIELD_H

struct field {
    int pitch;
    float *cells;
};

#endif
