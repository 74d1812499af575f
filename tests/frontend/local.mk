TESTS += \
	tests/frontend/guards.test
