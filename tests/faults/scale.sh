# shellcheck shell=bash
# A small input in the current folder, for the tests of the command. Sourced after lib.sh.

# write_scale FILE [HEADER]
write_scale() {
    {
        [[ -z ${2-} ]] || printf '#include "%s"\n' "$2"
        printf '%s\n' '#ifndef FACTOR' '#define FACTOR 2' '#endif' '#pragma kgen kernel' \
            'void scale(int i, float *x) { x[i] *= FACTOR; }'
    } >"$1"
}

# files [FOLDER]: what it holds, on one line.
files() {
    find "${1:-.}" ! -type d -printf '%P\n' | sort | paste -sd ' '
}

# compiles SOURCE FLAG...: a source for the cpu backend.
compiles() {
    "$CXX" -std=c++17 -fopenmp-simd -Wall -Wextra -Werror -I"${srcdir:?}/runtime/include" -fsyntax-only "$@"
}
