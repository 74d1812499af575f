/* Runs the kernels of macros.cpp. The argument says whether their compiler had OTHER.
 * NOLINTFILE: its header needs the test's flags. */
#include "check.h"
#include "macros.kgen.h"

#include <kgen/abi.h>

enum { N = 1 << 20, OLD = 1000 };

typedef kgen_status Launch(kgen_stream, kgen_range, const int *, int *);
extern const int is_old_compiler;

static int x[N], y[N];
static void *device_x, *device_y;

static void check_kernel(Launch *launch, const kgen_kernel *info, bool adds, bool is_analysed)
{
    for (int i = 0; i < N; i++)
        y[i] = OLD;
    REQUIRE_OK(kgen_copy(NULL, device_y, y, sizeof y));
    CHECK_OK(launch(NULL, kgen_upto(N), device_x, device_y));
    REQUIRE_OK(kgen_copy(NULL, y, device_y, sizeof y));
    int wrong = 0;
    for (int i = 0; i < N; i++)
        wrong += y[i] != x[i] + (adds ? OLD : 0);
    CHECK_THAT(!wrong, "%s: %d results are wrong", info->name, wrong);
    CHECK_THAT((info->array_count > 0) == is_analysed, "%s: %u arrays", info->name,
               info->array_count);
}

#define CHECK_KERNEL(name, ...) check_kernel(name##_launch, &name##_kgen_info, __VA_ARGS__)

int main(int argc, char **argv)
{
    const bool is_other = argc > 1 && !strcmp(argv[1], "other");
    for (int i = 0; i < N; i++)
        x[i] = i % 7;
    REQUIRE_OK(kgen_malloc(&device_x, sizeof x));
    REQUIRE_OK(kgen_malloc(&device_y, sizeof y));
    REQUIRE_OK(kgen_copy(NULL, device_x, x, sizeof x));
    CHECK_KERNEL(chosen_kernel, is_other, !is_other);
    CHECK_KERNEL(chosen_helper, is_other, !is_other);
    CHECK_KERNEL(chosen_macro, is_other, !is_other);
    CHECK_KERNEL(indirect, is_other, !is_other);
    CHECK_KERNEL(chosen_type, is_other, !is_other);
    CHECK_KERNEL(default_value, is_other, !is_other);
    CHECK_KERNEL(flag_value, is_other, !is_other);
    CHECK_KERNEL(from_header, is_other, !is_other);
    CHECK_KERNEL(pasted, is_other, !is_other);
    CHECK_KERNEL(skipped_overload, is_other, !is_other);
    if (is_other)
        CHECK_KERNEL(no_race, true, false);
    CHECK_KERNEL(version, !is_old_compiler, is_old_compiler);
    CHECK_KERNEL(same, true, true);
    CHECK_OK(kgen_free(device_x));
    CHECK_OK(kgen_free(device_y));
    return check_finish();
}
