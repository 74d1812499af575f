/* Advances bodies from rest by one step, and repeats the step in double precision. */
#include "nbody.h"
#include "nbody.kgen.h"

#include "../common/example.h"

#include <math.h>

/* The last block has only one thread inside the range. */
enum { N = 4 * NBODY_THREADS + 1 };

static const struct Physics physics = {.gravity = 2, .softening_squared = 0.01f, .time_step = 0.1f};
static struct Body bodies[N], moved[N];
static struct Vector velocities[N];

static bool is_near(struct Vector actual, double x, double y, double z)
{
    return fabs(actual.x - x) + fabs(actual.y - y) + fabs(actual.z - z) < 1e-5;
}

static bool is_right(int i)
{
    const struct Vector at = bodies[i].at;
    const double dt = physics.time_step;
    double vx = 0, vy = 0, vz = 0;
    for (const struct Body *by = bodies; by < bodies + N; by++) {
        const double x = by->at.x - at.x, y = by->at.y - at.y, z = by->at.z - at.z;
        const double squared = x * x + y * y + z * z + physics.softening_squared;
        const double kick = dt * physics.gravity * by->mass / (squared * sqrt(squared));
        vx += kick * x;
        vy += kick * y;
        vz += kick * z;
    }
    return is_near(velocities[i], vx, vy, vz) &&
           is_near(moved[i].at, at.x + dt * vx, at.y + dt * vy, at.z + dt * vz);
}

int main(void)
{
    for (struct Body *body = bodies; body < bodies + N; body++) {
        body->at.x = (float)random_real();
        body->at.y = (float)random_real();
        body->at.z = (float)random_real();
        body->mass = (float)(1.5 + random_real()) / N;
    }
    struct Body *device_bodies = upload(bodies, sizeof bodies);
    struct Body *device_moved = device_array(sizeof moved);
    struct Vector *device_velocities = upload(velocities, sizeof velocities);

    require(physics_upload(NULL, &physics, sizeof physics));
    require(advance_launch(NULL, kgen_upto(N), N, device_bodies, device_velocities, device_moved));

    require(kgen_copy(NULL, moved, device_moved, sizeof moved));
    require(kgen_copy(NULL, velocities, device_velocities, sizeof velocities));
    require(kgen_free(device_bodies));
    require(kgen_free(device_moved));
    require(kgen_free(device_velocities));

    long right = 0;
    for (int i = 0; i < N; i++)
        right += is_right(i);
    return conclude("nbody", right, N);
}
