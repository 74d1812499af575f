# make [KGEN_BACKEND=cuda|hip|cpu] && ./saxpy

CFLAGS += -I. $(KGEN_CFLAGS)

saxpy: main.o saxpy.kgen.o
	$(CC) $(LDFLAGS) $^ $(KGEN_LIBS) -o $@

main.o: saxpy.kgen.h

.PHONY: clean
clean:
	rm -rf saxpy *.o *.kgen.* .kgen

include $(shell pkg-config --variable=makefile kgen)
