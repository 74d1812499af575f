/* C++ allocates into a pointer of any type, with no cast. */
#include "check.h"

int main()
{
    float *device = nullptr;
    const float *read_only = nullptr;
    int *pinned = nullptr;
    double *managed = nullptr;
    void *plain = nullptr;
    CHECK_OK(kgen_malloc(&device, sizeof *device));
    CHECK_OK(kgen_malloc(&read_only, 0));
    CHECK_OK(kgen_malloc_host(&pinned, sizeof *pinned));
    CHECK_OK(kgen_malloc_managed(&managed, sizeof *managed));
    CHECK_OK(kgen_malloc(&plain, 1));
    CHECK(device && !read_only && pinned && managed && plain);
    CHECK_STATUS(kgen_malloc(static_cast<int **>(nullptr), 1), KGEN_ERROR_ARGUMENT);
    CHECK_OK(kgen_free(device));
    CHECK_OK(kgen_free_host(pinned));
    CHECK_OK(kgen_free(managed));
    CHECK_OK(kgen_free(plain));
    return check_finish();
}
