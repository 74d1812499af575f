# Two inputs, one in a sub-folder, and a main program that needs both generated headers.
include $(shell pkg-config --variable=makefile kgen)

CFLAGS += -I. $(KGEN_CFLAGS)

app: main.o scale.kgen.o sub/shift.kgen.o ; $(CC) $^ $(KGEN_LIBS) -o $@
main.o: scale.kgen.h sub/shift.kgen.h
sub/shift.kgen.o: KGEN_DEVICE_FLAGS += $(SHIFT_FLAGS)
