# Builds the fuzzer NAME for the script `run`, on those parts of the generator that need no libclang.

FUZZ_CC ?= clang-19
FUZZ_CFLAGS ?= -g -O1
flags = -std=c11 -D_GNU_SOURCE $(FUZZ_CFLAGS) -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	-I$(builddir) -I$(srcdir)/generator -I$(srcdir)/runtime/include $(LIBRARY_CFLAGS) -MMD -MP

sources := $(shell cd $(srcdir) && find generator -name '*.c' ! -name main.c ! -path '*/clang/*')
objects := $(sources:.c=.o) embedded.o

vpath %.c $(srcdir) $(builddir) $(sort $(dir $(wildcard $(srcdir)/tests/*/fuzz_*.c)))
MAKEFLAGS += --no-builtin-rules
.SECONDARY:

%: fuzz_%.o generator.a
	$(FUZZ_CC) $(flags) $^ $(JANSSON_LIBS) -lm -o $@

generator.a: $(objects)
	rm -f $@ && $(AR) qcs $@ $^

%.o: %.c
	mkdir -p $(@D) && $(FUZZ_CC) $(flags) -c $< -o $@

-include $(wildcard $(objects:.o=.d) fuzz_*.d)
