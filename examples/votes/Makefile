NAME = votes
include ../common/example.mk
