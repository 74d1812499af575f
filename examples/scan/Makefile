NAME = scan
include ../common/example.mk
