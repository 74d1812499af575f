/* Launches at awkward moments of a process: before and after main, in a child of fork(), and from
 * a library that is loaded and unloaded. The first argument names the case. */
#include "check.h"
#include "hosting.kgen.h"

#include <atomic>
#include <dlfcn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

extern "C" void work(const char *when);

struct Worker {
    ~Worker() { work("an object's destructor"); }
};

static Worker static_worker;

static void work_as_threads_end()
{
    static thread_local Worker worker;
    pthread_key_t key;
    work("a thread");
    CHECK_EQUAL(pthread_key_create(&key, [](void *) { work("a key's destructor"); }), 0);
    CHECK_EQUAL(pthread_setspecific(key, &worker), 0);
}

static void check_ends()
{
    CHECK_EQUAL(atexit([] { work("an exit handler"); }), 0);
    std::thread(work_as_threads_end).join();
    work_as_threads_end();
}

template <class Work> static void in_child(Work child_work)
{
    const pid_t child = fork();
    if (child == 0) {
        alarm(100);
        child_work();
        exit(check_failures != 0);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void check_fork()
{
    in_child([] {
        work("a child");
        in_child([] { work("a grandchild"); });
        std::thread(work, "a child's thread").join();
    });
    /* Another thread is in the runtime's locks most of the time. */
    std::atomic<bool> is_done(false);
    std::thread rival([&] {
        for (void *memory = nullptr; !is_done && kgen_malloc(&memory, 8) == KGEN_OK;)
            kgen_free(memory);
    });
    for (int round = 0; round < 10; round++)
        in_child([] { work("a child of two threads"); });
    is_done = true;
    rival.join();
    work("the parent");
}

/* The library has a copy of the runtime, which must know this copy's memory and streams. */
static void check_sharing(const char *path)
{
    int *data = nullptr;
    kgen_stream stream = nullptr;
    REQUIRE_OK(kgen_malloc(&data, 1 << 20));
    REQUIRE_OK(kgen_stream_create(&stream));
    void *library = dlopen(path, RTLD_NOW);
    if (!CHECK(library))
        return;
    reinterpret_cast<void (*)(const char *, kgen_stream, int *)>(dlsym(library, "work_in"))(
        "a library", stream, data);
    /* The rival takes a lock of this copy, and then the one that both copies share. */
    std::atomic<bool> is_done(false);
    std::thread rival([&] {
        for (long total = 0; !is_done;)
            CHECK_OK(add_up_launch(stream, kgen_upto(1), data, &total));
    });
    for (int round = 0; round < 20; round++)
        in_child([] { work("a child with two runtimes"); });
    is_done = true;
    rival.join();
    CHECK_EQUAL(dlclose(library), 0);
    CHECK_OK(kgen_stream_destroy(stream));
    CHECK_OK(kgen_free(data));
}

int main(int, char **arguments)
{
    if (strcmp(arguments[1], "ends") == 0)
        check_ends();
    else if (strcmp(arguments[1], "fork") == 0)
        check_fork();
    else
        check_sharing(arguments[1]);
    return check_finish();
}
