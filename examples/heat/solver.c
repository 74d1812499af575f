/* Divides the cube among the ranks. A time step computes the interior cells while the ranks
 * exchange their halos. */
#include "solver.h"

#include "kernels.kgen.h"

#include <stdio.h>
#include <stdlib.h>

/* A launcher's three ranges. */
#define OVER(box)                                                                                  \
    kgen_span((box).begin[0], (box).end[0]), kgen_span((box).begin[1], (box).end[1]),              \
        kgen_span((box).begin[2], (box).end[2])

_Noreturn void fail(const char *message)
{
    fprintf(stderr, "heat: %s\n", message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void require(kgen_status status)
{
    if (status != KGEN_OK)
        fail(kgen_last_error());
}

/* The ranks of one host take its devices in turn. */
static void choose_device(void)
{
    MPI_Comm host;
    int rank_on_host = 0, devices = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, &rank_on_host);
    MPI_Comm_free(&host);
    require(kgen_device_count(&devices));
    require(kgen_device_set(rank_on_host % devices));
}

static Box layer(Box box, int axis, int index)
{
    box.begin[axis] = index;
    box.end[axis] = index + 1;
    return box;
}

/* Side 2 * axis is at the low end of that axis, and side 2 * axis + 1 at the high end. */
static Side make_side(const Solver *solver, int number)
{
    const int axis = number / 2, outwards = number % 2 ? 1 : -1;
    const int edge = outwards > 0 ? solver->owned.end[axis] - 1 : solver->owned.begin[axis];
    Side side = {.face = layer(solver->owned, axis, edge),
                 .halo = layer(solver->owned, axis, edge + outwards)};
    int opposite = 0;
    MPI_Cart_shift(solver->ranks, axis, outwards, &opposite, &side.neighbour);
    if (side.neighbour != MPI_PROC_NULL) {
        require(kgen_malloc_host(&side.outgoing, box_cells(side.face) * sizeof(double)));
        require(kgen_malloc_host(&side.incoming, box_cells(side.halo) * sizeof(double)));
    }
    return side;
}

static size_t field_bytes(const Solver *solver)
{
    return box_cells(solver->stored) * sizeof(double);
}

Solver solver_create(int n)
{
    Solver solver = {0};
    int rank_count = 0, parts[3] = {0}, periodic[3] = {0}, part[3] = {0};
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    MPI_Dims_create(rank_count, 3, parts);
    MPI_Cart_create(MPI_COMM_WORLD, 3, parts, periodic, 0, &solver.ranks);
    MPI_Cart_get(solver.ranks, 3, parts, periodic, part);
    for (int axis = 0; axis < 3; axis++) {
        if (n < 2 * parts[axis])
            fail("too many ranks for so few cells");
        solver.owned.begin[axis] = 1 + n * part[axis] / parts[axis];
        solver.owned.end[axis] = 1 + n * (part[axis] + 1) / parts[axis];
        solver.stored.begin[axis] = solver.owned.begin[axis] - 1;
        solver.stored.end[axis] = solver.owned.end[axis] + 1;
    }

    choose_device();
    require(kgen_stream_create(&solver.interior_stream));
    require(kgen_stream_create(&solver.halo_stream));
    require(kgen_malloc(&solver.now, field_bytes(&solver)));
    require(kgen_malloc(&solver.next, field_bytes(&solver)));
    for (int number = 0; number < SIDES; number++)
        solver.sides[number] = make_side(&solver, number);
    return solver;
}

void solver_destroy(Solver *solver)
{
    for (int number = 0; number < SIDES; number++) {
        require(kgen_free_host(solver->sides[number].outgoing));
        require(kgen_free_host(solver->sides[number].incoming));
    }
    require(kgen_free(solver->now));
    require(kgen_free(solver->next));
    require(kgen_stream_destroy(solver->interior_stream));
    require(kgen_stream_destroy(solver->halo_stream));
    MPI_Comm_free(&solver->ranks);
}

void solver_upload(const Solver *solver, const double *field)
{
    require(kgen_copy(solver->interior_stream, solver->now, field, field_bytes(solver)));
    require(kgen_copy(solver->interior_stream, solver->next, field, field_bytes(solver)));
    require(kgen_sync(solver->interior_stream));
}

void solver_download(const Solver *solver, double *field)
{
    require(kgen_copy(solver->interior_stream, field, solver->now, field_bytes(solver)));
}

static void start_exchange(const Solver *solver, MPI_Request requests[2 * SIDES])
{
    for (int number = 0; number < SIDES; number++) {
        const Side *side = &solver->sides[number];
        if (side->neighbour != MPI_PROC_NULL)
            require(pack_launch(solver->halo_stream, OVER(side->face), side->face, side->outgoing,
                                solver->stored, solver->now));
    }
    require(kgen_sync(solver->halo_stream));
    for (int number = 0; number < SIDES; number++) {
        const Side *side = &solver->sides[number];
        const int cells = side->neighbour == MPI_PROC_NULL ? 0 : (int)box_cells(side->face);
        MPI_Irecv(side->incoming, cells, MPI_DOUBLE, side->neighbour, 0, solver->ranks,
                  &requests[number]);
        MPI_Isend(side->outgoing, cells, MPI_DOUBLE, side->neighbour, 0, solver->ranks,
                  &requests[SIDES + number]);
    }
}

static void finish_exchange(const Solver *solver, MPI_Request requests[2 * SIDES])
{
    MPI_Waitall(2 * SIDES, requests, MPI_STATUSES_IGNORE);
    for (int number = 0; number < SIDES; number++) {
        const Side *side = &solver->sides[number];
        if (side->neighbour != MPI_PROC_NULL)
            require(unpack_launch(solver->halo_stream, OVER(side->halo), side->halo, side->incoming,
                                  solver->stored, solver->now));
    }
}

static void advance(const Solver *solver, kgen_stream stream, Box box)
{
    require(diffuse_launch(stream, OVER(box), solver->stored, solver->next, solver->now));
}

/* The owned cells that need no neighbour's. */
static Box interior(const Solver *solver)
{
    Box box = solver->owned;
    for (int axis = 0; axis < 3; axis++) {
        box.begin[axis] += solver->sides[2 * axis].neighbour != MPI_PROC_NULL;
        box.end[axis] -= solver->sides[2 * axis + 1].neighbour != MPI_PROC_NULL;
    }
    return box;
}

void solver_step(Solver *solver)
{
    MPI_Request requests[2 * SIDES];
    start_exchange(solver, requests);
    advance(solver, solver->interior_stream, interior(solver));
    finish_exchange(solver, requests);
    /* Faces share their edges, which then get the same value twice. */
    for (int number = 0; number < SIDES; number++)
        if (solver->sides[number].neighbour != MPI_PROC_NULL)
            advance(solver, solver->halo_stream, solver->sides[number].face);
    require(kgen_device_sync());

    void *previous = solver->now;
    solver->now = solver->next;
    solver->next = previous;
}

double solver_residual(const Solver *solver)
{
    double largest = 0;
    require(compare_launch(solver->interior_stream, OVER(solver->owned), solver->stored,
                           solver->now, solver->next, &largest));
    MPI_Allreduce(MPI_IN_PLACE, &largest, 1, MPI_DOUBLE, MPI_MAX, solver->ranks);
    return largest;
}
