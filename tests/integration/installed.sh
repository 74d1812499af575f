# shellcheck shell=bash
# For tests of an installed kgen. Source it after lib.sh.

# Every project is first built for the CPU, whatever KGEN_TEST_TARGETS says.
require_cpu_runtime() {
    KGEN_TEST_TARGETS=cpu can_build cpu && return
    skip "the rest of ${0##*/}" "${reason:?}"
    finish
}

# use_prefix FOLDER: sets $prefix, and leaves pkg-config no other kgen to find.
use_prefix() {
    prefix=$1
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    unset KGEN
}

# Uses the copy that the tests share (see local.mk), and ends the test if it cannot be made.
use_installed_copy() {
    require_cpu_runtime
    check 'kgen installs' flock "${builddir:?}/scratch" make -s -C "$builddir" scratch/installed || finish
    use_prefix "$builddir/scratch/installed"
}

# copy_example NAME: makes a writable copy of it, without any build products, as NAME.
copy_example() {
    cp -r "${srcdir:?}/examples/$1" . && chmod -R u+w "$1" &&
        find "$1" \( -name '*.o' -o -name '*.kgen*' -o -name build \) -prune -exec rm -rf {} +
}

# add_host_code FILE: appends C that is no C++, with a loop. A program with it prints $host_code_says.
# shellcheck disable=SC2034 # the tests read it
host_code_says='^in C, the sum is 46$'
add_host_code() {
    cat >>"$1" <<'END'
#include <stdio.h>
__attribute__((constructor)) static void report(void)
{
    int class[2] = {[1] = 1}, sum = class[1];
#ifdef KGEN_CPU
#pragma kgen for reduce(+: sum)
#endif
    for (int i = 0; i < 10; i++)
        sum += i;
    printf("in %s, the sum is %d\n", _Generic('c', int: "C"), sum);
}
END
}

# The backends that this machine can run.
runnable_backends() {
    local backend
    echo cpu
    for backend in cuda hip; do
        if can_run "$backend"; then echo "$backend"; fi
    done
}
