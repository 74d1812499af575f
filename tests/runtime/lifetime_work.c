/* Runs every kind of kernel in hosting.cu on several threads. It is part of the program of
 * lifetime.cpp, and of the library that it loads. */
#include "hosting.kgen.h"

#include <stdio.h>
#include <unistd.h>

enum { COUNT = 1 << 17, BLOCKS = 4 };

void work_in(const char *when, kgen_stream stream, int *data);
void work(const char *when);

/* Ends the process at a failure, since the caller may be running after main. */
static void require(bool holds, const char *when)
{
    if (holds)
        return;
    fprintf(stderr, "%s: failed: %s\n", when, kgen_last_error());
    _exit(1);
}

void work_in(const char *when, kgen_stream stream, int *data)
{
    long total = 0;
    require(kgen_memset(stream, data, 0, COUNT * sizeof *data) == KGEN_OK &&
                fill_launch(stream, kgen_upto(COUNT), 2, data) == KGEN_OK &&
                pass_on_launch(stream, kgen_blocks(BLOCKS, 1, 1), data) == KGEN_OK &&
                add_up_launch(stream, kgen_upto(COUNT), data, &total) == KGEN_OK,
            when);
    require(total == 2 * COUNT + 64 * BLOCKS, when);
}

void work(const char *when)
{
    void *data = NULL;
    kgen_stream stream = NULL;
    require(!kgen_malloc(&data, COUNT * sizeof(int)) && !kgen_stream_create(&stream), when);
    work_in(when, stream, data);
    require(!kgen_free(data) && !kgen_stream_destroy(stream), when);
}

__attribute__((constructor)) static void work_at_load(void)
{
    work("a constructor");
}

__attribute__((destructor)) static void work_at_unload(void)
{
    work("a destructor");
}

/* This runs after the runtime's own destructors. */
__attribute__((destructor(101))) static void work_last(void)
{
    work("the last destructor");
}
