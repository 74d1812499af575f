/* The table of backends, and the search for a backend's toolkit. */
#include "backends.h"

#include "config.h"
#include "support/embedded.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const Backend backends[BACKEND_COUNT] = {
    {.id = BACKEND_CUDA,
     .name = "cuda",
     .macro = "KGEN_CUDA",
     .extension = ".cu",
     .is_gpu = true,
     .has_clusters = true,
     .widest_warp = 32,
     .parameter_bytes = 32764,
     .window_bytes = 32 << 20,
     .first_architecture = "sm_90",
     .architecture_prefix = "sm_",
     .toolkit = {.variable = "KGEN_CUDA_PATH",
                 .configured = KGEN_CUDA_PATH,
                 .header = "cuda_runtime.h",
                 .own_headers = "include",
                 .more_headers = "include/cccl",
                 .path_flag = "--cuda-path=",
                 /* The macro stands for nvcc's built-in behind every texture function. */
                 .parse_flags = "-x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -nocudalib "
                                "-D__nv_tex_surf_handler(...)=(void)*(char*)0 "
                                "-D__CLANG_CUDA_TEXTURE_INTRINSICS_H__ "
                                "-idirafter " BUILT_IN_FOLDER "prelude/absent",
                 .built_ins = "__*",
                 .built_in_namespaces = "cooperative_groups* cuda cuda::* nvcuda*"},
     .compiler_macro = "__CUDACC__",
     .host_macros = "",
     .host_flags =
         "-fopenmp -fstack-protector* -fcf-protection* -march=* -mcpu=* -mtune=* -fshort-wchar",
     .splits_flags_at_commas = true,
     .drops_host_code = true,
     .lacks_gnu_types = true,
     .has_c_maths_extras = true},
    {.id = BACKEND_HIP,
     .name = "hip",
     .macro = "KGEN_HIP",
     .extension = ".hip",
     .is_gpu = true,
     .widest_warp = 64,
     .parameter_bytes = 4096,
     .window_bytes = 96 << 10,
     .first_architecture = "gfx90a",
     .architecture_prefix = "gfx",
     .toolkit = {.variable = "KGEN_ROCM_PATH",
                 .configured = KGEN_ROCM_PATH,
                 .header = "hip/hip_runtime.h",
                 .own_headers = "include/hip",
                 .path_flag = "--rocm-path=",
                 /* With no version, as for headers alone, clang leaves out the device's maths. */
                 .parse_flags = "-x hip --cuda-device-only --offload-arch=gfx90a -nogpulib "
                                "--hip-version=5.2.0 "
                                "-D__HIP_PLATFORM_AMD__ -D__AMDGCN_WAVEFRONT_SIZE=64",
                 .built_ins = "__builtin_* __amdgpu_* __scoped_* __MEMORY_SCOPE_*",
                 .built_in_namespaces = ""},
     .compat_folders = {"include/kgen/amd/compat", "include/kgen/amd/compat_runtime"},
     .compiler_macro = "__HIP__",
     .host_macros = "_OPENMP",
     .host_flags = "-ffunction-sections -fdata-sections",
     .second_bound_counts_warps = true,
     .differs_from_cuda = true,
     .needs_marked_prototypes = true},
    {.id = BACKEND_CPU,
     .name = "cpu",
     .macro = "KGEN_CPU",
     .extension = ".cpp",
     .host_flags = "-m* -fopenmp -fstack-protector* -fcf-protection* -fsanitize* -fno-sanitize* "
                   "-ftrapping-math "
                   "--coverage -fprofile-arcs -ftest-coverage -pg -ftrapv -frounding-math "
                   "-fsingle-precision-constant -fno-single-precision-constant "
                   "-funsigned-bitfields -fno-unsigned-bitfields -fsigned-bitfields "
                   "-fno-signed-bitfields -ffunction-sections -fdata-sections -stdlib=* "
                   "--sysroot=* -fshort-wchar",
     .widest_warp = 64,
     .parameter_bytes = 32764,
     .first_architecture = "sm_90"},
};

const char *toolkit_folder(const Backend *backend)
{
    const Toolkit *toolkit = &backend->toolkit;
    if (!toolkit->variable)
        return NULL;
    const char *folder = getenv(toolkit->variable);
    folder = folder ? folder : toolkit->configured;
    const char *header = format("%s/include/%s", folder, toolkit->header);
    return *folder && access(header, R_OK) == 0 ? folder : NULL;
}

bool is_architecture_of(const Backend *backend, const char *name)
{
    const char *prefix = backend->architecture_prefix;
    return prefix && starts_with(name, prefix) &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_:+-")];
}
