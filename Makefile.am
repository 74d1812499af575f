## One Makefile for the whole tree, with a fragment per folder. It needs GNU make.

ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/runtime/include
AM_CFLAGS = -std=c11 $(WARNING_FLAGS) $(SANITIZER_FLAGS)

bin_PROGRAMS =
check_LIBRARIES =
check_PROGRAMS =
lib_LIBRARIES =
noinst_LIBRARIES =
CLEANFILES =
EXTRA_DIST = \
	.clang-format \
	.clang-tidy \
	.shellcheckrc \
	LICENSE \
	bootstrap \
	build-aux/install-packages.sh \
	build-aux/lint.sh

include runtime/local.mk
include generator/local.mk
include integration/local.mk
include tests/local.mk
include examples/local.mk
include bench/local.mk
include docs/local.mk

all-local: tests/config.sh $(wildcard pkgconfig/*.pc)
install-data-local: install-headers install-pkgconfig
uninstall-local: uninstall-headers uninstall-pkgconfig
clean-local: clean-tests clean-bench

uninstall-hook:
	-rmdir "$(DESTDIR)$(pkgdatadir)" "$(DESTDIR)$(docdir)" "$(DESTDIR)$(cmakedir)"

## Some folders are distributed whole; a build in the source tree leaves its products in them.
dist-hook:
	chmod -R u+w $(distdir)
	find $(distdir) \( -name '*.log' -o -name '*.trs' -o -name '*.o' -o -regex '.*[.]kgen[.][a-z]*' \
	    -o -name .kgen -o -name .deps -o -name .dirstamp \) -prune -exec rm -rf {} +

.PHONY: lint
lint: kgen$(EXEEXT)
	@$(srcdir)/build-aux/lint.sh $(FILES)
