# make [KGEN_BACKEND=cuda|hip|cpu] && ./saxpy

CFLAGS += -I. $(KGEN_CFLAGS)

saxpy: main.o saxpy.kgen.o
	$(CC) $(LDFLAGS) $^ $(KGEN_LIBS) -o $@

main.o: saxpy.kgen.h

.PHONY: clean
clean: kgen-clean
	rm -f saxpy main.o

include $(shell pkg-config --variable=makefile kgen)
