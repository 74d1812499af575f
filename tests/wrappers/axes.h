// The types that axes.cu shares with its driver.
#ifndef AXES_H
#define AXES_H

struct Best {
    int value, at;
};

struct Matrix {
    const int *data;
    int pitch;
};

#endif
