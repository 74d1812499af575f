/* A sparse matrix in compressed rows: row r is the entries from starts[r] up to starts[r + 1]. */
#ifndef SPMV_H
#define SPMV_H

struct Matrix {
    int rows;
    const int *starts, *columns;
    const double *entries;
};

#endif
