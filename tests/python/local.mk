TESTS += \
	tests/python/builds.test \
	tests/python/calls.test \
	tests/python/text.test
