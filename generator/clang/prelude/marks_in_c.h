/* CUDA's marks, for the parse of an input as C. */
#define __host__ __attribute__((__annotate__("__host__")))
#define __device__ __attribute__((__annotate__("__device__")))
#define __constant__ __device__
#define __managed__ __device__
#define __global__ __attribute__((__annotate__("__global__")))
#define __shared__ __attribute__((__annotate__("__shared__")))
#define __forceinline__ __attribute__((__annotate__("__forceinline__"))) __inline__
#define __launch_bounds__(...)
#define __grid_constant__
