dnl One macro per runtime. Each sets its flags, an Automake conditional and a line of the summary.
dnl A runtime that was asked for by name and cannot be built is an error; any other is left out.

AC_DEFUN([KGEN_FIND_OPENMP], [
AC_OPENMP
AS_IF([test -n "$OPENMP_CFLAGS"], [kgen_cpu_summary=yes], [kgen_cpu_summary="no: $CC has no OpenMP"])
dnl Naming gcc's library lets another compiler link what gcc built.
AC_CHECK_DECL([__clang__], [OPENMP_LIBS=$OPENMP_CFLAGS], [OPENMP_LIBS=-lgomp])
AC_SUBST([OPENMP_LIBS])
AM_CONDITIONAL([HAVE_CPU], [test "$kgen_cpu_summary" = yes])
])

dnl KGEN_HEADER_NUMBER(VARIABLE, FILE, MACRO): the number that FILE defines MACRO as, or nothing.
AC_DEFUN([KGEN_HEADER_NUMBER],
[$1=`sed -n 's/^@%:@define $3  *\([[0-9]][[0-9]]*\).*/\1/p' "$2" 2>/dev/null | sed 1q`])

AC_DEFUN([KGEN_FIND_CUDA], [
AC_ARG_WITH([cuda],
    [AS_HELP_STRING([--with-cuda=PREFIX], [the CUDA toolkit (default: the one that nvcc belongs to)])])
AC_ARG_VAR([NVCC], [the CUDA compiler])
AS_CASE([$with_cuda],
    [no], [NVCC=],
    [''|yes], [AC_PATH_PROG([NVCC], [nvcc], [], [$PATH:/usr/local/cuda/bin])],
    [AC_PATH_PROG([NVCC], [nvcc], [], [$with_cuda/bin])])

kgen_have_cuda=no KGEN_CUDA_PATH= kgen_cuda_summary="no: nvcc not found"
if test -n "$NVCC"; then
    # The nvcc on the path may be a script or a link; it knows where its toolkit is.
    kgen_top=`"$NVCC" --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p'`
    for kgen_prefix in "$kgen_top" "${NVCC%/bin/nvcc}"; do
        if test -f "$kgen_prefix/include/cuda_runtime_api.h"; then
            KGEN_CUDA_PATH=`cd -P "$kgen_prefix" && pwd`
            break
        fi
    done
    CUDA_LIBS=-lcudart
    for kgen_dir in "$KGEN_CUDA_PATH/lib" "$KGEN_CUDA_PATH/lib64"; do
        # nvcc, which some link with, knows -Xlinker but not -Wl.
        test -f "$kgen_dir/libcudart.so" && CUDA_LIBS="-L$kgen_dir -Xlinker -rpath=$kgen_dir -lcudart"
    done
    KGEN_HEADER_NUMBER([kgen_version], [$KGEN_CUDA_PATH/include/cuda_runtime_api.h], [CUDART_VERSION])
    if test -n "$kgen_version" && test $kgen_version -lt 12000; then
        kgen_cuda_summary="no: found CUDA $((kgen_version / 1000)).$((kgen_version % 1000 / 10)), and kgen needs 12.0 or later"
    else
        KGEN_TRY_LINK([the CUDA runtime], [-I$KGEN_CUDA_PATH/include], [$CUDA_LIBS],
            [cuda_runtime_api.h], [cudaFree(0)], [kgen_have_cuda=yes kgen_cuda_summary="yes: $NVCC"],
            [kgen_cuda_summary="no: cannot link libcudart.so"])
    fi
fi
AS_CASE([$kgen_have_cuda:$with_cuda], [no:no], [kgen_cuda_summary="no: disabled"], [no:?*],
    [AC_MSG_ERROR([--with-cuda was given, but the answer is $kgen_cuda_summary])])
AC_DEFINE_UNQUOTED([KGEN_CUDA_PATH], ["$KGEN_CUDA_PATH"], [The CUDA toolkit, or "".])
AC_SUBST([KGEN_CUDA_PATH])
AC_SUBST([CUDA_LIBS])
AM_CONDITIONAL([HAVE_CUDA], [test $kgen_have_cuda = yes])
])

dnl HIP's headers are useful even without hipcc: the generator parses with them, and with CUDA they let
dnl the tests run HIP output on an NVIDIA card.
AC_DEFUN([KGEN_FIND_HIP], [
AC_ARG_WITH([rocm],
    [AS_HELP_STRING([--with-rocm=PREFIX], [the folder that holds include/hip (default: beside hipcc)])])
AC_ARG_VAR([HIPCC], [the HIP compiler])
AS_CASE([$with_rocm],
    [no], [HIPCC=],
    [''|yes], [AC_PATH_PROG([HIPCC], [hipcc], [], [$PATH:/opt/rocm/bin])
               test -n "$HIPCC" && KGEN_ROCM_PATH=`readlink -f "$HIPCC" | sed 's|/bin/[[^/]]*$||'`],
    [AC_PATH_PROG([HIPCC], [hipcc], [], [$with_rocm/bin:$PATH])
     KGEN_ROCM_PATH=$with_rocm])
test -f "$KGEN_ROCM_PATH/include/hip/hip_runtime_api.h" || KGEN_ROCM_PATH=
AS_CASE([$KGEN_ROCM_PATH:$with_rocm], [:|:no], [], [:*],
    [AC_MSG_ERROR([--with-rocm was given, but include/hip/hip_runtime_api.h is not there])])

kgen_have_hip=no kgen_have_hip_nvidia=no kgen_hip_summary="no: hipcc or its headers not found"
test "$with_rocm" = no && kgen_hip_summary="no: disabled"
KGEN_HEADER_NUMBER([kgen_major], [$KGEN_ROCM_PATH/include/hip/hip_version.h], [HIP_VERSION_MAJOR])
KGEN_HEADER_NUMBER([kgen_minor], [$KGEN_ROCM_PATH/include/hip/hip_version.h], [HIP_VERSION_MINOR])
if test -n "$KGEN_ROCM_PATH" && test -n "$kgen_major" && test $((kgen_major * 100 + kgen_minor)) -lt 502; then
    KGEN_ROCM_PATH= kgen_hip_summary="no: found HIP $kgen_major.$kgen_minor, and kgen needs 5.2 or later"
    test -z "$with_rocm" || AC_MSG_ERROR([--with-rocm was given, but the answer is $kgen_hip_summary])
fi
# Naming /usr/include again would break the C++ library's #include_next.
AS_CASE([$KGEN_ROCM_PATH], [''|/usr], [], [HIP_CFLAGS="-isystem $KGEN_ROCM_PATH/include"])
if test -n "$KGEN_ROCM_PATH" && test -n "$HIPCC"; then
    HIP_LIBS=-lamdhip64
    test -f "$KGEN_ROCM_PATH/lib/libamdhip64.so" &&
        HIP_LIBS="-L$KGEN_ROCM_PATH/lib -Wl,-rpath,$KGEN_ROCM_PATH/lib -lamdhip64"
    KGEN_TRY_LINK([the HIP runtime], [-D__HIP_PLATFORM_AMD__ $HIP_CFLAGS], [$HIP_LIBS],
        [hip/hip_runtime_api.h], [(void)hipFree(0)], [kgen_have_hip=yes kgen_hip_summary="yes: $HIPCC"],
        [kgen_hip_summary="no: cannot link libamdhip64.so"])
fi
if test -n "$KGEN_ROCM_PATH" && test $kgen_have_cuda = yes; then
    HIP_NVIDIA_CFLAGS="-D__HIP_PLATFORM_NVIDIA__ -isystem `cd "$srcdir" && pwd`/tests/support/hip-nvidia $HIP_CFLAGS"
    KGEN_TRY_LINK([HIP on NVIDIA (for the tests)], [$HIP_NVIDIA_CFLAGS -I$KGEN_CUDA_PATH/include],
        [$CUDA_LIBS], [hip/hip_runtime_api.h], [(void)hipFree(0)], [kgen_have_hip_nvidia=yes])
    # Some of HIP's calls go to the driver's library, which only a machine with a card has.
    KGEN_TRY_LINK([the CUDA driver], [-I$KGEN_CUDA_PATH/include], [-lcuda], [cuda.h], [cuInit(0)],
        [CUDA_DRIVER_LIBS=-lcuda])
fi
AC_DEFINE_UNQUOTED([KGEN_ROCM_PATH], ["$KGEN_ROCM_PATH"], [The folder that holds include/hip, or "".])
AC_SUBST([KGEN_ROCM_PATH])
AC_SUBST([HIP_CFLAGS])
AC_SUBST([HIP_LIBS])
AC_SUBST([HIP_NVIDIA_CFLAGS])
AC_SUBST([CUDA_DRIVER_LIBS])
AM_CONDITIONAL([HAVE_HIP], [test $kgen_have_hip = yes])
AM_CONDITIONAL([HAVE_HIP_NVIDIA], [test $kgen_have_hip_nvidia = yes])
])
