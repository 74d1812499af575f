/* Compiled as C99 and as C++: each launcher has exactly this type. */
#include "types.kgen.h"

#define HAS_TYPE(name, ...) kgen_status (*const name##_pointer)(kgen_stream, __VA_ARGS__) = name

HAS_TYPE(scalars_launch, kgen_range, bool, double, size_t, unsigned char);
HAS_TYPE(pointers_launch, kgen_range, uint16_t *, const double *, const void *, float (*)[3],
         const int *const *);
HAS_TYPE(structs_launch, kgen_range, interval, struct box, enum axis, struct Tree *,
         const struct Node *, float4);
HAS_TYPE(clashes_launch, kgen_grid, int, int, struct box *);
HAS_TYPE(table_upload, const void *, size_t);
HAS_TYPE(table_download, void *, size_t);

#ifdef __cplusplus
HAS_TYPE(only_cxx_launch, kgen_range, paint::Colour<float, 3>, paint::Brush *);
#endif

const kgen_kernel *const description = &only_cxx_kgen_info;
