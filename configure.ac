dnl The generator needs libclang and jansson. Each runtime is built if its library is found.
AC_PREREQ([2.69])
AC_INIT([kgen], [0.2.0])
AC_CONFIG_SRCDIR([runtime/include/kgen.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AS
AC_PROG_RANLIB
AC_PROG_AWK
AC_CHECK_TOOL([AR], [ar])
AC_SUBST([ARFLAGS], [cr])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings in kgen's source errors])])
WARNING_FLAGS='-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes'
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])

AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers@<:@=LIST@:>@],
        [build kgen and the tests' programs with -fsanitize=LIST (address,undefined)])],
    [], [enable_sanitizers=no])
AS_IF([test "$enable_sanitizers" = yes], [enable_sanitizers=address,undefined])
AS_IF([test "$enable_sanitizers" != no],
    [SANITIZER_FLAGS="-fsanitize=$enable_sanitizers -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZER_FLAGS])

KGEN_FIND_LIBCLANG

AC_ARG_VAR([JANSSON_CFLAGS], [compiler flags for jansson])
AC_ARG_VAR([JANSSON_LIBS], [linker flags for jansson (-ljansson)])
: "${JANSSON_LIBS:=-ljansson}"
KGEN_TRY_LINK([jansson], [$JANSSON_CFLAGS], [$JANSSON_LIBS], [jansson.h], [json_decref(json_object())],
    [], [AC_MSG_ERROR([jansson is needed: install libjansson-dev, or set JANSSON_CFLAGS and JANSSON_LIBS])])

KGEN_FIND_OPENMP
KGEN_FIND_CUDA
KGEN_FIND_HIP

dnl These make the build tree usable like an installed copy.
AC_CONFIG_FILES([pkgconfig/kgen.pc:integration/pkgconfig/kgen.pc.in])
AM_COND_IF([HAVE_CPU], [AC_CONFIG_FILES([pkgconfig/kgen-cpu.pc:integration/pkgconfig/kgen-cpu.pc.in])])
AM_COND_IF([HAVE_CUDA], [AC_CONFIG_FILES([pkgconfig/kgen-cuda.pc:integration/pkgconfig/kgen-cuda.pc.in])])
AM_COND_IF([HAVE_HIP], [AC_CONFIG_FILES([pkgconfig/kgen-hip.pc:integration/pkgconfig/kgen-hip.pc.in])])
AM_COND_IF([HAVE_HIP_NVIDIA],
    [AC_CONFIG_FILES([pkgconfig/kgen-hip-nvidia.pc:tests/support/kgen-hip-nvidia.pc.in])])
AC_CONFIG_FILES([cmake/kgen/kgen-config.cmake:integration/cmake/kgen-config.cmake.in
                 cmake/kgen/kgen-config-version.cmake:integration/cmake/kgen-config-version.cmake.in])
AC_CONFIG_FILES([Makefile tests/config.sh:tests/support/config.sh.in])
AC_OUTPUT

AC_MSG_NOTICE([

  libclang      $kgen_libclang_summary
  cuda runtime  $kgen_cuda_summary
  hip runtime   $kgen_hip_summary
  cpu runtime   $kgen_cpu_summary
])
