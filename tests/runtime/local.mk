TESTS += \
	tests/runtime/api.test \
	tests/runtime/core.test \
	tests/runtime/footprints.test \
	tests/runtime/hip.test \
	tests/runtime/hosting.test \
	tests/runtime/launches.test
