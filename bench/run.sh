#!/usr/bin/env bash
# Usage: run.sh FOLDER [SUITE...]
# Builds the benchmarks in FOLDER, all at once, then runs them one at a time, and collects their
# rows in FOLDER/results.tsv, from which update_docs.py writes the manual's tables. It fails if one
# cannot be built or gets a wrong result.
#
# A suite is a folder of bench/. Its sources make one program (see program.mk): for the cuda
# backend if there is a .cu file among them, else for the cpu. If it holds an executable `run`,
# that is run instead, in the suite's build folder, with $KGEN and $BENCH_ROW (see row.cpp); the
# files that only the script needs go in a sub-folder. With BENCH_BUILD_ONLY=1, suites are built
# and not run, even with no GPU.
set -euo pipefail
shopt -s nullglob

bench=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1" && cd "$1"
shift
suites=("$@")
((${#suites[@]})) || mapfile -t suites < <(find "$bench" -mindepth 1 -maxdepth 1 -type d -printf '%P\n' | sort)

KGEN=$(pkg-config --variable=kgen kgen)
export KGEN BENCH_RESULTS=$PWD/results.tsv BENCH_ROW=$PWD/row BENCH_SUITE
unset MAKEFLAGS MFLAGS MAKELEVEL
gpu=$("$(pkg-config --variable=kgen_arch kgen)" cuda)

# Prints the suite's backend, or nothing if it has no sources.
backend_of() {
    if compgen -G "$bench/$1/*.cu" >/dev/null; then
        echo cuda
    elif compgen -G "$bench/$1/*.c" >/dev/null || compgen -G "$bench/$1/*.cpp" >/dev/null; then
        echo cpu
    fi
}

chosen=() failed=()
for suite in "${suites[@]}"; do
    [[ -d $bench/$suite ]] || { echo "no such benchmark: $suite" >&2 && exit 2; }
    backend=$(backend_of "$suite")
    if [[ $backend ]] && ! pkg-config --exists "kgen-$backend"; then
        echo "$suite: skipped, the $backend runtime was not built"
    elif [[ $backend == cuda && -z $gpu${BENCH_BUILD_ONLY-} ]]; then
        echo "$suite: skipped, no NVIDIA GPU"
    else
        chosen+=("$suite")
        mkdir -p "$suite"
    fi
done

# One make, so that all suites share its jobs. A suite that fails to build leaves no program.
{
    echo "row: $bench/row.cpp $bench/report.h ; \$(CXX) -std=c++17 \$< -o \$@"
    for suite in "${chosen[@]}"; do
        backend=$(backend_of "$suite")
        [[ $backend ]] || continue
        echo "all: build-$suite"
        echo "build-$suite: ; \$(MAKE) -C $suite -f $bench/program.mk SUITE=$bench/$suite" \
            "KGEN_BACKEND=$backend || { rm -f $suite/program; false; }"
    done
    echo 'all: row'
} | make -f - -sk -j"$(nproc)" all || failed+=('the build')

if [[ -z ${BENCH_BUILD_ONLY-} ]]; then
    printf '%s\t' suite work baseline kgen theirs unit ratio target >"$BENCH_RESULTS"
    echo verdict >>"$BENCH_RESULTS"
    for BENCH_SUITE in "${chosen[@]}"; do
        printf '\n%-48s %-28s %10s %10s %-5s %7s %7s\n' "[$BENCH_SUITE]" baseline kgen theirs unit ratio target
        command=./program
        [[ ! -x $bench/$BENCH_SUITE/run ]] || command=$bench/$BENCH_SUITE/run
        (cd "$BENCH_SUITE" && "$command") || failed+=("$BENCH_SUITE")
    done
    awk -F '\t' '{ count[$9]++ } END { printf "\n%d targets met, %d missed; the rows are in %s\n",
        count["met"], count["missed"], FILENAME }' "$BENCH_RESULTS"
fi

((${#failed[@]} == 0)) || { printf 'failed: %s\n' "${failed[@]}" >&2 && exit 1; }
