/* One time step of n bodies that all attract each other. A block loads a tile of bodies into shared
 * memory, and each of its threads adds up their pull on its own body. */
#include "nbody.h"

#pragma kgen symbol
__constant__ Physics physics;

__device__ Vector plus_scaled(Vector a, float scale, Vector b)
{
    return {a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

__device__ Vector add_pull(Vector pull, Vector on, Body by)
{
    const Vector to = plus_scaled(by.at, -1, on);
    const float inverse =
        rsqrtf(to.x * to.x + to.y * to.y + to.z * to.z + physics.softening_squared);
    return plus_scaled(pull, by.mass * inverse * inverse * inverse, to);
}

/* Threads past the end of the range usually return early, so they would skip the barriers. With
 * `active` they run too, with a clamped index and `is_real` false. They help to load the tiles, but
 * store nothing. */
#pragma kgen kernel block(NBODY_THREADS) active(is_real)
__device__ void advance(int i, bool is_real, int n, const Body *bodies, Vector *velocities,
                        Body *moved)
{
    __shared__ Body tile[NBODY_THREADS];
    const Body self = bodies[i];
    Vector pull = {};
    for (int first = 0; first < n; first += NBODY_THREADS) {
        const int other = first + int(threadIdx.x);
        tile[threadIdx.x] = other < n ? bodies[other] : Body{};
        __syncthreads();
        for (const Body &body : tile)
            pull = add_pull(pull, self.at, body);
        __syncthreads();
    }
    if (is_real) {
        velocities[i] = plus_scaled(velocities[i], physics.gravity * physics.time_step, pull);
        moved[i] = {plus_scaled(self.at, physics.time_step, velocities[i]), self.mass};
    }
}
