## Each example is a project of its own, which the tests build. Its folder is distributed whole.

EXTRA_DIST += $(patsubst %/,%,$(filter %/,$(wildcard $(srcdir)/examples/*/)))
