# The second build, which `run` makes, sets TUNED.
KGEN_FLAGS += --tune $(if $(TUNED),--tuned=$(TUNED) --explain)

# The baselines are not tuned.
fixed_lanes.kgen.h: KGEN_FLAGS =
