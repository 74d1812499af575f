# The kernels under test are the examples' own.

examples := votes spmv scan transpose histogram nbody
folders := $(addprefix $(SUITE)/../../examples/,$(examples))
vpath %.cu $(folders)
CPPFLAGS += $(addprefix -I,$(folders))

program: $(examples:=.kgen.o)
examples.o: $(examples:=.kgen.h)
