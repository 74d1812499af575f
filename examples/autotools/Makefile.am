## autoreconf -i && ./configure [--with-kgen-backend=cpu] && make && ./demo

AM_CPPFLAGS = $(KGEN_CFLAGS)
BUILT_SOURCES = squares.kgen.h
EXTRA_DIST = squares.c

lib_LTLIBRARIES = libnorm.la
libnorm_la_SOURCES = norm.c norm.h
libnorm_la_LIBADD = squares.kgen.lo $(KGEN_LIBS)

bin_PROGRAMS = demo
demo_SOURCES = demo.c
demo_LDADD = libnorm.la

include $(KGEN_RULES)
