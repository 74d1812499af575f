dnl KGEN_TRY_LINK(WHAT, CFLAGS, LIBS, HEADER, STATEMENT, IF-IT-LINKS, IF-NOT)
dnl Links a small C program with extra flags, and leaves the user's flags as they were.
AC_DEFUN([KGEN_TRY_LINK], [
AC_MSG_CHECKING([for $1])
kgen_user_cflags=$CFLAGS kgen_user_libs=$LIBS
CFLAGS="$2 $CFLAGS" LIBS="$3 $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <$4>]], [[$5;]])], [kgen_links=yes], [kgen_links=no])
CFLAGS=$kgen_user_cflags LIBS=$kgen_user_libs
AC_MSG_RESULT([$kgen_links])
AS_IF([test $kgen_links = yes], [$6], [$7])
])
