// Arguments that hold their arrays, for the fixtures of windows and tiles.
#ifndef VIEWS_HPP
#define VIEWS_HPP

template <class T> struct View {
    T *p;
    int pitch;
    T &operator()(int j, int i) const { return p[j * pitch + i]; }
};

struct Large {
    float *p;
    float weights[300];
};

#endif
