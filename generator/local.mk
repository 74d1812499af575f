## The generator. All but main.c is a library, so that unit tests and fuzzers can link it.

bin_PROGRAMS += kgen
noinst_LIBRARIES += libgenerator.a

generator_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/generator $(LIBCLANG_CFLAGS) $(JANSSON_CFLAGS)
generator_libs = libgenerator.a $(LIBCLANG_LIBS) $(JANSSON_LIBS) -lm

kgen_SOURCES = generator/main.c
kgen_CPPFLAGS = $(generator_cppflags)
kgen_LDADD = $(generator_libs)

libgenerator_a_CPPFLAGS = $(generator_cppflags)
nodist_libgenerator_a_SOURCES = embedded.c
libgenerator_a_SOURCES = \
	generator/support/embedded.h

## Every file in these folders is compiled in, under the name before the equals sign.
embedded_folders = \
	templates=$(srcdir)/templates \
	include=$(srcdir)/runtime/include \
	prelude=$(srcdir)/generator/parse/prelude
embedded_paths = $(wildcard $(foreach pair,$(embedded_folders),$(lastword $(subst =, ,$(pair)))))

## The folders are prerequisites too, so that adding or removing a file is noticed.
embedded.c: $(srcdir)/build-aux/embed.sh $(shell find $(embedded_paths))
	$(AM_V_GEN)$(srcdir)/build-aux/embed.sh $(embedded_folders) >$@.tmp && mv $@.tmp $@

CLEANFILES += embedded.c
EXTRA_DIST += build-aux/embed.sh $(embedded_paths)
