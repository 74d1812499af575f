# The everyday loops are those of the GPU's benchmark.

vpath kernels.cu $(SUITE)/../loops

program: kernels.kgen.o
everyday.o: kernels.kgen.h

# A short loop that crosses a cache line of code loses up to 10%, so both sides align theirs.
KGEN_DEVICE_FLAGS += -falign-loops=64
