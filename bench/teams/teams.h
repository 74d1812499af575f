/* The parts of the teams benchmark. */
#ifndef KGEN_BENCH_TEAMS_H
#define KGEN_BENCH_TEAMS_H

void compare_examples();
void compare_scans();
void compare_block_sums();

#endif
