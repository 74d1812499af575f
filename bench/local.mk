## `make bench [BENCH='NAME...']` builds and runs the folders of bench/ (see bench/run.sh).

EXTRA_DIST += $(filter-out %/local.mk,$(wildcard $(srcdir)/bench/*))

.PHONY: bench clean-bench
bench: all
	@PKG_CONFIG_PATH='$(abs_builddir)/pkgconfig' CC='$(CC)' CXX='$(CXX)' \
	    $(srcdir)/bench/run.sh bench-build $(BENCH)

clean-bench:
	rm -rf bench-build
