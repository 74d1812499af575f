TESTS += \
	tests/faults/architectures.test \
	tests/faults/bounds.test \
	tests/faults/command.test \
	tests/faults/golden.test \
	tests/faults/limits.test \
	tests/faults/narrow_clamps.test \
	tests/faults/outputs.test \
	tests/faults/paths.test \
	tests/faults/reported.test \
	tests/faults/toolchains.test
