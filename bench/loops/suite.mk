# restricted.cu is kernels.cu with restrict on the loops' pointers, and a prefix on their names.

restricted.cu: $(SUITE)/kernels.cu
	sed -E -e '/^#define PARAMETERS/s/\*/*__restrict__ /g' \
	    -e 's/^(KERNEL\(|template <class T> __device__ void )/&restricted_/' $< >$@

program: restricted.kgen.o
main.o: restricted.kgen.h
