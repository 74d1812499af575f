# The second build, which `run` makes, sets TUNED.
KGEN_FLAGS += --tune $(if $(TUNED),--tuned=$(TUNED) --explain)
