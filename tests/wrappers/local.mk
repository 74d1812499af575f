TESTS += \
	tests/wrappers/reductions.test \
	tests/wrappers/scans.test \
	tests/wrappers/code.test \
	tests/wrappers/windows.test \
	tests/wrappers/ranks.test \
	tests/wrappers/axes.test \
	tests/wrappers/lanes.test \
	tests/wrappers/names.test \
	tests/wrappers/chain.test
