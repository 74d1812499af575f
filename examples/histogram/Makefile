NAME = histogram
include ../common/example.mk
