NAME = spmv
include ../common/example.mk
