TESTS += \
	tests/device/aliases.test \
	tests/device/collectives.test \
	tests/device/emulator.test \
	tests/device/examples.test \
	tests/device/spellings.test
