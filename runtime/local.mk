## The runtimes: one static, position-independent library per backend, from three lists of files.

runtime_core_sources =

runtime_gpu_sources =

runtime_cpu_sources =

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
