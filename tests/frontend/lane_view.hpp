#include <kgen.h>

struct View {
    float *data;
    int pitch;

    KGEN_FUNCTION float &operator()(int r, int c) const { return data[r * pitch + c]; }
};
