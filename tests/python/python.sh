# shellcheck shell=bash
# For tests of generated Python modules. Source it after lib.sh. PYTHON names the interpreter.

PYTHON=${PYTHON:-python3}
export PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=.
require "$PYTHON"

# python ARGUMENT...: an instrumented library needs the sanitizer's runtime to be loaded first, and
# the interpreter does not free all its memory.
python() {
    if [[ ${SANITIZER_FLAGS-} == *address* ]]; then
        local -x LD_PRELOAD ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0
        LD_PRELOAD="$($CC -print-file-name=libasan.so) $($CC -print-file-name=libstdc++.so)"
    fi
    timeout "${KGEN_TEST_TIMEOUT:-300}" "$PYTHON" "$@"
}

# can_import PACKAGE: if not, $reason says why.
can_import() {
    # shellcheck disable=SC2034 # the caller reads it
    reason="$PYTHON has no $1"
    "$PYTHON" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec(sys.argv[1]))' "$1"
}

# make_modules BACKEND ARGUMENT...: with kgen.mk alone.
make_modules() {
    make -f "$(pkg-config --variable=makefile kgen)" KGEN_BACKEND="$1" "${@:2}"
}
