/* Runs the kernels of statements.cpp, on a range that is large enough for every wrapper. */
#include "check.h"
#include "statements.kgen.h"

enum { N = 1 << 20 };

#define KERNEL(name) #name, name##_launch

static const struct {
    const char *name;
    kgen_status (*launch)(kgen_stream, kgen_range, const int *, int *);
} kernels[] = {
    {KERNEL(if_true)},           {KERNEL(if_false)},       {KERNEL(if_else)},
    {KERNEL(if_bool_branch)},    {KERNEL(if_declares)},    {KERNEL(if_declares_twice)},
    {KERNEL(if_empty_init)},     {KERNEL(if_in_macro)},    {KERNEL(if_constant)},
    {KERNEL(if_stores_first)},   {KERNEL(switch_init)},    {KERNEL(switch_stores_first)},
    {KERNEL(switch_declares)},   {KERNEL(while_declares)}, {KERNEL(for_declares)},
    {KERNEL(for_only_test)},     {KERNEL(for_only_init)},  {KERNEL(for_only_step)},
    {KERNEL(for_macro_clauses)}, {KERNEL(for_in_macro)},
};

int main(void)
{
    static int x[N], y[N];
    void *device_x = NULL, *device_y = NULL;
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    const int n = strcmp(device.backend, "cpu") ? N : N / 32;
    for (int i = 0; i < N; i++)
        x[i] = i % 3 > 0;
    REQUIRE_OK(kgen_malloc(&device_x, sizeof x));
    REQUIRE_OK(kgen_malloc(&device_y, sizeof y));
    REQUIRE_OK(kgen_copy(NULL, device_x, x, sizeof x));
    for (size_t k = 0; k < sizeof kernels / sizeof *kernels; k++) {
        for (int i = 0; i < n; i++)
            y[i] = -1 - i;
        REQUIRE_OK(kgen_copy(NULL, device_y, y, sizeof y));
        CHECK_OK(kernels[k].launch(NULL, kgen_upto(n), device_x, device_y));
        REQUIRE_OK(kgen_copy(NULL, y, device_y, sizeof y));
        int wrong = 0;
        for (int i = 0; i < n; i++)
            wrong += y[i] != (x[i] ? 11 : -1 - i);
        CHECK_THAT(!wrong, "%s: %d results are wrong", kernels[k].name, wrong);
    }
    CHECK_OK(kgen_free(device_x));
    CHECK_OK(kgen_free(device_y));
    return check_finish();
}
