TESTS += \
	tests/integration/autotools.test \
	tests/integration/cmake.test \
	tests/integration/fortran.test \
	tests/integration/harness.test \
	tests/integration/help.test \
	tests/integration/install.test \
	tests/integration/make.test \
	tests/integration/meson.test \
	tests/integration/mpi.test \
	tests/integration/release.test \
	tests/integration/samples.test \
	tests/integration/toolchains.test
