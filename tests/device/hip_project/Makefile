CXXFLAGS += $(KGEN_CFLAGS)
program: main.o scale.kgen.o ; $(CC) -pie $^ $(KGEN_LIBS) -o $@
main.o: scale.kgen.h
include $(shell pkg-config --variable=makefile kgen)
