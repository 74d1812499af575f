## The runtimes: one static, position-independent library per backend, from three lists of files.

runtime_core_sources = \
	runtime/core/affine.c \
	runtime/core/affine.h \
	runtime/core/aliases.c \
	runtime/core/aliases.h \
	runtime/core/axes.c \
	runtime/core/axes.h \
	runtime/core/axes_check.c \
	runtime/core/axes_fit.c \
	runtime/core/backend.h \
	runtime/core/block_fit.c \
	runtime/core/bounds.c \
	runtime/core/bounds.h \
	runtime/core/choose.c \
	runtime/core/choose.h \
	runtime/core/conditions.c \
	runtime/core/conflicts.c \
	runtime/core/conflicts.h \
	runtime/core/cooperative.c \
	runtime/core/cooperative.h \
	runtime/core/device.c \
	runtime/core/device.h \
	runtime/core/distances.c \
	runtime/core/distances.h \
	runtime/core/dlpack.c \
	runtime/core/dlpack.h \
	runtime/core/equation.c \
	runtime/core/equation.h \
	runtime/core/error.c \
	runtime/core/error.h \
	runtime/core/fold.c \
	runtime/core/fold.h \
	runtime/core/footprints.c \
	runtime/core/footprints.h \
	runtime/core/fork.c \
	runtime/core/fork.h \
	runtime/core/formulas.c \
	runtime/core/formulas.h \
	runtime/core/instrumentation.c \
	runtime/core/intervals.c \
	runtime/core/job.h \
	runtime/core/lanes.c \
	runtime/core/lanes.h \
	runtime/core/launch.c \
	runtime/core/loops.c \
	runtime/core/memory_api.c \
	runtime/core/preconditions.c \
	runtime/core/preconditions.h \
	runtime/core/profile.c \
	runtime/core/profile.h \
	runtime/core/python.c \
	runtime/core/races.c \
	runtime/core/races.h \
	runtime/core/reach.c \
	runtime/core/reach.h \
	runtime/core/resources.c \
	runtime/core/resources.h \
	runtime/core/results.c \
	runtime/core/results.h \
	runtime/core/run.c \
	runtime/core/scans.c \
	runtime/core/scans.h \
	runtime/core/scratch.c \
	runtime/core/scratch.h \
	runtime/core/split.c \
	runtime/core/split.h \
	runtime/core/stream_api.c \
	runtime/core/symbols.c \
	runtime/core/symbols.h \
	runtime/core/tails.c \
	runtime/core/tails.h \
	runtime/core/timer.c \
	runtime/core/timer.h \
	runtime/core/tuner.c \
	runtime/core/tuner.h \
	runtime/core/tuning_file.c \
	runtime/core/tuning_file.h

runtime_gpu_sources = \
	runtime/gpu/addresses.c \
	runtime/gpu/allocations.c \
	runtime/gpu/devices.c \
	runtime/gpu/event_streams.c \
	runtime/gpu/event_streams.h \
	runtime/gpu/graph_destructors.c \
	runtime/gpu/graph_destructors.h \
	runtime/gpu/graphs.c \
	runtime/gpu/kernels.c \
	runtime/gpu/streams.c \
	runtime/gpu/vendor.c \
	runtime/gpu/vendor.h \
	runtime/gpu/waits.c

runtime_cpu_sources = \
	runtime/cpu/allocations.c \
	runtime/cpu/allocations.h \
	runtime/cpu/capture.h \
	runtime/cpu/devices.c \
	runtime/cpu/emulator/block.c \
	runtime/cpu/emulator/block.h \
	runtime/cpu/emulator/block_cache.c \
	runtime/cpu/emulator/emulator.c \
	runtime/cpu/emulator/emulator.h \
	runtime/cpu/emulator/fiber.c \
	runtime/cpu/emulator/fiber.h \
	runtime/cpu/emulator/grid.h \
	runtime/cpu/emulator/grid_barrier.c \
	runtime/cpu/emulator/polls.c \
	runtime/cpu/emulator/report.c \
	runtime/cpu/emulator/sanitizers.h \
	runtime/cpu/emulator/stalls.c \
	runtime/cpu/graphs.c \
	runtime/cpu/parallel.c \
	runtime/cpu/registry.c \
	runtime/cpu/registry.h \
	runtime/cpu/streams.c \
	runtime/cpu/work.c \
	runtime/cpu/work.h

runtime_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/runtime
runtime_cflags = $(AM_CFLAGS) -fPIC -pthread
cuda_cppflags = -isystem $(KGEN_CUDA_PATH)/include

if HAVE_CPU
lib_LIBRARIES += libkgen-cpu.a
libkgen_cpu_a_SOURCES = $(runtime_core_sources) $(runtime_cpu_sources)
libkgen_cpu_a_CPPFLAGS = $(runtime_cppflags) -DKGEN_CPU
libkgen_cpu_a_CFLAGS = $(runtime_cflags) $(OPENMP_CFLAGS)
endif

if HAVE_CUDA
lib_LIBRARIES += libkgen-cuda.a
libkgen_cuda_a_SOURCES = $(runtime_core_sources) $(runtime_gpu_sources)
libkgen_cuda_a_CPPFLAGS = $(runtime_cppflags) -DKGEN_CUDA $(cuda_cppflags)
libkgen_cuda_a_CFLAGS = $(runtime_cflags)
endif

if HAVE_HIP
lib_LIBRARIES += libkgen-hip.a
libkgen_hip_a_SOURCES = $(runtime_core_sources) $(runtime_gpu_sources)
libkgen_hip_a_CPPFLAGS = $(runtime_cppflags) -DKGEN_HIP -D__HIP_PLATFORM_AMD__ $(HIP_CFLAGS)
libkgen_hip_a_CFLAGS = $(runtime_cflags)
endif

## For the tests alone: the HIP runtime on HIP's NVIDIA platform.
if HAVE_HIP_NVIDIA
check_LIBRARIES += libkgen-hip-nvidia.a
libkgen_hip_nvidia_a_SOURCES = $(runtime_core_sources) $(runtime_gpu_sources)
libkgen_hip_nvidia_a_CPPFLAGS = $(runtime_cppflags) -DKGEN_HIP $(HIP_NVIDIA_CFLAGS) $(cuda_cppflags)
libkgen_hip_nvidia_a_CFLAGS = $(runtime_cflags)
endif

## Everything under runtime/include is installed, embedded and distributed without being listed.
public_headers = $(shell find $(srcdir)/runtime/include -type f ! -name '.*' ! -name '*~' -printf '%P\n')

.PHONY: install-headers uninstall-headers
install-headers:
	for header in $(public_headers); do \
	    $(MKDIR_P) "$(DESTDIR)$(includedir)/$$(dirname $$header)" && \
	    $(INSTALL_HEADER) $(srcdir)/runtime/include/$$header "$(DESTDIR)$(includedir)/$$header" || exit; \
	done

uninstall-headers:
	rm -f $(foreach header,$(public_headers),"$(DESTDIR)$(includedir)/$(header)")
	-find "$(DESTDIR)$(includedir)/kgen" -type d -empty -delete
