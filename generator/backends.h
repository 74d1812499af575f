/* The backends: cuda, hip and cpu. All that the generator knows of one is its row of the table in
 * backends.c, so other code tests a field of the row and not the backend's name. */
#ifndef KGEN_BACKENDS_H
#define KGEN_BACKENDS_H

#include <stdbool.h>

enum { NARROWEST_WARP = 32 };

typedef enum { BACKEND_CUDA, BACKEND_HIP, BACKEND_CPU, BACKEND_COUNT } BackendId;

/* A vendor's headers, and how libclang reads them. */
typedef struct {
    /* The environment variable that names its folder, and the default. */
    const char *variable, *configured;
    const char *header;              /* under include/, if the toolkit is really there */
    const char *own_headers;         /* the folder that holds no other library's headers */
    const char *more_headers;        /* another folder to search, or NULL */
    const char *path_flag;           /* tells clang the folder */
    const char *parse_flags;         /* separated by spaces */
    const char *built_ins;           /* names that its compiler may have and libclang lack */
    const char *built_in_namespaces; /* whose members may depend on those */
} Toolkit;

typedef struct {
    BackendId id;
    const char *name;
    const char *macro;     /* defined for INPUT */
    const char *extension; /* of the generated source */
    bool is_gpu;
    bool has_clusters; /* of blocks */
    int widest_warp;
    int parameter_bytes; /* that one launch can carry */
    int window_bytes;    /* the largest window, in case the compiler keeps it in memory */
    const char *first_architecture; /* that INPUT is parsed for */
    const char *architecture_prefix;
    Toolkit toolkit;
    const char *compat_folders[3]; /* built-in folders with CUDA's headers, up to a NULL */
    const char *compiler_macro;    /* that the vendor's compiler defines, on both sides */
    const char *host_macros;       /* that it never defines for the device */

    /* How its compiler behaves */
    const char *host_flags;         /* the host's flags that it takes, beyond the common ones */
    bool splits_flags_at_commas;    /* so that -DA,B defines two macros */
    bool second_bound_counts_warps; /* in __launch_bounds__; otherwise it counts blocks */
    bool drops_host_code;           /* that a constexpr function reaches, with no error */
    bool lacks_gnu_types;           /* _Complex, _Float16 and vectors, in device code */
    bool has_c_maths_extras;        /* such as normf, which clash with the user's C functions */
    bool differs_from_cuda;         /* see <kgen/amd/cuda_meaning.h> */
    bool needs_marked_prototypes;   /* of member functions that are defined outside the class */
} Backend;

extern const Backend backends[BACKEND_COUNT];

/* NULL if the backend has no toolkit, or it is not installed. */
const char *toolkit_folder(const Backend *backend);
/* Whether the backend's compiler could know an architecture of this name. */
bool is_architecture_of(const Backend *backend, const char *name);

#endif
