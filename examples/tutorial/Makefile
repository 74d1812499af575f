# Makefile: make [KGEN_BACKEND=cuda|hip|cpu] && ./plate
CFLAGS = -O2

plate: plate.kgen.o
	$(CC) $(LDFLAGS) $^ $(KGEN_LIBS) -o $@

include $(shell pkg-config --variable=makefile kgen)
