NAME = nbody
include ../common/example.mk
