/* Loads, uses and unloads a library with kernels, in a program that has neither kgen nor OpenMP. */
#include "check.h"

#include <dlfcn.h>
#include <pthread.h>
#include <time.h>

static long mapped_pages(void)
{
    char text[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fgets(text, sizeof text, file) && fclose(file) == 0);
    return strtol(text, NULL, 10);
}

static void *use_library(void *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!CHECK_THAT(library, "%s", dlerror()))
        return NULL;
    void (*work)(const char *) = NULL;
    *(void **)&work = dlsym(library, "work");
    work("a library");
    CHECK_EQUAL(dlclose(library), 0);
    CHECK_THAT(!dlopen(path, RTLD_NOW | RTLD_NOLOAD), "the library is still loaded");
    /* OpenMP's idle threads spin for a while. */
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    return NULL;
}

int main(int count, char **arguments)
{
    enum { PAGES_OF_STACKS = 64 * 128 }; /* of one block */
    (void)count;
    use_library(arguments[1]);
    use_library(arguments[1]);
    const long pages = mapped_pages();
    for (int round = 0; round < 4; round++)
        use_library(arguments[1]);
    CHECK_THAT(mapped_pages() < pages + 4L * PAGES_OF_STACKS, "unloading leaks the stacks");
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, NULL, use_library, arguments[1]), 0);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
    return check_finish();
}
