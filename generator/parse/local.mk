## The front end: the only code that sees libclang.

libgenerator_a_SOURCES += \
	generator/parse/assembly.c \
	generator/parse/blind_spots.c \
	generator/parse/bodies.c \
	generator/parse/braces.c \
	generator/parse/c_meaning.c \
	generator/parse/call_graph.c \
	generator/parse/call_graph.h \
	generator/parse/compiler_errors.c \
	generator/parse/compiler_errors.h \
	generator/parse/cursors.c \
	generator/parse/cursors.h \
	generator/parse/effects.c \
	generator/parse/elements.c \
	generator/parse/elements.h \
	generator/parse/global_functions.c \
	generator/parse/implicit_calls.c \
	generator/parse/includes.c \
	generator/parse/includes.h \
	generator/parse/invocation.c \
	generator/parse/invocation.h \
	generator/parse/kernels.c \
	generator/parse/marks.c \
	generator/parse/parameters.c \
	generator/parse/parse.c \
	generator/parse/parse.h \
	generator/parse/pragmas.c \
	generator/parse/pragmas.h \
	generator/parse/preludes.c \
	generator/parse/preludes.h \
	generator/parse/primitives.c \
	generator/parse/primitives.h \
	generator/parse/probes.c \
	generator/parse/probes.h \
	generator/parse/reading.h \
	generator/parse/requests.c \
	generator/parse/source.c \
	generator/parse/source.h \
	generator/parse/types.c \
	generator/parse/types.h \
	generator/parse/unit.c \
	generator/parse/unit.h \
	generator/parse/views.c \
	generator/parse/views.h \
	generator/parse/watchdog.c \
	generator/parse/watchdog.h
