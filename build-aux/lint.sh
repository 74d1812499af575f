#!/usr/bin/env bash
# Usage: lint.sh [PATH...], in a build folder; `make lint [FILES='PATH...']` runs it.
# Runs clang-format, shellcheck, flake8, mypy and clang-tidy on the files of the git checkout, or on
# those under the PATHs, and checks that each test is listed.
set -uo pipefail

# shellcheck source=tests/support/config.sh.in
. tests/config.sh
export PKG_CONFIG_PATH=$builddir/pkgconfig
generated=$builddir/scratch/lint
cd "$srcdir" || exit

mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "$@" | xargs -d '\n' ls -d 2>/dev/null)
((${#files[@]})) || { echo 'lint: no files; it needs a git checkout' >&2 && exit 1; }

matching() {
    printf '%s\n' "${files[@]}" | grep -E "$1"
}

in_parallel() {
    xargs -r -P "$(nproc)" "$@"
}

check_format() {
    matching '\.(c|h|cpp|hpp|cu|cuh|hip)$' | in_parallel -n 20 "${CLANG_FORMAT:-clang-format-14}" --dry-run -Werror
    ((PIPESTATUS[1] == 0))
}

# Reading the harness again for each test would take nine tenths of shellcheck's time. So the tests get
# a stand-in for tests/lib.sh, which only declares the harness's variables.
check_scripts() {
    local stand_in=$builddir/scratch/shellcheck
    mkdir -p "$stand_in/area"
    grep -ohE '\$\{?[A-Za-z_]\w*|\b[A-Za-z_]\w*=' tests/lib.sh tests/support/{config.sh.in,tap.sh,programs.sh} |
        tr -d '{$=' | sort -u | sed 's/.*/export &=/' >"$stand_in/lib.sh"
    awk 'FNR == 1 && /^#!.*[\/ ](ba)?sh$|^# shellcheck/ { print FILENAME } { nextfile }' "${files[@]}" |
        in_parallel -n 8 shellcheck --source-path="$stand_in/area"
}

check_python_style() {
    matching '\.py$' | xargs -r flake8 --max-line-length=100
    ((PIPESTATUS[1] == 0))
}

# One file at a time, because scripts in two folders may share a name. Installed packages are not
# read, so that every machine gives the same answer. Only examples and benchmarks may import those,
# such as PyTorch. Tests pass wrong types on purpose.
check_python_types() {
    local file status=0 options
    for file in $(matching '\.py$' | grep -v '^tests/'); do
        options=(--strict --no-site-packages --no-error-summary --cache-dir="$builddir/scratch/mypy")
        [[ $file == runtime/* ]] ||
            options+=(--ignore-missing-imports --allow-subclassing-any --allow-untyped-decorators)
        mypy "${options[@]}" "$file" || status=1
    done
    return "$status"
}

check_tests_are_listed() {
    local test status=0
    for test in $(matching '^tests/.*\.test$'); do
        grep -qF "$test" "${test%/*}/local.mk" || { echo "$test: not in its local.mk" && status=1; }
        [[ -x $test ]] || { echo "$test: not executable" && status=1; }
    done
    return "$status"
}

has_pragma() {
    grep -qE '^\s*#\s*pragma\s+kgen|_Pragma.*kgen' "$1"
}

# Host files include the headers that kgen makes from their neighbours.
generate_headers() {
    local header input
    sed -n 's/^#include "\(.*\)\.kgen\.h".*/\1/p' "$1" | while read -r header; do
        for input in "${1%/*}/$header".{c,cpp,cu,hip,h}; do
            [[ -f $input && ! -f $generated/${1%/*}/$header.kgen.h ]] && has_pragma "$input" &&
                mkdir -p "$generated/${input%/*}" &&
                "$builddir/kgen" -w --backend=cpu -Itests -Ibench -I"${1%/*}/include" \
                    -o "$generated/${1%/*}/$header.kgen.cpp" "$input" >&2
        done
    done
}

# Prints clang-tidy's arguments for a file: a line for each way that it is compiled. Device code
# is read as the cpu backend compiles it. Code that only a vendor's compiler can read is left out.
# The static analyser takes most of the time, so it reads only kgen itself, to a limited depth.
tidy_arguments() {
    local common="-D_GNU_SOURCE -I$builddir -Iruntime/include -Iruntime -Igenerator $JANSSON_CFLAGS $LIBCLANG_CFLAGS"
    common+=' -Xclang -analyzer-config -Xclang max-nodes=8000'
    local program="-Itests -Ibench -I${1%/*}/include -I$generated/${1%/*} -Iruntime/include/kgen/cpu/compat -DKGEN_TEST_TARGET=\\\"cpu\\\""
    case $1 in
    generator/*) echo "$1 -- -std=c11 $common" ;;
    runtime/gpu/*)
        [[ -z $CUDA_PREFIX ]] || echo "$1 -- -std=c11 $common -DKGEN_CUDA -isystem $CUDA_PREFIX/include"
        [[ -z $ROCM_PREFIX ]] || echo "$1 -- -std=c11 $common -DKGEN_HIP $(pkg-config --cflags kgen-hip)"
        ;;
    tests/runtime/hip/*) [[ -z $ROCM_PREFIX ]] || echo "--checks=-clang-analyzer-* $1 -- -std=c11 $common -Itests -DKGEN_HIP $(pkg-config --cflags kgen-hip)" ;;
    tests/frontend/*) ;; # inputs in every style, on purpose
    runtime/*) echo "$1 -- -std=c11 $common -DKGEN_CPU $openmp" ;;
    *)
        grep -qE '<<<|"on_gpu\.h"|^#include <(cub/|thrust/|cuda/|curand|(cuda|hip/hip)_b?f)|NOLINTFILE' "$1" && return
        # It is read as a part of that file.
        grep -qsF "#include \"${1##*/}\"" "${1%/*}"/unity_*.cpp && return
        generate_headers "$1"
        printf '%s ' '--checks=-clang-analyzer-*'
        if [[ $1 == *.c ]] && { ! has_pragma "$1" || grep -qE '^#(pragma kgen for|include <complex.h>)' "$1"; }; then
            echo "$1 -- -std=c11 $common $program $openmp $mpi_headers"
        elif [[ $1 == *.cpp ]] && ! has_pragma "$1"; then
            echo "$1 -- -std=c++17 $common $program $openmp"
        else
            echo "$1 -- -x c++ -std=c++17 $common $program -DKGEN_CPU -Drestrict=__restrict -D_Bool=bool -include kgen/device.h"
        fi
        ;;
    esac
}

check_tidy() {
    local file openmp="-fopenmp -idirafter $generated/openmp" mpi_headers
    rm -rf "$generated" && mkdir -p "$generated/openmp"
    # Debian has one clang's omp.h at a time, and clang cannot read gcc's.
    compgen -G '/usr/lib/llvm-*/lib/clang/*/include/omp.h' | xargs -I{} cp {} "$generated/openmp"
    mpi_headers=$(pkg-config --cflags mpi-c 2>/dev/null | sed 's/-I/-isystem /g')
    for file in $(matching '\.(c|cpp|cu|hip)$'); do
        tidy_arguments "$file"
    done | sed 's/ *$//' | in_parallel -L 1 "${CLANG_TIDY:-clang-tidy-14}" --quiet 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

status=0
for check in check_format check_scripts check_python_style check_python_types \
    check_tests_are_listed check_tidy; do
    "$check" || { echo "lint: $check failed" >&2 && status=1; }
done
exit "$status"
