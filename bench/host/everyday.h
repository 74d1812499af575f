#ifndef KGEN_BENCH_HOST_EVERYDAY_H
#define KGEN_BENCH_HOST_EVERYDAY_H

void everyday_rows();

#endif
