TESTS += \
	tests/frontend/analysis.test \
	tests/frontend/assembly.test \
	tests/frontend/guards.test \
	tests/frontend/in_place.test \
	tests/frontend/lanes.test \
	tests/frontend/layout.test \
	tests/frontend/messages.test \
	tests/frontend/outputs.test \
	tests/frontend/plans.test \
	tests/frontend/programs.test \
	tests/frontend/saved_files.test \
	tests/frontend/scans.test \
	tests/frontend/toolkits.test \
	tests/frontend/vendor_code.test
