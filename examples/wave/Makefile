# make [KGEN_BACKEND=cuda|hip|cpu] && ./wave [ROWS [PICTURE.ppm]]
# `make serial` builds the same file without kgen.

CFLAGS = -O2

wave: wave.kgen.o
	$(CC) $(LDFLAGS) $^ $(KGEN_LIBS) -lm -o $@

serial: wave.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -Wno-unknown-pragmas $(LDFLAGS) $< -lm -o $@

.PHONY: clean
clean:
	rm -rf wave serial wave.ppm *.kgen.* .kgen

include $(shell pkg-config --variable=makefile kgen)
