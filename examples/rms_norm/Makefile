# Builds the module norm_kgen.py from norm.cu. With PyTorch:
#     make [KGEN_BACKEND=cuda|hip|cpu] && python3 rms_norm.py [cuda|cpu]

all: norm_kgen.py

.PHONY: all clean
clean: kgen-clean

include $(shell pkg-config --variable=makefile kgen)
