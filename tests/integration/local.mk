TESTS += \
	tests/integration/autotools.test \
	tests/integration/cmake.test \
	tests/integration/flags.test \
	tests/integration/fortran.test \
	tests/integration/harness.test \
	tests/integration/help.test \
	tests/integration/install.test \
	tests/integration/libclang.test \
	tests/integration/make.test \
	tests/integration/meson.test \
	tests/integration/mpi.test \
	tests/integration/release.test \
	tests/integration/samples.test \
	tests/integration/toolchains.test \
	tests/integration/tutorial.test \
	tests/integration/wave.test

## The installed copy that the tests share. It is staged for one prefix and used from another.
scratch/installed: $(PROGRAMS) $(lib_LIBRARIES) $(DATA) $(SCRIPTS) $(wildcard pkgconfig/*.pc)
	rm -rf $@ $@.stage
	$(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(abs_builddir)/$@.stage' prefix=/opt/kgen libdir=/opt/kgen/lib
	mv $@.stage/opt/kgen $@ && touch $@ && rm -r $@.stage
