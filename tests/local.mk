## The test suite: bash scripts that print TAP (see tests/lib.sh).

## The areas with the longest tests come first, so that a parallel run ends with every core busy.
TESTS =
include tests/differential/local.mk
include tests/meaning/local.mk
include tests/device/local.mk
include tests/wrappers/local.mk
include tests/frontend/local.mk
include tests/integration/local.mk
include tests/python/local.mk
include tests/runtime/local.mk
include tests/tuning/local.mk
include tests/fuzz/local.mk
include tests/faults/local.mk

## Each area's folder is distributed whole, so fixtures need no line here.
EXTRA_DIST += \
	tests/check.h \
	tests/lib.sh \
	$(patsubst %/,%,$(filter %/,$(wildcard $(srcdir)/tests/*/)))

TEST_EXTENSIONS = .test
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(srcdir)/tests/support/driver.sh $(srcdir)/build-aux/tap-driver.sh
## A failed check also sets the exit status, and must not count twice. A crash leaves no plan.
AM_TEST_LOG_DRIVER_FLAGS = --ignore-exit
AM_TESTS_ENVIRONMENT = export KGEN_BUILD='$(abs_builddir)';

.PHONY: clean-tests
clean-tests:
	rm -rf scratch
