#ifndef SHAPES_H
#define SHAPES_H

typedef struct {
    float low, high;
} interval;

struct box {
    interval x, y;
};

enum axis { AXIS_X, AXIS_Y };

#endif
