# shellcheck shell=bash
# Building and running test programs. Sourced by tests/lib.sh.
#
#   target          generated for   compiled by   runs on
#   cpu, cpu64      cpu             $CXX          the cpu runtime, with warps of 32 or 64
#   emulated-cuda   cuda            $CXX          the emulator, with warps of 32
#   emulated-hip    hip             $CXX          the emulator, with warps of 64
#   cuda            cuda            nvcc          an NVIDIA GPU
#   hip             hip             hipcc         an AMD GPU
#   hip-nvidia      hip             nvcc          an NVIDIA GPU
#
# These variables hold extra flags, split at spaces. Set them for one call, as in
# `kgen_flags=--tune check_program ...`, or for the rest of the test.
#   kgen_flags      for kgen              device_flags   for the compiler of device code
#   host_flags      for host files        link_flags     for the linker
#   cpp_flags       for kgen and every compiler
#   host_source     yes: the host code of a .c input goes to $CC, by --host-source
#   arch            such as "sm_75 sm_90 gfx1030"; default: the GPU's own, else sm_80 or gfx90a
# Every compiler also gets the string KGEN_TEST_TARGET, and can include "check.h".

: "${srcdir:?}" "${here:?}"
# shellcheck source=tests/support/reuse.sh
. "$srcdir/tests/support/reuse.sh"

# gpu_arch cuda|hip: the architectures of the vendor's GPUs in this machine; empty if none.
gpu_arch() {
    local cache=${scratch:?}/.gpu-$1
    [[ -f $cache ]] || "$srcdir/integration/kgen-arch" "$1" >"$cache"
    cat "$cache"
}

# Sets the caller's backend, package, vendor (empty on the host) and emulate (compiler flags).
describe_target() {
    backend=${1#emulated-} package=kgen-cpu vendor='' emulate=''
    case $1 in
    cpu) ;;
    cpu64) backend=cpu ;;
    emulated-cuda) emulate='-x c++ -DKGEN_EMULATE' ;;
    emulated-hip) emulate='-x c++ -DKGEN_EMULATE -DKGEN_FORCED_WARP_SIZE=64' ;;
    cuda | hip) package=kgen-$1 vendor=$1 ;;
    hip-nvidia) backend=hip package=kgen-$1 vendor=cuda ;;
    *) echo "Bail out! unknown target '$1'" && exit 1 ;;
    esac
}

# can_build TARGET: if not, $reason says why. To save time, hip-nvidia is built without a GPU
# only in tests that set always_build=yes.
can_build() {
    local backend package vendor emulate
    describe_target "$1"
    reason="KGEN_TEST_TARGETS leaves out $1"
    [[ " ${KGEN_TEST_TARGETS:-$1} " == *[\ ,]"$1"[\ ,]* ]] || return
    have pkg-config || return
    reason="configure found no toolkit for $1"
    [[ -f ${builddir:?}/pkgconfig/$package.pc ]] || return
    [[ $1 != hip-nvidia || ${always_build-} ]] || has_device "$1"
}

# can_run TARGET: if not, $reason says why.
can_run() {
    can_build "$1" && has_device "$1"
}

has_device() {
    local backend package vendor emulate
    describe_target "$1"
    # shellcheck disable=SC2034 # the caller reads it
    reason="no GPU for $1"
    [[ -z $vendor || $(gpu_arch "$vendor") ]]
}

# Runs a command after printing it, so that a failure's log shows how to repeat it.
traced() {
    echo "+ $*" >&2
    "$@"
}

# generated_source TARGET FILE: prints the name that `generate` gives FILE's source.
generated_source() {
    local backend package vendor emulate stem=${2##*/}
    local -A suffix=([cuda]=cu [hip]=hip [cpu]=cpp)
    describe_target "$1"
    echo "$1/${stem%.*}.kgen.${suffix[$backend]}"
}

# generate TARGET FILE: writes TARGET/STEM.kgen.h and the source beside it.
generate() {
    local backend package vendor emulate flags
    describe_target "$1"
    read -ra flags <<<"${cpp_flags-} ${kgen_flags-}"
    [[ $1 != cpu64 ]] || flags+=(--warp-size=64)
    [[ ! ${host_source-} ]] || flags+=(--host-source="$1/${2##*/}.host.c")
    mkdir -p "$1"
    traced "$KGEN" --backend="$backend" -I"$1" -I"$here" -I"$srcdir/tests" \
        -DKGEN_TEST_TARGET="\"$1\"" -o "$(generated_source "$1" "$2")" "${flags[@]}" "$2"
}

# compile TARGET COMPILER FLAGS ARGUMENT...: adds what host and device code have in common.
compile() {
    local backend package vendor emulate words
    describe_target "$1"
    read -ra words <<<"$2 -Wall -Wextra $(pkg-config --cflags "$package") $3 ${cpp_flags-}"
    traced "${words[@]}" -I"$1" -I. -I"$here" -I"$srcdir/tests" -DKGEN_TEST_TARGET="\"$1\"" "${@:4}"
}

# compile_device TARGET ARGUMENT...: runs the target's compiler of device code, as in
# `compile_device cuda -ptx cuda/saxpy.kgen.cu -o saxpy.ptx`.
compile_device() {
    local backend package vendor emulate compiler flags architectures
    local -A default_arch=([cuda]=sm_80 [hip]=gfx90a)
    describe_target "$1"
    compiler=$(pkg-config --variable=compiler "$package")
    flags=$(pkg-config --variable=device_flags "$package")
    [[ "${device_flags-} ${cpp_flags-}" != *-std=* ]] || flags=${flags/-std=c++17/}
    if [[ $vendor ]]; then
        read -ra architectures <<<"${arch:-$(gpu_arch "$vendor" | paste -sd ' ')}"
        flags+=" $("$srcdir/integration/kgen-arch" --flags "$vendor" \
            "${architectures[@]:-${default_arch[$vendor]}}")"
    else
        flags+=" $emulate ${SANITIZER_FLAGS:+-O1 -g $SANITIZER_FLAGS}"
    fi
    if [[ $vendor == cuda ]]; then
        flags+=' -Werror=all-warnings -Xcompiler=-Werror'
    else
        flags+=' -Werror'
    fi
    compile "$1" "$compiler" "$flags ${device_flags-}" "${@:2}"
}

# compile_file TARGET FILE OBJECT: a source with no kgen pragma. A .cu or .hip file is device code.
compile_file() {
    local backend package vendor emulate
    local flags="-Werror -O1 ${SANITIZER_FLAGS:+-g $SANITIZER_FLAGS} ${host_flags-}"
    describe_target "$1"
    case $2 in
    *.c) compile "$1" "$CC" "-std=c11 -D_GNU_SOURCE $flags" -c "$2" -o "$3" ;;
    *.cpp) compile_once "$1" "$CXX" "-std=c++17 $flags" "$2" "$3" ;;
    *)
        local language=(-x c++)
        [[ -z $vendor ]] || language=()
        [[ $1 != cuda ]] || language=(-x cu)
        [[ $1 != hip ]] || language=(-x hip)
        compile_device "$1" "${language[@]}" -c "$2" -o "$3"
        ;;
    esac
}

has_pragma() {
    grep -aEq '^[^!-~]*#\s*pragma\s+kgen|_Pragma\s*\(.*kgen' "$1"
}

# build_program TARGET PROGRAM FILE...: generates from each FILE that holds a kgen pragma,
# compiles everything without a warning, and links. A FILE may also be an object or a library.
build_program() {
    local backend package vendor emulate target=$1 program=$2 file object objects=() linker libs
    describe_target "$target"
    shift 2
    mkdir -p "$target"
    for file; do
        if has_pragma "$file"; then generate "$target" "$file" || return; fi
    done
    for file; do
        object=$target/${file##*/}.o
        if [[ $file == *.[oa] ]]; then
            object=$file
        elif has_pragma "$file"; then
            compile_generated "$target" "$(generated_source "$target" "$file")" "$object" || return
            if [[ ${host_source-} ]]; then
                objects+=("$object.host.o")
                compile_file "$target" "$target/${file##*/}.host.c" "$object.host.o" || return
            fi
        else
            compile_file "$target" "$file" "$object" || return
        fi
        objects+=("$object")
    done
    read -ra linker <<<"$CC"
    read -ra libs <<<"${link_flags-} $(pkg-config --libs "$package")"
    traced "${linker[@]}" "${objects[@]}" "${libs[@]}" -o "$program"
}

# run_program TARGET PROGRAM ARGUMENT...: under the time limit, and on a GPU under the runner.
run_program() {
    local backend package vendor emulate runner=() program=$2
    describe_target "$1"
    [[ -z $vendor ]] || read -ra runner <<<"${KGEN_TEST_RUNNER-}"
    [[ $program == */* ]] || program=./$program
    timeout --verbose --kill-after=10 "${KGEN_TEST_TIMEOUT:-300}" "${runner[@]}" "$program" "${@:3}"
}

# check_build TARGET DESCRIPTION PROGRAM FILE...: build_program as a check, or a skip with the
# reason. Succeeds if PROGRAM now exists.
check_build() {
    if can_build "$1"; then
        check "$2 ($1, build)" build_program "$1" "${@:3}"
    else
        skip "$2 ($1)" "$reason"
        return 1
    fi
}

# check_run TARGET DESCRIPTION PROGRAM ARGUMENT...: run_program as a check, or a skip with the
# reason. Succeeds if it ran and passed; what it printed is then in the file $output.
check_run() {
    if can_run "$1"; then
        check "$2 ($1)" run_program "$1" "${@:3}"
    else
        skip "$2 ($1)" "$reason"
        return 1
    fi
}

# check_as_serial TARGET DESCRIPTION FILE: FILE is a whole program. Built by kgen, it prints the same as
# when the host's compiler builds it alone.
check_as_serial() {
    local serial=${3##*/}.serial libs
    check_build "$1" "$2" "$1/program" "$3" || return
    can_run "$1" || { skip "$2 ($1)" "$reason" && return; }
    if [[ ! -s $serial.out ]]; then
        read -ra libs <<<"${link_flags-} $(pkg-config --libs kgen-cpu)"
        host_flags="${host_flags-} -w" compile_file cpu "$3" "$serial.o" 2>/dev/null &&
            $CC "$serial.o" "${libs[@]}" -o "$serial" && "./$serial" >"$serial.out"
    fi
    check "$2 ($1)" prints_as "$serial.out" run_program "$1" "$1/program"
}

# prints_as FILE COMMAND...: it succeeds, and prints exactly what FILE holds. FILE must not be empty.
prints_as() {
    "${@:2}" >"$1.actual" && [[ -s $1 ]] && diff "$1" "$1.actual"
}

# check_program TARGET DESCRIPTION FILE... [-- ARGUMENT...]: check_build, then check_run. The
# program stays as TARGET/program until the next call.
check_program() {
    local target=$1 description=$2 files=()
    shift 2
    while (($#)) && [[ $1 != -- ]]; do
        files+=("$1")
        shift
    done
    check_build "$target" "$description" "$target/program" "${files[@]}" &&
        check_run "$target" "$description" "$target/program" "${@:2}"
}
