/* The public functions that need no kernel, with the same expectations on every backend.
 * With the argument "no-device", every one of them must say that there is none. */
#include "check.h"

#include <kgen/abi.h>
#include <time.h>

enum { BYTES = 1 << 20 };

static unsigned char *allocate(kgen_status (*allocator)(void **, size_t))
{
    void *memory = NULL;
    REQUIRE_OK(allocator(&memory, BYTES));
    CHECK_EQUAL((uintptr_t)memory % 256, 0);
    return memory;
}

static bool is_all(const unsigned char *bytes, int value)
{
    return bytes[0] == value && memcmp(bytes, bytes + 1, BYTES - 1) == 0;
}

static void test_devices(void)
{
    int count = 0;
    int current = -1;
    CHECK_EQUAL(*kgen_last_error(), 0);
    REQUIRE_OK(kgen_device_count(&count));
    for (int device = count - 1; device >= 0; device--) {
        CHECK_OK(kgen_device_set(device));
        CHECK_OK(kgen_device_get(&current));
        CHECK_EQUAL(current, device);
    }
    CHECK_STATUS(kgen_device_set(count), KGEN_ERROR_ARGUMENT);
    CHECK_STATUS(kgen_device_set(-1), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "kgen_device_set: there is no device -1");
    CHECK_OK(kgen_device_sync());

    kgen_device_info info;
    REQUIRE_OK(kgen_device_query(&info));
    CHECK(info.backend[0] && strncmp(KGEN_TEST_TARGET, info.backend, strlen(info.backend)) == 0);
    CHECK(info.name[0] && info.architecture[0] && !strchr(info.architecture, ':'));
    CHECK(info.multiprocessors > 0 && (info.warp_size == 32 || info.warp_size == 64));
    CHECK(info.max_threads_per_block == 1024 && info.max_threads_per_multiprocessor >= 1024);
    CHECK(info.max_shared_bytes >= 64 << 10 && info.memory_bytes > 0);
}

static void test_other_header_versions(void)
{
    struct {
        kgen_device_info info;
        int added_later;
    } newer = {.added_later = 7};
    CHECK_OK(kgen_device_query_sized(&newer.info, sizeof newer));
    CHECK(newer.info.warp_size > 0 && newer.added_later == 0);
    kgen_device_info older = {.warp_size = -1};
    CHECK_OK(kgen_device_query_sized(&older, offsetof(kgen_device_info, warp_size)));
    CHECK(older.multiprocessors > 0 && older.warp_size == -1);
}

static void test_memory(kgen_stream stream)
{
    static unsigned char ordinary[BYTES];
    unsigned char *device = allocate(kgen_malloc);
    unsigned char *pinned = allocate(kgen_malloc_host);

    memset(ordinary, 1, BYTES);
    CHECK_OK(kgen_copy(stream, device, ordinary, BYTES));
    memset(ordinary, 2, BYTES);
    CHECK_OK(kgen_copy(stream, pinned, device, BYTES));
    CHECK_OK(kgen_memset(stream, device, 3, BYTES / 2));
    CHECK_OK(kgen_copy(stream, device + BYTES / 2, device, BYTES / 2));
    CHECK_OK(kgen_copy(stream, ordinary, device, BYTES));
    CHECK(is_all(ordinary, 3) && is_all(pinned, 1));

    void *none = device;
    CHECK_STATUS(kgen_malloc(&none, (size_t)1 << 60), KGEN_ERROR_OUT_OF_MEMORY);
    CHECK_CONTAINS(kgen_last_error(), "1152921504606846976 bytes");
    CHECK(!none);
    CHECK_OK(kgen_malloc(&none, 0));
    CHECK_OK(kgen_copy(stream, none, none, 0));
    CHECK_OK(kgen_memset(stream, none, 0, 0));
    CHECK_OK(kgen_free(none));
    CHECK_OK(kgen_free_host(NULL));
    CHECK_STATUS(kgen_copy(stream, device, NULL, 1), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "kgen_copy: src is NULL");
    CHECK_STATUS(kgen_malloc(NULL, 1), KGEN_ERROR_ARGUMENT);
    if (strcmp(KGEN_TEST_TARGET, "cpu") == 0) {
        CHECK_STATUS(kgen_free(device + 1), KGEN_ERROR_ARGUMENT);
        CHECK_STATUS(kgen_free(pinned), KGEN_ERROR_ARGUMENT);
    }
    CHECK_OK(kgen_free(device));
    CHECK_OK(kgen_free_host(pinned));
}

static void test_managed_memory(kgen_stream stream)
{
    static unsigned char ordinary[BYTES];
    unsigned char *managed = allocate(kgen_malloc_managed);
    unsigned char *device = allocate(kgen_malloc);
    memset(managed, 1, BYTES);
    CHECK_OK(kgen_copy(stream, ordinary, managed, BYTES));
    CHECK(is_all(ordinary, 1));

    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(kgen_copy(stream, device, managed, BYTES));
    CHECK_OK(kgen_memset(stream, managed, 3, BYTES));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    memset(managed, 2, BYTES);
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_copy(stream, ordinary, device, BYTES));
    CHECK(is_all(ordinary, 2) && is_all(managed, 3));
    CHECK_OK(kgen_graph_destroy(graph));

    void *none = managed;
    CHECK_OK(kgen_malloc_managed(&none, 0));
    CHECK(!none);
    CHECK_STATUS(kgen_malloc_managed(NULL, 1), KGEN_ERROR_ARGUMENT);
    if (strcmp(KGEN_TEST_TARGET, "cpu") == 0)
        CHECK_STATUS(kgen_free_host(managed), KGEN_ERROR_ARGUMENT);
    CHECK_OK(kgen_free(managed));
    CHECK_OK(kgen_free(device));
}

static void test_events(kgen_stream stream, kgen_stream other)
{
    unsigned char *device = allocate(kgen_malloc);
    unsigned char *pinned = allocate(kgen_malloc_host);
    kgen_event start = NULL;
    kgen_event stop = NULL;
    float milliseconds = 0;
    REQUIRE_OK(kgen_event_create(&start));
    REQUIRE_OK(kgen_event_create(&stop));
    CHECK_STATUS(kgen_event_elapsed(start, stop, &milliseconds), KGEN_ERROR_ARGUMENT);

    CHECK_OK(kgen_event_record(stream, start));
    CHECK_OK(kgen_sync(stream));
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    for (int value = 0; value <= 100; value++)
        CHECK_OK(kgen_memset(stream, device, value, BYTES));
    CHECK_OK(kgen_event_record(stream, stop));
    CHECK_OK(kgen_event_wait(other, stop));
    CHECK_OK(kgen_copy(other, pinned, device, BYTES));
    CHECK_OK(kgen_sync(other));
    CHECK(is_all(pinned, 100));
    CHECK_OK(kgen_event_elapsed(start, stop, &milliseconds));
    CHECK_THAT(milliseconds > 15, "a sleep of 20 ms took %g", (double)milliseconds);

    CHECK_STATUS(kgen_event_record(stream, NULL), KGEN_ERROR_ARGUMENT);
    CHECK_OK(kgen_event_destroy(start));
    CHECK_OK(kgen_event_destroy(stop));
    CHECK_OK(kgen_free(device));
    CHECK_OK(kgen_free_host(pinned));
}

static void refuse_while_capturing(kgen_stream stream, void *device)
{
    int ordinary = 0;
    CHECK_STATUS(kgen_copy(stream, device, &ordinary, sizeof ordinary), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "kgen_malloc_host");
    CHECK_STATUS(kgen_sync(stream), KGEN_ERROR_ARGUMENT);
    CHECK_STATUS(kgen_graph_begin(stream), KGEN_ERROR_ARGUMENT);
    CHECK_STATUS(kgen_stream_destroy(stream), KGEN_ERROR_ARGUMENT);
}

/* The graph copies `in` to `out` on a second stream, then clears the buffer between them. */
static void test_graphs(kgen_stream stream, kgen_stream other)
{
    unsigned char *in = allocate(kgen_malloc_host);
    unsigned char *out = allocate(kgen_malloc_host);
    unsigned char *between = allocate(kgen_malloc);
    kgen_event event = NULL;
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_event_create(&event));
    CHECK_STATUS(kgen_graph_begin(NULL), KGEN_ERROR_ARGUMENT);
    CHECK_STATUS(kgen_graph_end(stream, &graph), KGEN_ERROR_ARGUMENT);
    memset(in, 1, BYTES);
    memset(out, 0, BYTES);

    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(kgen_copy(stream, between, in, BYTES));
    refuse_while_capturing(stream, between);
    CHECK_OK(kgen_event_record(stream, event));
    CHECK_OK(kgen_event_wait(other, event));
    CHECK_OK(kgen_copy(other, out, between, BYTES));
    CHECK_OK(kgen_event_record(other, event));
    CHECK_OK(kgen_event_wait(stream, event));
    CHECK_OK(kgen_memset(stream, between, 9, BYTES));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_device_sync());
    CHECK(is_all(out, 0));

    const kgen_stream replayers[] = {stream, other, NULL};
    for (int n = 0; n < 3; n++) {
        memset(in, 2 + n, BYTES);
        CHECK_OK(kgen_graph_launch(replayers[n], graph));
        CHECK_OK(kgen_copy(replayers[n], in, between, BYTES));
        CHECK_OK(kgen_sync(replayers[n]));
        CHECK(is_all(out, 2 + n) && is_all(in, 9));
    }
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_event_destroy(event));
    CHECK_OK(kgen_free_host(in));
    CHECK_OK(kgen_free_host(out));
    CHECK_OK(kgen_free(between));
}

/* A vendor also invalidates the capture at each of these, so each has a capture of its own. */
static void test_forbidden_during_capture(kgen_stream stream, kgen_stream other)
{
    enum { DEVICE_SYNC, SYNC, MEMSET, COPY, RECORD, ELAPSED, UNJOINED, CASES };
    unsigned char *device = allocate(kgen_malloc);
    kgen_event event = NULL;
    float milliseconds = 0;
    REQUIRE_OK(kgen_event_create(&event));
    for (int n = 0; n < CASES; n++) {
        kgen_graph graph = NULL;
        REQUIRE_OK(kgen_graph_begin(stream));
        CHECK_OK(kgen_memset(stream, device, 1, 1));
        CHECK_OK(kgen_event_record(stream, event));
        if (n == UNJOINED) {
            CHECK_OK(kgen_event_wait(other, event));
            CHECK_OK(kgen_memset(other, device, 2, 1));
        }
        const kgen_status status = n == DEVICE_SYNC ? kgen_device_sync()
                                   : n == SYNC      ? kgen_sync(NULL)
                                   : n == MEMSET    ? kgen_memset(NULL, device, 0, 1)
                                   : n == COPY      ? kgen_copy(NULL, device, device + 1, 1)
                                   : n == RECORD    ? kgen_event_record(NULL, event)
                                   : n == ELAPSED ? kgen_event_elapsed(event, event, &milliseconds)
                                                  : kgen_graph_end(stream, &graph);
        CHECK_THAT(status == KGEN_ERROR_ARGUMENT, "case %d gave status %d", n, (int)status);
        if (n != UNJOINED && kgen_graph_end(stream, &graph) == KGEN_OK)
            CHECK_OK(kgen_graph_destroy(graph));
        CHECK_OK(kgen_sync(stream));
        CHECK_OK(kgen_sync(other));
        CHECK_OK(kgen_device_sync());
    }
    CHECK_OK(kgen_event_destroy(event));
    CHECK_OK(kgen_free(device));
}

static void test_allowed_during_capture(kgen_stream stream, kgen_stream other)
{
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_graph_begin(stream));
    unsigned char *device = allocate(kgen_malloc);
    CHECK_OK(kgen_memset(other, device, 1, BYTES));
    CHECK_OK(kgen_sync(other));
    CHECK_OK(kgen_memset(stream, device, 2, BYTES));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_free(device));
}

#define CHECK_NO_DEVICE(call)                                                                      \
    (CHECK_STATUS(call, KGEN_ERROR_NO_DEVICE), CHECK_CONTAINS(kgen_last_error(), "no usable"))

static kgen_status launch_nothing(uint32_t rank)
{
    const kgen_kernel kernel = {.abi_version = KGEN_ABI_VERSION,
                                .target = strcmp(KGEN_TEST_TARGET, "cuda") == 0 ? KGEN_TARGET_CUDA
                                                                                : KGEN_TARGET_HIP,
                                .name = "nothing",
                                .rank = rank};
    const kgen_range range = kgen_upto(1);
    const kgen_grid grid = kgen_blocks(1, 1, 1);
    return rank ? kgen_launch_range(&kernel, NULL, &range, NULL)
                : kgen_launch_grid(&kernel, NULL, &grid, NULL);
}

static void test_no_device(void)
{
    int number = 1;
    float milliseconds = 0;
    void *handle = NULL;
    kgen_graph graph = NULL;
    kgen_device_info info;
    CHECK_NO_DEVICE(kgen_device_count(&number));
    CHECK_EQUAL(number, 0);
    CHECK_NO_DEVICE(kgen_device_set(0));
    CHECK_NO_DEVICE(kgen_device_get(&number));
    CHECK_NO_DEVICE(kgen_device_sync());
    CHECK_NO_DEVICE(kgen_device_query(&info));
    CHECK_NO_DEVICE(kgen_malloc(&handle, 1));
    CHECK_NO_DEVICE(kgen_malloc_managed(&handle, 1));
    CHECK_NO_DEVICE(kgen_malloc_host(&handle, 1));
    CHECK_NO_DEVICE(kgen_free(handle));
    CHECK_NO_DEVICE(kgen_free_host(handle));
    CHECK_NO_DEVICE(kgen_copy(NULL, &number, &info, 1));
    CHECK_NO_DEVICE(kgen_memset(NULL, &number, 0, 1));
    CHECK_NO_DEVICE(kgen_stream_create(&handle));
    CHECK_NO_DEVICE(kgen_sync(handle));
    CHECK_NO_DEVICE(kgen_stream_destroy(handle));
    CHECK_NO_DEVICE(kgen_event_create(&handle));
    CHECK_NO_DEVICE(kgen_event_record(NULL, handle));
    CHECK_NO_DEVICE(kgen_event_wait(NULL, handle));
    CHECK_NO_DEVICE(kgen_event_elapsed(handle, handle, &milliseconds));
    CHECK_NO_DEVICE(kgen_event_destroy(handle));
    CHECK_NO_DEVICE(kgen_graph_begin(NULL));
    CHECK_NO_DEVICE(kgen_graph_end(NULL, &graph));
    CHECK_NO_DEVICE(kgen_graph_launch(NULL, graph));
    CHECK_NO_DEVICE(kgen_graph_destroy(graph));
    CHECK_NO_DEVICE(launch_nothing(0));
    CHECK_NO_DEVICE(launch_nothing(1));
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "no-device") == 0) {
        test_no_device();
        return check_finish();
    }
    kgen_stream stream = NULL;
    kgen_stream other = NULL;
    test_devices();
    test_other_header_versions();
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_stream_create(&other));
    test_memory(NULL);
    test_memory(stream);
    test_managed_memory(stream);
    test_events(stream, other);
    test_graphs(stream, other);
    test_allowed_during_capture(stream, other);
    test_forbidden_during_capture(stream, other);
    CHECK_OK(kgen_stream_destroy(stream));
    CHECK_OK(kgen_stream_destroy(other));
    return check_finish();
}
