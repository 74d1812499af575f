# Builds `program` in the current folder from the sources in SUITE, a folder of bench/.
#
# Files with a kgen pragma go through kgen. The others get the compiler and the flags that
# generated sources get, so a hand-written baseline is built like kgen's code. A suite's own
# suite.mk may add to KGEN_FLAGS, KGEN_DEVICE_FLAGS, CPPFLAGS and LDLIBS, also per target.

vpath %.c $(SUITE)
vpath %.cpp $(SUITE)
vpath %.cu $(SUITE)

sources := $(wildcard $(addprefix $(SUITE)/*.,c cpp cu))
marked := $(shell grep -lE '^\s*.\s*pragma\s+kgen|_Pragma.*kgen' $(sources))
stems = $(basename $(notdir $1))
headers := $(addsuffix .kgen.h,$(call stems,$(marked)))
plain_objects := $(addsuffix .o,$(call stems,$(filter-out $(marked),$(sources))))

CPPFLAGS = -I. -I$(SUITE) -I$(SUITE)/..
KGEN_DEVICE_FLAGS = $(flags_$(KGEN_BACKEND))
flags_cpu = -march=native -fopenmp
flags_cuda = --extended-lambda

program: $(plain_objects) $(headers:.h=.o)
	$(CC) $^ $(KGEN_LIBS) $(LDLIBS) -o $@

$(plain_objects): $(headers)

%.o: %.cu ; $(KGEN_COMPILE) -MMD -MP -c $< -o $@
%.o: %.cpp ; $(KGEN_COMPILE) -MMD -MP -c $< -o $@
%.o: %.c ; $(CC) -O3 $(KGEN_CFLAGS) $(CPPFLAGS) -MMD -MP -c $< -o $@

include $(wildcard *.d $(SUITE)/suite.mk)
include $(shell pkg-config --variable=makefile kgen)

program: $(shell pkg-config --variable=libdir kgen-$(KGEN_BACKEND))/libkgen-$(KGEN_BACKEND).a
