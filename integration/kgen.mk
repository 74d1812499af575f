# Rules that make STEM.kgen.h and STEM.kgen.o from STEM.c, .cpp, .cu or .hip (GNU make 4.2).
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
#   KGEN, NVCC, HIPCC, CXX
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
kgen_suffix := $(call kgen_variable,kgen-$(kgen_backend),suffix)
kgen_found_compiler := $(call kgen_variable,kgen-$(kgen_backend),compiler)
kgen_device_flags := $(call kgen_variable,kgen-$(kgen_backend),device_flags)
kgen_compiler_cuda = $(or $(NVCC),$(kgen_found_compiler))
kgen_compiler_hip = $(or $(HIPCC),$(kgen_found_compiler))
kgen_compiler_cpu = $(CXX)

# kgen-automake.mk adds to these.
kgen_cppflags = $(CPPFLAGS)
kgen_quiet =

# nvcc warns about a second -std.
kgen_own_standard = $(if $(filter -std=%,$(kgen_cppflags) $(KGEN_DEVICE_FLAGS)),-std=%)
kgen_default_flags = $(filter-out $(kgen_own_standard),$(kgen_device_flags))

KGEN ?= $(kgen_program)
KGEN_CFLAGS := $(shell $(KGEN_PKG_CONFIG) --cflags kgen-$(kgen_backend))
KGEN_LIBS := $(shell $(KGEN_PKG_CONFIG) --libs kgen-$(kgen_backend))
KGEN_FORTRAN_MODULE := $(call kgen_variable,kgen,fortran_module)
KGEN_COMPILE = $(kgen_compiler_$(kgen_backend)) $(kgen_default_flags) $(kgen_arch_flags) \
    $(KGEN_CFLAGS) $(kgen_cppflags) $(KGEN_DEVICE_FLAGS)

# kgen is told the architectures and device flags only when they can change what it does, so that
# changing them otherwise just compiles.
kgen_sees_machine = $(filter --report --tuned=% -Wspill -Werror=spill,$(KGEN_FLAGS))
kgen_sees_device_flags = $(kgen_sees_machine)$(filter -D% -U% -I% -i% -std% -Wp% -Xcompiler% \
    -Xpreprocessor -optf% --define% --undefine% --include% --pre-include% --system-include% --std% \
    --compiler-options% --options-file% -Ofast -f%-math -f%-char, \
    $(KGEN_DEVICE_FLAGS))
kgen_command = $(KGEN) --backend=$(kgen_backend) \
    $(if $(kgen_sees_machine),$(addprefix --arch=,$(kgen_arch_list))) $(KGEN_FLAGS)
kgen_parse_flags = $(kgen_cppflags) $(if $(kgen_sees_device_flags),$(KGEN_DEVICE_FLAGS))

# .kgen/ keeps two notes on each target: its depfile, and the settings that last made it. The
# second is removed first and written last, so a run that fails or is killed is done again.
kgen_notes = .kgen/$(subst /,^,$@)
kgen_begin = @mkdir -p .kgen $(@D) && rm -f $(kgen_notes).settings
kgen_end = @printf '%s\n' '$(subst ','\'',$($1))' >$(kgen_notes).settings
kgen_same = $(and $(findstring $(strip $1),$(strip $2)),$(findstring $(strip $2),$(strip $1)))
kgen_if_changed = $(if $(call kgen_same,$($1),$(file <$(kgen_notes).settings)),,.kgen-force)

kgen_source = $(basename $@).$(kgen_suffix)
kgen_settings = $(kgen_command) -- $(kgen_parse_flags)
kgen_header_triggers = $(wildcard $(KGEN)) $(call kgen_if_changed,kgen_settings) \
    $(if $(wildcard $(kgen_source)),,.kgen-force)

define kgen_generate
$(kgen_begin)
$(kgen_quiet)$(kgen_command) -o $(kgen_source) --header=$@ \
    -MMD -MP -MT $@ -MF $(kgen_notes).d $< $(if $(strip $(kgen_parse_flags)),-- $(kgen_parse_flags))
@touch $(kgen_source)
$(call kgen_end,kgen_settings)
endef

define kgen_compile
$(kgen_begin)
$(kgen_quiet)$(KGEN_COMPILE) -MMD -MP -MT $@ -MF $(kgen_notes).d -c $(kgen_source) -o $@
$(call kgen_end,KGEN_COMPILE)
endef

# No target from here may become the default goal.
kgen_default_goal := $(.DEFAULT_GOAL)
kgen_depfiles = $(wildcard .kgen/*.d .kgen/.*.d)
include $(kgen_depfiles)
kgen_stems = $(subst ^,/,$(patsubst .kgen/%.h.d,%,$(filter %.h.d,$(kgen_depfiles))))
kgen-clean: ; rm -rf .kgen $(foreach suffix,h o lo cu hip cpp,$(addsuffix .$(suffix),$(kgen_stems)))
.DEFAULT_GOAL := $(kgen_default_goal)

.PHONY: kgen-clean .kgen-force
.PRECIOUS: %.kgen.h
.SECONDEXPANSION:

# One run of kgen writes two files. The header is the target that stands for both, and the
# source is touched so that it is never the older.
%.kgen.h: %.c $$(kgen_header_triggers) ; $(kgen_generate)
%.kgen.h: %.cpp $$(kgen_header_triggers) ; $(kgen_generate)
%.kgen.h: %.cu $$(kgen_header_triggers) ; $(kgen_generate)
%.kgen.h: %.hip $$(kgen_header_triggers) ; $(kgen_generate)
%.kgen.cpp: %.kgen.h ;
%.kgen.cu: %.kgen.h ;
%.kgen.hip: %.kgen.h ;

%.kgen.o: %.kgen.h $$(call kgen_if_changed,KGEN_COMPILE) ; $(kgen_compile)

# A generated source that outlived its header must not fall to a general rule such as %.o: %.cpp.
%.kgen.o: %.kgen.cpp .kgen-force ; $(kgen_compile)
%.kgen.o: %.kgen.cu .kgen-force ; $(kgen_compile)
%.kgen.o: %.kgen.hip .kgen-force ; $(kgen_compile)
