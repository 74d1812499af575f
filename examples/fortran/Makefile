# make [KGEN_BACKEND=cuda|hip|cpu] && ./vectors

FC = gfortran
include $(shell pkg-config --variable=makefile kgen)

vectors: main.o kgen.o blas_kgen.o blas.kgen.o
	$(FC) $(LDFLAGS) $^ $(KGEN_LIBS) -o $@

blas.kgen.h: KGEN_FLAGS += --fortran=blas_kgen.f90

kgen.o: $(KGEN_FORTRAN_MODULE) ; $(FC) $(FFLAGS) -c $<
blas_kgen.o: blas.kgen.h kgen.o ; $(FC) $(FFLAGS) -c blas_kgen.f90
main.o: main.f90 blas_kgen.o ; $(FC) $(FFLAGS) -c $<

.PHONY: clean
clean: kgen-clean
	rm -f vectors *.o *.mod blas_kgen.f90
