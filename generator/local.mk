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
	generator/analyse/accesses.c \
	generator/analyse/accesses.h \
	generator/analyse/analyse.c \
	generator/analyse/analyse.h \
	generator/analyse/call_graph.c \
	generator/analyse/call_graph.h \
	generator/analyse/dependences.c \
	generator/analyse/dependences.h \
	generator/analyse/dump.c \
	generator/analyse/dump.h \
	generator/analyse/effects.c \
	generator/analyse/effects.h \
	generator/analyse/footprints.c \
	generator/analyse/footprints.h \
	generator/analyse/interpret/arithmetic.c \
	generator/analyse/interpret/arithmetic.h \
	generator/analyse/interpret/carried.c \
	generator/analyse/interpret/carried.h \
	generator/analyse/interpret/constraints.c \
	generator/analyse/interpret/constraints.h \
	generator/analyse/interpret/evaluate.c \
	generator/analyse/interpret/evaluate.h \
	generator/analyse/interpret/locals.c \
	generator/analyse/interpret/locals.h \
	generator/analyse/interpret/loops.c \
	generator/analyse/interpret/loops.h \
	generator/analyse/interpret/machine.c \
	generator/analyse/interpret/machine.h \
	generator/analyse/interpret/memory.c \
	generator/analyse/interpret/memory.h \
	generator/analyse/interpret/operands.c \
	generator/analyse/interpret/operands.h \
	generator/analyse/interpret/run.c \
	generator/analyse/interpret/run.h \
	generator/analyse/interpret/trip_count.c \
	generator/analyse/interpret/trip_count.h \
	generator/analyse/interpret/values.c \
	generator/analyse/interpret/values.h \
	generator/analyse/narrow_values.c \
	generator/analyse/narrow_values.h \
	generator/analyse/streams.c \
	generator/analyse/streams.h \
	generator/backends.c \
	generator/backends.h \
	generator/check/check.c \
	generator/check/check.h \
	generator/check/guards.c \
	generator/check/guards.h \
	generator/check/witness.c \
	generator/check/witness.h \
	generator/clang/c_meaning.c \
	generator/clang/c_meaning.h \
	generator/clang/clashes.c \
	generator/clang/clashes.h \
	generator/clang/class_index.c \
	generator/clang/class_index.h \
	generator/clang/compiler_errors.c \
	generator/clang/compiler_errors.h \
	generator/clang/cursor_map.c \
	generator/clang/cursor_map.h \
	generator/clang/cursor_names.c \
	generator/clang/cursor_names.h \
	generator/clang/cursor_types.c \
	generator/clang/cursor_types.h \
	generator/clang/cursors.c \
	generator/clang/cursors.h \
	generator/clang/declarations.c \
	generator/clang/declarations.h \
	generator/clang/fingerprint.c \
	generator/clang/fingerprint.h \
	generator/clang/functions.c \
	generator/clang/functions.h \
	generator/clang/global_functions.c \
	generator/clang/global_functions.h \
	generator/clang/includes.c \
	generator/clang/includes.h \
	generator/clang/invocation.c \
	generator/clang/invocation.h \
	generator/clang/kernels.c \
	generator/clang/kernels.h \
	generator/clang/layout.c \
	generator/clang/layout.h \
	generator/clang/lower/assembly.c \
	generator/clang/lower/assembly.h \
	generator/clang/lower/blind_spots.c \
	generator/clang/lower/blind_spots.h \
	generator/clang/lower/braces.c \
	generator/clang/lower/braces.h \
	generator/clang/lower/calls.c \
	generator/clang/lower/calls.h \
	generator/clang/lower/conditions.c \
	generator/clang/lower/conditions.h \
	generator/clang/lower/constants.c \
	generator/clang/lower/constants.h \
	generator/clang/lower/context.c \
	generator/clang/lower/context.h \
	generator/clang/lower/expressions.c \
	generator/clang/lower/expressions.h \
	generator/clang/lower/function.c \
	generator/clang/lower/function.h \
	generator/clang/lower/globals.c \
	generator/clang/lower/globals.h \
	generator/clang/lower/implicit_calls.c \
	generator/clang/lower/implicit_calls.h \
	generator/clang/lower/lambdas.c \
	generator/clang/lower/lambdas.h \
	generator/clang/lower/loops.c \
	generator/clang/lower/loops.h \
	generator/clang/lower/models.c \
	generator/clang/lower/models.h \
	generator/clang/lower/names.c \
	generator/clang/lower/names.h \
	generator/clang/lower/operations.c \
	generator/clang/lower/operations.h \
	generator/clang/lower/statements.c \
	generator/clang/lower/statements.h \
	generator/clang/lower/tested_values.c \
	generator/clang/lower/tested_values.h \
	generator/clang/lower/variables.c \
	generator/clang/lower/variables.h \
	generator/clang/mark_places.c \
	generator/clang/mark_places.h \
	generator/clang/operators.c \
	generator/clang/operators.h \
	generator/clang/parameters.c \
	generator/clang/parameters.h \
	generator/clang/pragmas.c \
	generator/clang/pragmas.h \
	generator/clang/preludes.c \
	generator/clang/preludes.h \
	generator/clang/primitives.c \
	generator/clang/primitives.h \
	generator/clang/printing.c \
	generator/clang/printing.h \
	generator/clang/probes.c \
	generator/clang/probes.h \
	generator/clang/read.c \
	generator/clang/read.h \
	generator/clang/reading.h \
	generator/clang/requests.c \
	generator/clang/requests.h \
	generator/clang/source.c \
	generator/clang/source.h \
	generator/clang/types.c \
	generator/clang/types.h \
	generator/clang/unit.c \
	generator/clang/unit.h \
	generator/clang/variables.c \
	generator/clang/variables.h \
	generator/clang/views.c \
	generator/clang/views.h \
	generator/clang/watchdog.c \
	generator/clang/watchdog.h \
	generator/emit/depfile.c \
	generator/emit/depfile.h \
	generator/emit/footprint_data.c \
	generator/emit/footprint_data.h \
	generator/emit/fortran.c \
	generator/emit/fortran.h \
	generator/emit/input_data.c \
	generator/emit/input_data.h \
	generator/emit/kernel_data.c \
	generator/emit/kernel_data.h \
	generator/emit/module_data.c \
	generator/emit/module_data.h \
	generator/emit/outputs.c \
	generator/emit/outputs.h \
	generator/ir/access_text.c \
	generator/ir/access_text.h \
	generator/ir/accesses.h \
	generator/ir/ir.c \
	generator/ir/ir.h \
	generator/ir/polynomial.c \
	generator/ir/polynomial.h \
	generator/ir/polynomial_text.c \
	generator/ir/polynomial_text.h \
	generator/ir/print.c \
	generator/ir/print.h \
	generator/ir/symbol.c \
	generator/ir/symbol.h \
	generator/model.h \
	generator/options.c \
	generator/options.h \
	generator/plan/advice.c \
	generator/plan/advice.h \
	generator/plan/fast_paths.c \
	generator/plan/fast_paths.h \
	generator/plan/host_loops.c \
	generator/plan/host_loops.h \
	generator/plan/legality.c \
	generator/plan/legality.h \
	generator/plan/plan.c \
	generator/plan/plan.h \
	generator/plan/restriction.c \
	generator/plan/restriction.h \
	generator/plan/shapes.c \
	generator/plan/shapes.h \
	generator/plan/traffic.c \
	generator/plan/traffic.h \
	generator/plan/variant.h \
	generator/plan/workarounds.c \
	generator/plan/workarounds.h \
	generator/pragma/clauses.c \
	generator/pragma/clauses.h \
	generator/pragma/request.c \
	generator/pragma/request.h \
	generator/report/compiler.c \
	generator/report/compiler.h \
	generator/report/compiler_log.c \
	generator/report/compiler_log.h \
	generator/report/occupancy.c \
	generator/report/occupancy.h \
	generator/report/report.c \
	generator/report/report.h \
	generator/report/table.c \
	generator/report/table.h \
	generator/report/workspace.c \
	generator/report/workspace.h \
	generator/rewrite/edits.c \
	generator/rewrite/edits.h \
	generator/rewrite/marks.c \
	generator/rewrite/marks.h \
	generator/rewrite/narrow_clamps.c \
	generator/rewrite/narrow_clamps.h \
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
	generator/support/template.c \
	generator/support/template.h \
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

## Every file in these folders is compiled in, under the name before the equals sign.
embedded_folders = \
	templates=$(srcdir)/templates \
	include=$(srcdir)/runtime/include \
	prelude=$(srcdir)/generator/clang/prelude
embedded_paths = $(wildcard $(foreach pair,$(embedded_folders),$(lastword $(subst =, ,$(pair)))))

## The folders are prerequisites too, so that adding or removing a file is noticed.
embedded.c: $(srcdir)/build-aux/embed.sh $(shell find $(embedded_paths))
	$(AM_V_GEN)$(srcdir)/build-aux/embed.sh $(embedded_folders) >$@.tmp && mv $@.tmp $@

CLEANFILES += embedded.c
EXTRA_DIST += build-aux/embed.sh $(embedded_paths)
