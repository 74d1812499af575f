## What other projects' builds use.

dist_pkgdata_DATA = \
	integration/kgen-automake.mk \
	integration/kgen-python.map \
	integration/kgen.f90 \
	integration/kgen.mk
dist_pkgdata_SCRIPTS = integration/kgen-arch

aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = integration/kgen.m4

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = integration/completion/kgen

cmakedir = $(libdir)/cmake/kgen
nodist_cmake_DATA = \
	cmake/kgen/kgen-config-version.cmake \
	cmake/kgen/kgen-config.cmake

## configure writes pkgconfig/*.pc for the build tree. Installing one points its folders at the
## installed ones, by relative paths, so that a staged or moved prefix works.
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_files = kgen.pc $(patsubst lib%.a,%.pc,$(lib_LIBRARIES))
relocate = -e "s|^$1=.*|$1=\$${pcfiledir}/$$(realpath -sm --relative-to='$(pkgconfigdir)' '$($1)')|"

.PHONY: install-pkgconfig uninstall-pkgconfig
install-pkgconfig: $(addprefix pkgconfig/,$(pkgconfig_files))
	$(MKDIR_P) "$(DESTDIR)$(pkgconfigdir)"
	for file in $(pkgconfig_files); do \
	    sed $(foreach dir,bindir libdir includedir pkgdatadir,$(call relocate,$(dir))) \
	        pkgconfig/$$file >"$(DESTDIR)$(pkgconfigdir)/$$file" && \
	    chmod 644 "$(DESTDIR)$(pkgconfigdir)/$$file" || exit; \
	done

uninstall-pkgconfig:
	rm -f $(foreach file,$(pkgconfig_files),"$(DESTDIR)$(pkgconfigdir)/$(file)")
