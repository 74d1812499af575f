# shellcheck shell=bash
# Building for AMD with other versions of HIP and clang than the configured ones. A test sources this
# after tests/lib.sh.

# use_rocm 6|7: makes kgen and `compile_for_amd` use that version of HIP, and a clang that suits it.
# If it cannot, $reason says why.
use_rocm() {
    local variable=KGEN_TEST_ROCM$1
    local -A clang=([6]=clang++-19 [7]=clang++-22)
    amd_compiler=${clang[$1]}
    can_build hip && have "$amd_compiler" || return
    # shellcheck disable=SC2034 # the caller reads it
    reason="it needs $variable and KGEN_TEST_ROCM_BITCODE"
    [[ -d ${!variable-}/include/hip && -d ${KGEN_TEST_ROCM_BITCODE-} ]] || return
    export KGEN_ROCM_PATH=${!variable}
}

# compile_for_amd ARCHITECTURE ARGUMENT...: with the flags of kgen-hip.pc, and without a warning.
compile_for_amd() {
    local rocm="--rocm-path=$KGEN_ROCM_PATH -isystem $KGEN_ROCM_PATH/include --hip-version=6.2.0"
    compile hip "$amd_compiler -x hip $rocm --rocm-device-lib-path=$KGEN_TEST_ROCM_BITCODE" \
        "$(pkg-config --variable=device_flags kgen-hip) -Werror --offload-arch=$1" "${@:2}"
}
