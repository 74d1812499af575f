## The manual. Every page is installed without being listed.

dist_doc_DATA = $(wildcard $(srcdir)/README.md $(srcdir)/NEWS $(srcdir)/docs/*.md $(srcdir)/docs/*.svg)
dist_man_MANS = docs/kgen.1
