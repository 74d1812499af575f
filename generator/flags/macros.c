/* Tells the user's own macros from settings for headers, by their names. */
#include "flags/macros.h"

#include <string.h>

const char *macro_name_of(const char *definition)
{
    return slice(definition, strcspn(definition, "=( "));
}

bool is_header_setting(const char *name)
{
    return is_one_of(name, "_* NDEBUG KGEN_* CUDA_* CUDART_* CCCL_* LIBCUDACXX_* HIP_* ROCM_* "
                           "OCML_* USE_PEER_NON_UNIFIED USE_PROF_API");
}
