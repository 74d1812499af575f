/* The cpu backend refuses bad memory and dead handles, where a vendor's library might crash. */
#include "check.h"
#include "hosting.kgen.h"

enum { BYTES = 1024 };

#define CHECK_REFUSED(call, part)                                                                  \
    (CHECK_STATUS(call, KGEN_ERROR_ARGUMENT), CHECK_CONTAINS(kgen_last_error(), part))

static char ordinary[2 * BYTES];

static char *allocate(kgen_status (*allocator)(void **, size_t), size_t bytes)
{
    void *memory = NULL;
    REQUIRE_OK(allocator(&memory, bytes));
    return memory;
}

static void test_ends(char *memory)
{
    CHECK_OK(kgen_memset(NULL, memory, 7, BYTES));
    CHECK_OK(kgen_copy(NULL, ordinary, memory + BYTES - 1, 1));
    CHECK_REFUSED(kgen_memset(NULL, memory, 0, BYTES + 1),
                  "needs 1025 bytes, but the allocation has 1024");
    CHECK_REFUSED(kgen_memset(NULL, memory + BYTES, 0, 1), "dst runs past the end");
    CHECK_REFUSED(kgen_memset(NULL, memory, 0, (size_t)-4), "negative");
    CHECK_REFUSED(kgen_copy(NULL, memory + 1, ordinary, BYTES), "dst runs past the end");
    CHECK_REFUSED(kgen_copy(NULL, ordinary, memory + BYTES, 4), "src runs past the end");
    CHECK_REFUSED(kgen_copy(NULL, memory - 4, ordinary, 4), "dst is 4 bytes before the start");
    CHECK_REFUSED(kgen_copy(NULL, ordinary, memory - 1, 8), "src is 1 bytes before the start");
    CHECK_REFUSED(kgen_copy(NULL, ordinary, memory - BYTES, sizeof ordinary), "src");
    CHECK_REFUSED(table_upload(NULL, memory + BYTES - 4, 8), "past the end");
    CHECK_REFUSED(table_download(NULL, memory + BYTES - 4, 8), "past the end");
    CHECK_REFUSED(table_upload(NULL, memory, 17), "the variable has 16");
    CHECK(memory[0] == 7 && memcmp(memory, memory + 1, BYTES - 1) == 0);
}

static void test_memory(void)
{
    char *device = allocate(kgen_malloc, BYTES);
    char *pinned = allocate(kgen_malloc_host, BYTES);
    char *managed = allocate(kgen_malloc_managed, BYTES);
    test_ends(device);
    test_ends(managed);
    CHECK_OK(kgen_free(managed));
    test_ends(pinned);
    CHECK_OK(kgen_free(device));
    CHECK_OK(kgen_free_host(pinned));

    char local[8] = "";
    char *heap = malloc(8);
    CHECK_REFUSED(kgen_memset(NULL, local, 1, sizeof local), "ordinary host memory");
    CHECK_REFUSED(kgen_memset(NULL, heap, 1, 8), "ordinary host memory");
    free(heap);

    for (size_t bytes = 1; bytes < 1 << 28; bytes *= 512) {
        device = allocate(kgen_malloc, bytes);
        CHECK_OK(kgen_free(device));
        CHECK_REFUSED(kgen_copy(NULL, device, local, 1), "has been freed");
        CHECK_REFUSED(kgen_copy(NULL, local, device + bytes - 1, 1), "has been freed");
        CHECK_REFUSED(kgen_memset(NULL, device, 0, 1), "has been freed");
        CHECK_REFUSED(kgen_free(device), "not a live allocation");
    }
}

static void test_capture(void)
{
    kgen_stream stream = NULL;
    kgen_stream other = NULL;
    kgen_event event = NULL;
    kgen_graph graph = NULL;
    char *device = allocate(kgen_malloc, BYTES);
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_stream_create(&other));
    REQUIRE_OK(kgen_event_create(&event));

    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_REFUSED(fill_launch(NULL, kgen_upto(1), 0, (void *)device), "the default stream");
    CHECK_REFUSED(pass_on_launch(NULL, kgen_blocks(1, 1, 1), (void *)device), "the default stream");
    CHECK_REFUSED(kgen_event_wait(NULL, event), "the default stream");
    CHECK_REFUSED(kgen_memset(stream, device, 0, BYTES + 1), "past the end");
    CHECK_OK(kgen_event_record(stream, event));
    CHECK_OK(kgen_event_wait(other, event));
    CHECK_OK(kgen_memset(other, device, 5, BYTES));
    CHECK_REFUSED(kgen_graph_end(other, &graph), "another stream");
    CHECK_OK(kgen_event_record(other, event));
    CHECK_OK(kgen_event_wait(stream, event));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_launch(NULL, graph));
    CHECK_EQUAL(device[BYTES - 1], 5);
    CHECK_OK(kgen_free(device));
    CHECK_REFUSED(kgen_graph_launch(NULL, graph), "has been freed");

    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_event_destroy(event));
    CHECK_OK(kgen_stream_destroy(stream));
    CHECK_OK(kgen_stream_destroy(other));
}

typedef struct handles {
    kgen_stream stream;
    kgen_event event;
    kgen_graph graph;
} handles;

static handles create_handles(void)
{
    handles made = {0};
    REQUIRE_OK(kgen_stream_create(&made.stream));
    REQUIRE_OK(kgen_event_create(&made.event));
    REQUIRE_OK(kgen_graph_begin(made.stream));
    REQUIRE_OK(kgen_graph_end(made.stream, &made.graph));
    REQUIRE_OK(kgen_event_record(made.stream, made.event));
    return made;
}

static void destroy_handles(handles made)
{
    CHECK_OK(kgen_stream_destroy(made.stream));
    CHECK_OK(kgen_event_destroy(made.event));
    CHECK_OK(kgen_graph_destroy(made.graph));
}

#define CHECK_DEAD(call) CHECK_REFUSED(call, "has been destroyed")

static void use_handles(handles bad, handles good, void *device)
{
    long total = 0;
    float milliseconds = 0;
    kgen_graph graph = NULL;
    for (int count = 0; count < 2; count++) {
        CHECK_DEAD(fill_launch(bad.stream, kgen_upto(count), 0, device));
        CHECK_DEAD(add_up_launch(bad.stream, kgen_upto(count), device, &total));
        CHECK_DEAD(pass_on_launch(bad.stream, kgen_blocks(count, 1, 1), device));
        CHECK_DEAD(kgen_copy(bad.stream, device, ordinary, (size_t)count));
        CHECK_DEAD(kgen_copy(bad.stream, device, device, (size_t)count));
        CHECK_DEAD(kgen_memset(bad.stream, device, 0, (size_t)count));
        CHECK_DEAD(table_upload(bad.stream, device, (size_t)count));
        CHECK_DEAD(table_download(bad.stream, ordinary, (size_t)count));
    }
    CHECK_DEAD(kgen_sync(bad.stream));
    CHECK_DEAD(kgen_stream_destroy(bad.stream));
    CHECK_DEAD(kgen_event_record(bad.stream, good.event));
    CHECK_DEAD(kgen_event_record(good.stream, bad.event));
    CHECK_DEAD(kgen_event_wait(bad.stream, good.event));
    CHECK_DEAD(kgen_event_wait(NULL, bad.event));
    CHECK_DEAD(kgen_event_elapsed(bad.event, good.event, &milliseconds));
    CHECK_DEAD(kgen_event_elapsed(good.event, bad.event, &milliseconds));
    CHECK_DEAD(kgen_event_destroy(bad.event));
    CHECK_DEAD(kgen_graph_begin(bad.stream));
    CHECK_DEAD(kgen_graph_end(bad.stream, &graph));
    CHECK_DEAD(kgen_graph_launch(bad.stream, good.graph));
    CHECK_DEAD(kgen_graph_launch(good.stream, bad.graph));
    CHECK_DEAD(kgen_graph_destroy(bad.graph));
}

static void test_handles(void)
{
    void *device = allocate(kgen_malloc, BYTES);
    const handles destroyed = create_handles();
    destroy_handles(destroyed);
    const handles good = create_handles();
    use_handles(destroyed, good, device);
    use_handles((handles){ordinary, ordinary, (void *)ordinary}, good, device);
    use_handles((handles){good.event, good.graph, good.stream}, good, device);
    destroy_handles(good);
    CHECK_OK(kgen_free(device));
}

int main(void)
{
    test_memory();
    test_capture();
    test_handles();
    return check_finish();
}
