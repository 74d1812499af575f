TESTS += \
	tests/tuning/candidates.test \
	tests/tuning/compilers.test \
	tests/tuning/report.test \
	tests/tuning/runs.test \
	tests/tuning/winners.test
