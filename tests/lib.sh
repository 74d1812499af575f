# shellcheck shell=bash
# The test harness. A test is a bash script that sources this file, makes checks and calls
# `finish`; it prints TAP. Run one with `make check TESTS=tests/AREA/NAME.test`, or without
# building anything with `KGEN_BUILD=BUILD_FOLDER tests/AREA/NAME.test`.
#
# A test starts in an empty scratch folder, which is kept if it fails, and has:
#   $KGEN $srcdir $builddir $here   the generator, the two trees, and the script's folder
#   $CC $CXX $NVCC $HIPCC ...       all of tests/support/config.sh.in; empty if not found
#   $PKG_CONFIG_PATH                set so that pkg-config and kgen.mk use the build tree
# and the functions of tests/support/tap.sh (checks) and tests/support/programs.sh (building and
# running programs on a target).
#
# The environment may set:
#   KGEN_TEST_TARGETS        the only targets to use, such as "cpu cuda"
#   KGEN_TEST_RUNNER         a prefix for runs on a GPU, such as "compute-sanitizer --error-exitcode=9"
#   KGEN_TEST_TIMEOUT        seconds that one program may run; default 300
#   KGEN_TEST_OTHER_NVCC     the nvcc of a second toolkit, such as CUDA 12
#   KGEN_TEST_ROCM_BITCODE   ROCm's device libraries, for architectures newer than hipcc
#   KGEN_TEST_ROCM6          a prefix that holds include/hip of HIP 6.2 or a later 6; it needs no library
#   KGEN_TEST_ROCM7          the same for HIP 7
#   PYTHON                   the Python interpreter; default python3

set -u -o pipefail

# shellcheck source=tests/support/config.sh.in
. "${KGEN_BUILD:-$PWD}/tests/config.sh" || {
    echo 'Bail out! run this through "make check", or set KGEN_BUILD to a configured folder'
    exit 1
}

here=$(cd "$(dirname "$0")" && pwd)
KGEN=$builddir/kgen
export KGEN PKG_CONFIG_PATH=$builddir/pkgconfig LC_ALL=C

# A test's own make is not a part of the one that runs the suite.
unset MAKEFLAGS MFLAGS MAKELEVEL KGEN_BACKEND KGEN_ARCH KGEN_DEBUG KGEN_PROFILE KGEN_TUNE

# Tests run side by side, so an idle OpenMP thread must not spin on another's core.
export OMP_WAIT_POLICY=${OMP_WAIT_POLICY:-passive}

# A sanitizer's report must not look like a refusal, which exits with 1. CUDA maps memory in the
# address range that AddressSanitizer would protect.
export ASAN_OPTIONS=exitcode=99:protect_shadow_gap=0:allocator_may_return_null=1${ASAN_OPTIONS:+:$ASAN_OPTIONS}
export LSAN_OPTIONS=suppressions=$srcdir/tests/support/leaks.txt:print_suppressions=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1${UBSAN_OPTIONS:+:$UBSAN_OPTIONS}

scratch=$builddir/scratch/${here##*/}/$(basename "$0" .test)
[[ ! -d $scratch ]] || chmod -R u+rwX "$scratch"
rm -rf "$scratch" && mkdir -p "$scratch" && cd "$scratch" || exit

# shellcheck source=tests/support/tap.sh
. "$srcdir/tests/support/tap.sh"
# shellcheck source=tests/support/programs.sh
. "$srcdir/tests/support/programs.sh"
