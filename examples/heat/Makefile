# make [KGEN_BACKEND=cuda|hip|cpu] && mpirun -n 4 ./heat [CELLS [STEPS [PICTURE.ppm]]]

CC = mpicc
CFLAGS = -O2
CPPFLAGS += -I.
%.o: %.c ; $(CC) $(CPPFLAGS) $(CFLAGS) $(KGEN_CFLAGS) -c $< -o $@

objects = main.o solver.o picture.o

heat: $(objects) kernels.kgen.o
	$(CC) $(LDFLAGS) $^ $(KGEN_LIBS) -o $@

$(objects): box.h picture.h solver.h kernels.kgen.h

.PHONY: clean
clean: kgen-clean
	rm -f heat $(objects)

include $(shell pkg-config --variable=makefile kgen)
