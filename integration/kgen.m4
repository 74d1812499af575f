# serial 1

# KGEN_INIT([MINIMUM-VERSION])
#
# Finds kgen and one of its runtimes through pkg-config, and adds the options --with-kgen-backend
# and --with-kgen-arch. Substitutes KGEN, KGEN_BACKEND, KGEN_ARCH, KGEN_CFLAGS, KGEN_LIBS and
# KGEN_RULES. A Makefile.am gets the rules, which need GNU make, with `include $(KGEN_RULES)`.
AC_DEFUN([KGEN_INIT], [
AC_REQUIRE([AC_PROG_CXX])
AC_ARG_VAR([PKG_CONFIG_PATH], [more folders for pkg-config to search])
AC_ARG_VAR([KGEN], [the kgen program])
AC_ARG_WITH([kgen-backend],
    [AS_HELP_STRING([--with-kgen-backend=NAME], [cuda, hip or cpu (default: the first installed)])],
    [kgen_backends=$withval], [kgen_backends='cuda hip cpu'])
AC_ARG_WITH([kgen-arch],
    [AS_HELP_STRING([--with-kgen-arch=LIST], [such as sm_90,gfx90a (default: this machine's GPUs)])],
    [KGEN_ARCH=$withval], [KGEN_ARCH=])
AC_PATH_TOOL([PKG_CONFIG], [pkg-config], [pkg-config])

AC_MSG_CHECKING([for kgen])
KGEN_BACKEND=
for kgen_backend in $kgen_backends; do
    if $PKG_CONFIG --exists "kgen >= m4_default([$1], [0])" "kgen-$kgen_backend"; then
        KGEN_BACKEND=$kgen_backend
        break
    fi
done
AC_MSG_RESULT([${KGEN_BACKEND:-no}])
AS_IF([test -z "$KGEN_BACKEND"],
    [AC_MSG_ERROR([found no kgen[]m4_ifval([$1], [ $1 or later]) with a runtime for: $kgen_backends (set PKG_CONFIG_PATH?)])])
AS_IF([`$PKG_CONFIG --variable=kgen_arch kgen` --flags $KGEN_BACKEND "$KGEN_ARCH" >/dev/null], [],
    [AC_MSG_ERROR([cannot build for --with-kgen-arch=$KGEN_ARCH])])

test -n "$KGEN" || KGEN=`$PKG_CONFIG --variable=kgen kgen`
AC_SUBST([KGEN_BACKEND])
AC_SUBST([KGEN_ARCH])
AC_SUBST([KGEN_CFLAGS], [`$PKG_CONFIG --cflags kgen-$KGEN_BACKEND`])
AC_SUBST([KGEN_LIBS], [`$PKG_CONFIG --libs kgen-$KGEN_BACKEND`])
AC_SUBST([KGEN_RULES], [`$PKG_CONFIG --variable=automake_rules kgen`])
dnl make must find the copy that configure found, whatever its environment.
AC_SUBST([KGEN_PKG_CONFIG], ["PKG_CONFIG_PATH='$PKG_CONFIG_PATH' $PKG_CONFIG"])
])
