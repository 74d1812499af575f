#!/usr/bin/env bash
# Usage: bank-conflicts.sh PROGRAM, where PROGRAM is bench-build/teams/program after `make bench`.
# Counts the scan's shared-memory bank conflicts with Nsight Compute, with and without
# KGEN_CONFLICT_FREE_OFFSET. The counters of conflicts also see a few clashes with the cache's own
# traffic; wavefronts are all the passes through shared memory, of which each conflict adds one.
set -euo pipefail

conflicts=l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op
exec "${NCU:-ncu}" --kernel-name 'regex:^scan_with(out)?_offset' --launch-count 2 --kill yes \
    --metrics "${conflicts}_ld.sum,${conflicts}_st.sum,l1tex__data_pipe_lsu_wavefronts_mem_shared.sum" \
    "${1:?give the path of the teams benchmark}"
