dnl KGEN_FIND_LIBCLANG
dnl Sets LIBCLANG_CFLAGS, LIBCLANG_LIBS and KGEN_CLANG_RESOURCE_DIR; values that the user gave are kept.
AC_DEFUN([KGEN_FIND_LIBCLANG], [
AC_ARG_WITH([libclang],
    [AS_HELP_STRING([--with-libclang=PREFIX], [where libclang 14 to 22 is, such as /usr/lib/llvm-19])])
AC_ARG_VAR([LIBCLANG_CFLAGS], [compiler flags for libclang])
AC_ARG_VAR([LIBCLANG_LIBS], [linker flags for libclang])
AC_ARG_VAR([KGEN_CLANG_RESOURCE_DIR], [clang's resource folder, which holds include/stddef.h])

AS_CASE([$with_libclang], [''|yes], [
    with_libclang=/usr
    for kgen_prefix in `seq -f /usr/lib/llvm-%g 22 -1 14` "`llvm-config --prefix 2>/dev/null`" \
        /usr/local; do
        if test -f "$kgen_prefix/include/clang-c/Index.h"; then
            with_libclang=$kgen_prefix
            break
        fi
    done])

kgen_clang_libdir=$with_libclang/lib
test -f "$with_libclang/lib64/libclang.so" && kgen_clang_libdir=$with_libclang/lib64
if test "$with_libclang" = /usr; then
    : "${LIBCLANG_LIBS:=-lclang}"
else
    : "${LIBCLANG_CFLAGS:=-isystem $with_libclang/include}"
    : "${LIBCLANG_LIBS:=-L$kgen_clang_libdir -Wl,-rpath,$kgen_clang_libdir -lclang}"
fi

dnl The C interface of libclang 14 is 0.62.
KGEN_TRY_LINK([libclang 14 or later], [$LIBCLANG_CFLAGS], [$LIBCLANG_LIBS], [clang-c/Index.h],
    [_Static_assert(CINDEX_VERSION_MINOR >= 62, "too old"); clang_createIndex(0, 0)], [],
    [AC_MSG_ERROR([libclang 14 to 22 is needed: install libclang-dev, or use --with-libclang=PREFIX])])

AC_MSG_CHECKING([for clang's resource folder])
if test -z "$KGEN_CLANG_RESOURCE_DIR"; then
    for kgen_dir in "$with_libclang"/lib64/clang/* "$with_libclang"/lib/clang/*; do
        test -f "$kgen_dir/include/stddef.h" && KGEN_CLANG_RESOURCE_DIR=$kgen_dir
    done
fi
AC_MSG_RESULT([${KGEN_CLANG_RESOURCE_DIR:-not found}])
AS_IF([test ! -f "$KGEN_CLANG_RESOURCE_DIR/include/stddef.h"],
    [AC_MSG_ERROR([clang's own stddef.h is missing: install libclang-common-N-dev, or set KGEN_CLANG_RESOURCE_DIR])])
AC_DEFINE_UNQUOTED([KGEN_CLANG_RESOURCE_DIR], ["$KGEN_CLANG_RESOURCE_DIR"],
    [The folder that holds clang's own include/stddef.h.])

dnl The headers do not give their major version, but the library beside them does.
AC_MSG_CHECKING([for libclang's major version])
kgen_saved_cflags=$CFLAGS kgen_saved_libs=$LIBS
CFLAGS="$CFLAGS $LIBCLANG_CFLAGS" LIBS="$LIBCLANG_LIBS $LIBS"
kgen_clang_major=
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <clang-c/Index.h>
#include <stdio.h>]], [[puts(clang_getCString(clang_getClangVersion()));]])],
    [kgen_clang_major=`(unset LD_LIBRARY_PATH; ./conftest$EXEEXT) 2>/dev/null |
        sed -n 's/.*clang version \([[0-9]]*\).*/\1/p'`])
CFLAGS=$kgen_saved_cflags LIBS=$kgen_saved_libs
dnl Where that program cannot run, the resource folder is named after the version.
test -n "$kgen_clang_major" ||
    kgen_clang_major=`basename "$KGEN_CLANG_RESOURCE_DIR" | sed -n 's/^\([[0-9]][[0-9]]*\).*/\1/p'`
AC_MSG_RESULT([${kgen_clang_major:-unknown}])
AC_DEFINE_UNQUOTED([KGEN_LIBCLANG_MAJOR], [${kgen_clang_major:-0}],
    [The major version of libclang, or 0 if it is not known.])

dnl make cannot tell from the headers' dates that libclang has changed. So every object of the
dnl generator depends on config.h, which changes with these flags.
AC_DEFINE_UNQUOTED([KGEN_LIBCLANG_FLAGS], ["`echo "$LIBCLANG_CFLAGS $LIBCLANG_LIBS" | cksum`"],
    [A checksum of the flags for libclang.])
kgen_libclang_summary="$LIBCLANG_LIBS"
])
