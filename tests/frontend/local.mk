TESTS += \
	tests/frontend/guards.test \
	tests/frontend/messages.test \
	tests/frontend/plans.test \
	tests/frontend/programs.test \
	tests/frontend/toolkits.test
