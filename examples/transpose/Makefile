NAME = transpose
include ../common/example.mk
