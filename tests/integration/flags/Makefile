# Flags of every kind, some of which no C++ compiler takes.
CFLAGS = -std=c11 -O1 -Wall -Wstrict-prototypes -Wp,-DNDEBUG -funsigned-char -fshort-enums -fwrapv \
    -DTAPS=1,2,1 '-DTEXT="a, b; $$c\n"' -include forced.h -iquote . $(MORE) $(KGEN_CFLAGS)
CXXFLAGS = -DTAPS=wrong

app: main.o libweigh.so ; $(CC) $^ -Wl,-rpath,$(CURDIR) $(KGEN_LIBS) -o $@
libweigh.so: weigh.kgen.o ; $(CC) -shared $^ $(KGEN_LIBS) -o $@
main.o: weigh.kgen.h

include $(shell pkg-config --variable=makefile kgen)
