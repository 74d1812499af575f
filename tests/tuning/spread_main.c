/* Holds the report, whose table is in the file that the argument names, against CUDA's own answers
 * for the GPU in this machine. NOLINTFILE: it needs the toolkit. */
#include "check.h"
#include "spread.kgen.h"

#include <cuda_runtime_api.h>
#include <kgen/abi.h>

enum { LIVE = 100, COUNT = 3000, ROUNDS = 3 };

static const kgen_kernel *const kernels[] = {&crowded_kgen_info, &tiny_kgen_info,  &odd_kgen_info,
                                             &wide_kgen_info,    &busy_kgen_info,  &heavy_kgen_info,
                                             &loose_kgen_info,   &tiled_kgen_info, &snug_kgen_info,
                                             &pressed_kgen_info, &roomy_kgen_info, &dot_kgen_info};

typedef struct {
    long registers, shared, blocks, percent;
} Row;

static bool find_row(const char *path, const char *wrapper, Row *row)
{
    FILE *table = fopen(path, "r");
    char line[256];
    bool found = false;
    while (table && !found && fgets(line, sizeof line, table)) {
        char *at = line + strcspn(line, " ");
        found = strncmp(line, wrapper, strlen(wrapper)) == 0 && line + strlen(wrapper) == at;
        at = strstr(line, "none") ? strstr(line, "none") + 4 : strchr(line, ')');
        long figures[7] = {0};
        for (int n = 0; found && n < 7; n++)
            figures[n] = strtol(at + 1, &at, 10);
        *row = (Row){figures[1], figures[4], figures[5], figures[6]};
    }
    if (table)
        fclose(table);
    return CHECK_THAT(found, "the report has no row for %s", wrapper);
}

static void check_wrapper(const char *path, const kgen_kernel *kernel, const kgen_variant *variant,
                          const kgen_kernel_info *queried)
{
    const void *function = NULL;
    memcpy(&function, &variant->entry, sizeof function);
    struct cudaFuncAttributes attributes;
    int blocks = -1;
    Row row = {0};
    CHECK_EQUAL(cudaFuncGetAttributes(&attributes, function), cudaSuccess);
    CHECK_EQUAL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                    &blocks, function, (int)variant->max_threads, kernel->shared_bytes),
                cudaSuccess);
    if (!find_row(path, variant->name, &row))
        return;
    printf("%s: %d registers, %d blocks\n", variant->name, attributes.numRegs, blocks);
    CHECK_THAT(row.blocks == blocks, "%s: %ld blocks, not %d", variant->name, row.blocks, blocks);
    CHECK_EQUAL(row.registers, attributes.numRegs);
    CHECK_EQUAL(row.shared, attributes.sharedSizeBytes + kernel->shared_bytes);
    if (variant == &kernel->variants[kernel->variant_count - 1]) {
        CHECK_EQUAL(queried->blocks_per_multiprocessor, row.blocks);
        CHECK(fabs(100 * queried->occupancy - (double)row.percent) <= 0.5);
    }
}

/* Without its bounds, this kernel would have too many registers for its block. */
static void check_crowded_runs(void)
{
    static double out[COUNT];
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, sizeof out));
    CHECK_OK(crowded_launch(NULL, kgen_upto(COUNT), ROUNDS, memory));
    CHECK_OK(kgen_copy(NULL, out, memory, sizeof out));
    CHECK_OK(kgen_free(memory));
    for (int i = 0; i < COUNT; i++) {
        double values[LIVE];
        double sum = 0;
        for (int n = 0; n < LIVE; n++)
            values[n] = i + n;
        for (int n = 0; n < ROUNDS * LIVE; n++)
            values[n % LIVE] += values[(n + 1) % LIVE];
        for (int n = 0; n < LIVE; n++)
            sum += values[n];
        CHECK_NEAR(out[i], sum, 0);
    }
}

int main(int argc, char **argv)
{
    for (size_t n = 0; argc == 2 && n < sizeof kernels / sizeof *kernels; n++) {
        /* This also opts in to the kernel's shared memory, as a launch would. */
        kgen_kernel_info queried;
        REQUIRE_OK(kgen_kernel_query(kernels[n], &queried));
        for (uint32_t at = 0; at < kernels[n]->variant_count; at++)
            check_wrapper(argv[1], kernels[n], &kernels[n]->variants[at], &queried);
    }
    check_crowded_runs();
    return check_finish();
}
