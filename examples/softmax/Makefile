NAME = softmax
include ../common/example.mk
