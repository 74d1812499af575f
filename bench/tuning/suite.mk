# The second build, which `run` makes, sets TUNED.
KGEN_FLAGS += --tune $(if $(TUNED),--tuned=$(TUNED) --explain)

# The rivals run as they are written.
fixed_lanes.kgen.h: KGEN_FLAGS =
