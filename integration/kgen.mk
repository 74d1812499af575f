# Rules that make STEM.kgen.h and STEM.kgen.o from STEM.c, .cpp, .cu or .hip (GNU make 4.2),
# and the Python module STEM_kgen.py with its library, libSTEM_kgen.so.
#
#   app: main.o saxpy.kgen.o ; $(CC) $^ $(KGEN_LIBS) -o $@
#   main.o: saxpy.kgen.h
#   CFLAGS += $(KGEN_CFLAGS)
#   include $(shell pkg-config --variable=makefile kgen)
#
# Set before the include:
#   KGEN_BACKEND        cuda, hip or cpu; default: the first of them that is installed
#   KGEN_ARCH           such as `sm_80 sm_90 gfx90a`; default: this machine's GPUs
# Set anywhere, also per target:
#   KGEN_FLAGS          for kgen
#   KGEN_DEVICE_FLAGS   for the compiler of generated sources, and for kgen where they matter
#   CPPFLAGS            for both
#   CFLAGS, CXXFLAGS    the host's; kernels get those of their language that apply to them
#   LDFLAGS, LDLIBS     for a Python module's library
#   KGEN, NVCC, HIPCC, CC, CXX
# Defined here: KGEN_CFLAGS, KGEN_LIBS, KGEN_COMPILE, KGEN_FORTRAN_MODULE and the target kgen-clean.

KGEN_PKG_CONFIG ?= $(or $(PKG_CONFIG),pkg-config)
kgen_variable = $(shell $(KGEN_PKG_CONFIG) --variable=$2 $1)
kgen_installed := $(shell for backend in cuda hip cpu; do \
    $(KGEN_PKG_CONFIG) --exists kgen-$$backend && echo $$backend; done)

KGEN_BACKEND ?= $(firstword $(kgen_installed))
kgen_backend := $(filter $(KGEN_BACKEND),$(kgen_installed))
ifneq ($(words $(kgen_backend)),1)
$(error KGEN_BACKEND is '$(KGEN_BACKEND)', but pkg-config finds these kgen runtimes: \
    $(or $(kgen_installed),none))
endif

kgen_arch := $(call kgen_variable,kgen,kgen_arch)
kgen_arch_list := $(shell $(kgen_arch) --list $(kgen_backend) '$(KGEN_ARCH)')
ifneq ($(.SHELLSTATUS),0)
$(error cannot build for KGEN_ARCH '$(KGEN_ARCH)')
endif
kgen_arch_flags := $(shell $(kgen_arch) --flags $(kgen_backend) $(kgen_arch_list))

kgen_program := $(abspath $(call kgen_variable,kgen,kgen))
kgen_compile_program := $(abspath $(call kgen_variable,kgen,kgen_compile))
kgen_suffix := $(call kgen_variable,kgen-$(kgen_backend),suffix)
kgen_found_compiler := $(call kgen_variable,kgen-$(kgen_backend),compiler)
kgen_device_flags := $(call kgen_variable,kgen-$(kgen_backend),device_flags)
kgen_compiler_cuda = $(or $(NVCC),$(kgen_found_compiler))
kgen_compiler_hip = $(or $(HIPCC),$(kgen_found_compiler))
kgen_compiler_cpu = $(CXX)

# The flags of an input with the suffix $1, and then $2. The host code of a .cu or .hip file may be
# C or C++. kgen-automake.mk sets the first five otherwise.
kgen_cflags = $(CFLAGS)
kgen_cxxflags = $(CXXFLAGS)
kgen_input_flags = $(kgen_host_flags) $(CPPFLAGS)
kgen_ldflags = $(LDFLAGS)
kgen_quiet =
kgen_language_flags = $(if $(filter .cpp,$1),,$(kgen_cflags)) $(if $(filter .c,$1),,$(kgen_cxxflags))
kgen_host_flags = $(call kgen_marked,$(subst $(strip $(KGEN_CFLAGS)),,$(kgen_language_flags) $2))
kgen_marked = $(if $(strip $1),--host-flags $1 --end-host-flags)

KGEN ?= $(kgen_program)
KGEN_CFLAGS := $(shell $(KGEN_PKG_CONFIG) --cflags kgen-$(kgen_backend))
KGEN_LIBS := $(shell $(KGEN_PKG_CONFIG) --libs kgen-$(kgen_backend))
KGEN_FORTRAN_MODULE := $(call kgen_variable,kgen,fortran_module)
KGEN_COMPILE = $(kgen_compile_program) $(kgen_backend) $(kgen_compiler_$(kgen_backend)) \
    $(kgen_device_flags) $(kgen_arch_flags) $(KGEN_CFLAGS) '--host-compiler=$(subst ','\'',$(CC))' \
    $(call kgen_input_flags,$(suffix $(kgen_input)),$(kgen_inherited_flags)) --device-flags $(KGEN_DEVICE_FLAGS)

# kgen is told the architectures only when it compiles too. Nor does it get the device flags that
# cannot change how the input is read, so that changing those just compiles. It gets all if some
# flag may be the argument of another, or a part of a string.
kgen_sees_machine = $(filter --report --tuned --tuned=% -Wspill -Werror=spill,$(KGEN_FLAGS))
kgen_back_end_flags = -g -g0 -g1 -g2 -g3 -ggdb -lineinfo --generate-line-info -Wall -Wextra -Werror \
    -Wno-% -gencode=% -arch=% --offload-arch=% -maxrregcount=% --maxrregcount=% -Xptxas=%
kgen_has_arguments = $(findstring ',$1)$(findstring ",$1)$(findstring \,$1)$(strip \
    $(foreach flag,$(filter -X% -mllvm --%-options,$1),$(if $(findstring =,$(flag)),,$(flag))))
kgen_command = $(KGEN) --backend=$(kgen_backend)$(kgen_python_flag) \
    $(if $(kgen_sees_machine),$(addprefix --arch=,$(kgen_arch_list))) $(KGEN_FLAGS)
kgen_parse_flags = $(kgen_input_flags) --device-flags \
    $(if $(kgen_sees_machine)$(call kgen_has_arguments,$(KGEN_DEVICE_FLAGS)),$(KGEN_DEVICE_FLAGS), \
        $(filter-out $(kgen_back_end_flags),$(KGEN_DEVICE_FLAGS)))

# make 4.3 sometimes leaves the last newline in a file's text, which would cut a command in two.
define kgen_newline


endef
kgen_read = $(subst $(kgen_newline),,$(file <$1))

# .kgen/ keeps two notes on each target: its depfile, and the settings that last made it. The
# second is removed first and written last, so a run that fails or is killed is done again.
kgen_notes = .kgen/$(subst /,^,$@)
kgen_begin = @mkdir -p .kgen $(@D) && rm -f $(kgen_notes).settings
kgen_write = printf '%s\n' '$(subst ','\'',$1)' >$2
kgen_end = @$(call kgen_write,$1,$(kgen_notes).settings)
kgen_same = $(and $(findstring $(strip $1),$(strip $2)),$(findstring $(strip $2),$(strip $1)))
kgen_if_changed = $(if $(call kgen_same,$1,$(call kgen_read,$(kgen_notes).settings)),,.kgen-force)

# A third note names the input. The depfiles must not: after `mv k.c k.cpp`, make would still
# look for k.c, or take it for a file that it can make.
kgen_input_note = $(basename $(kgen_notes)).input
kgen_input = $(call kgen_read,$(kgen_input_note))
kgen_if_input_is_gone = $(if $(filter-out $(wildcard $(kgen_input)),$(kgen_input)),.kgen-force)
kgen_keep_depfile = @awk -v input='$1' '$$1 != input ":" { \
    for (n = 1; n <= NF; n++) if ($$n == input) $$n = ""; print }' \
    $(kgen_notes).draft >$(kgen_notes).d && rm $(kgen_notes).draft

# With `main.o: CFLAGS += -DX`, make hands -DX to the header that main.o needs, but not to the
# kernels' object. That must be compiled as kgen read it, so a fourth note has the header's flags.
kgen_flags_note = $(basename $(kgen_notes)).flags
kgen_inherited_flags = $(call kgen_unless_same,$(call kgen_read,$(kgen_flags_note)), \
    $(call kgen_language_flags,$(suffix $(kgen_input))))
kgen_unless_same = $(if $(kgen_same),,$1)

# The host source is kept out of the way of $(wildcard *.c).
kgen_host_source = $(if $(filter .c,$1),$(basename $(kgen_notes)).host.c)
kgen_source = $(basename $@).$(kgen_suffix)
kgen_settings = $(kgen_command) $(VPATH) $1 -- $(kgen_parse_flags)
kgen_header_triggers = $(wildcard $(KGEN)) $(call kgen_if_changed,$(kgen_settings)) \
    $(kgen_if_input_is_gone) $(foreach kgen_file,$(kgen_source) $(kgen_host_source) $(kgen_module), \
        $(if $(wildcard $(kgen_file)),,.kgen-force))
kgen_object_triggers = $(call kgen_if_changed,$(KGEN_COMPILE)) $(kgen_if_input_is_gone)

# A Python module's source has more entry points than a program's, so it is built apart.
kgen_module = $(patsubst %.kgen.h,%_kgen.py,$(filter .kgen/python/%,$@))
kgen_python_flag = $(if $(kgen_module), --python=$(kgen_module))
kgen_python_object = .kgen/python/$(@:_kgen.py=.kgen.o)
kgen_library_of = $(dir $1)lib$(notdir $(1:.py=.so))
kgen_link_settings = $(CC) -shared -Wl,--version-script=$(call kgen_variable,kgen,python_exports) \
    $(kgen_ldflags) $1 $(KGEN_LIBS) $(LDLIBS)
kgen_module_triggers = $(call kgen_if_changed,$(call kgen_link_settings,)) \
    $(if $(wildcard $(call kgen_library_of,$@)),,.kgen-force)

define kgen_link
$(kgen_begin)
$(kgen_quiet)$(call kgen_link_settings,$(filter %.o %.a,$^)) -o $(call kgen_library_of,$@)
@cp .kgen/python/$@ $@
$(call kgen_end,$(call kgen_link_settings,))
endef

define kgen_generate
$(kgen_begin)
$(kgen_quiet)$(kgen_command) -o $(kgen_source) --header=$@ $(addprefix --host-source=,$(kgen_host_source)) \
    -MMD -MP -MT $@ -MF $(kgen_notes).draft $< -- $(kgen_parse_flags)
@touch $(kgen_source) && echo '$<' >$(kgen_input_note)
@$(call kgen_write,$(kgen_language_flags),$(kgen_flags_note))
$(call kgen_keep_depfile,$<)
$(call kgen_end,$(kgen_settings))
endef

define kgen_compile
$(kgen_begin)
@test -e '$(or $(kgen_input),.)' || { echo '$@: its input $(kgen_input) is gone' >&2 && false; }
$(kgen_quiet)$(KGEN_COMPILE) --generated=$(kgen_notes).macros \
    -MMD -MP -MT $@ -MF $(kgen_notes).draft -c $(kgen_source) -o $@
$(call kgen_keep_depfile,$(kgen_input))
$(call kgen_end,$(KGEN_COMPILE))
endef

# No target from here may become the default goal.
kgen_default_goal := $(.DEFAULT_GOAL)
kgen_depfiles = $(wildcard .kgen/*.d .kgen/.*.d)
include $(kgen_depfiles)
kgen_stems = $(subst ^,/,$(patsubst .kgen/%.h.d,%,$(filter %.h.d,$(kgen_depfiles))))
kgen_modules = $(patsubst .kgen/python/%.kgen,%_kgen.py,$(filter .kgen/python/%,$(kgen_stems)))
kgen-clean:
	rm -rf .kgen $(foreach suffix,h o lo cu hip cpp,$(addsuffix .$(suffix),$(kgen_stems))) \
	    $(foreach module,$(kgen_modules),$(module) $(call kgen_library_of,$(module)))
.DEFAULT_GOAL := $(kgen_default_goal)

.PHONY: kgen-clean .kgen-force
.PRECIOUS: %.kgen.h %_kgen.py .kgen/python/%.kgen.h .kgen/python/%.kgen.o
.SECONDEXPANSION:

# One run of kgen writes two files. The header is the target that stands for both, and the
# source is touched so that it is never the older.
%.kgen.h: %.c $$(call kgen_header_triggers,.c) ; $(call kgen_generate,.c)
%.kgen.h: %.cpp $$(call kgen_header_triggers,.cpp) ; $(call kgen_generate,.cpp)
%.kgen.h: %.cu $$(call kgen_header_triggers,.cu) ; $(call kgen_generate,.cu)
%.kgen.h: %.hip $$(call kgen_header_triggers,.hip) ; $(call kgen_generate,.hip)
%.kgen.cpp: %.kgen.h ;
%.kgen.cu: %.kgen.h ;
%.kgen.hip: %.kgen.h ;

%.kgen.o: %.kgen.h $$(kgen_object_triggers) ; $(kgen_compile)

# A generated source that outlived its header must not fall to a general rule such as %.o: %.cpp.
%.kgen.o: %.kgen.cpp .kgen-force ; $(kgen_compile)
%.kgen.o: %.kgen.cu .kgen-force ; $(kgen_compile)
%.kgen.o: %.kgen.hip .kgen-force ; $(kgen_compile)

.kgen/python/%.kgen.h: %.c $$(call kgen_header_triggers,.c) ; $(call kgen_generate,.c)
.kgen/python/%.kgen.h: %.cpp $$(call kgen_header_triggers,.cpp) ; $(call kgen_generate,.cpp)
.kgen/python/%.kgen.h: %.cu $$(call kgen_header_triggers,.cu) ; $(call kgen_generate,.cu)
.kgen/python/%.kgen.h: %.hip $$(call kgen_header_triggers,.hip) ; $(call kgen_generate,.hip)
.kgen/python/%.kgen.o: .kgen/python/%.kgen.h $$(kgen_object_triggers) ; $(kgen_compile)
%_kgen.py: $$(kgen_python_object) $$(kgen_module_triggers) ; $(kgen_link)
lib%_kgen.so: %_kgen.py ;
