## The test suite: bash scripts that print TAP (see tests/lib.sh).

TESTS = \
	tests/runtime/api.test \
	tests/runtime/core.test \
	tests/runtime/launches.test \
	tests/integration/release.test \
	tests/integration/autotools.test \
	tests/integration/cmake.test \
	tests/integration/fortran.test \
	tests/integration/help.test \
	tests/integration/install.test \
	tests/integration/make.test \
	tests/integration/meson.test \
	tests/integration/mpi.test \
	tests/integration/samples.test \
	tests/integration/toolchains.test \
	tests/integration/harness.test

## Each area's folder is distributed whole, so fixtures need no line here.
EXTRA_DIST += \
	tests/check.h \
	tests/lib.sh \
	tests/support \
	$(sort $(patsubst %/,%,$(dir $(wildcard $(srcdir)/tests/*/*.test))))

TEST_EXTENSIONS = .test
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export KGEN_BUILD='$(abs_builddir)';

.PHONY: clean-tests
clean-tests:
	rm -rf scratch
