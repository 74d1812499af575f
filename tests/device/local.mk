TESTS += \
	tests/device/aliases.test \
	tests/device/collectives.test \
	tests/device/emulator.test \
	tests/device/examples.test \
	tests/device/hip_builds.test \
	tests/device/hip_versions.test \
	tests/device/spellings.test
