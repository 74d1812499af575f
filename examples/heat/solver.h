/* One rank's share of a cube of cells 1 to n on each axis, whose walls are held at zero. */
#ifndef HEAT_SOLVER_H
#define HEAT_SOLVER_H

#include "box.h"

#include <mpi.h>

enum { SIDES = 6 };

typedef struct {
    int neighbour;             /* a rank, or MPI_PROC_NULL at a wall */
    Box face, halo;            /* the cells sent, and those received */
    void *outgoing, *incoming; /* pinned, so that both kernels and MPI reach them */
} Side;

typedef struct {
    MPI_Comm ranks;
    Box owned;
    Box stored; /* owned, and one layer around it */
    Side sides[SIDES];
    void *now, *next;
    kgen_stream interior_stream, halo_stream;
} Solver;

/* Takes a device and a share of the cube. Any failure, here and below, ends all ranks. */
Solver solver_create(int n);
void solver_destroy(Solver *solver);

/* `field` holds the stored box. */
void solver_upload(const Solver *solver, const double *field);
void solver_download(const Solver *solver, double *field);

void solver_step(Solver *solver);
/* The largest change of any rank's cell in the latest step. */
double solver_residual(const Solver *solver);

_Noreturn void fail(const char *message);

#endif
