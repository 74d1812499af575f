// Types that the kernels of accesses.cu take by value. NOLINTFILE
// clang-format off
template <class T> struct View {
    T *data;
    long pitch;
    __host__ __device__ T &operator()(long j, long i) const { return data[j * pitch + i]; }
};
struct Fields { View<float> out; const float *in[2]; };
struct Sized { int n; };
struct Line : Sized { float *__restrict__ cells; };
struct Particle { float x, y; double mass; };
struct Cell { int value; __host__ __device__ explicit Cell(int i) : value(i) {} };
