# Builds $(NAME) from main.c and the kernels of $(NAME).c or $(NAME).cu:
#     make [KGEN_BACKEND=cuda|hip|cpu] && ./$(NAME)

CFLAGS += -I. $(KGEN_CFLAGS)

$(NAME): main.o $(NAME).kgen.o
	$(CC) $(LDFLAGS) $^ $(KGEN_LIBS) -lm -o $@

main.o: $(NAME).kgen.h

.PHONY: clean
clean:
	rm -rf $(NAME) *.o *.kgen.* .kgen

include $(shell pkg-config --variable=makefile kgen)
