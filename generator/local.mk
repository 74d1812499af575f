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
	generator/clauses.c \
	generator/clauses.h \
	generator/emit/depfile.c \
	generator/emit/depfile.h \
	generator/emit/fortran.c \
	generator/emit/fortran.h \
	generator/emit/input_view.c \
	generator/emit/outputs.c \
	generator/emit/outputs.h \
	generator/emit/template.c \
	generator/emit/template.h \
	generator/emit/view.c \
	generator/emit/view.h \
	generator/model.h \
	generator/options.c \
	generator/options.h \
	generator/plan/plan.c \
	generator/plan/plan.h \
	generator/plan/safety.c \
	generator/report/compiler.c \
	generator/report/compiler.h \
	generator/report/compiler_log.c \
	generator/report/compiler_log.h \
	generator/report/occupancy.c \
	generator/report/occupancy.h \
	generator/report/report.c \
	generator/report/report.h \
	generator/report/table.c \
	generator/report/workspace.c \
	generator/report/workspace.h \
	generator/support/arena.c \
	generator/support/arena.h \
	generator/support/diagnostics.c \
	generator/support/diagnostics.h \
	generator/support/embedded.h \
	generator/support/files.c \
	generator/support/files.h \
	generator/support/map.c \
	generator/support/map.h \
	generator/support/response_file.c \
	generator/support/response_file.h \
	generator/support/text.c \
	generator/support/text.h \
	generator/tune/candidates.c \
	generator/tune/candidates.h \
	generator/tune/measurements.c \
	generator/tune/measurements.h \
	generator/tune/tune.c \
	generator/tune/tune.h \
	generator/tune/verdict.c \
	generator/tune/verdict.h

include generator/parse/local.mk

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
