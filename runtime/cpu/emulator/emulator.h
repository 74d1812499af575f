/* Runs a GPU grid on the host: the threads of a block as fibers, blocks in parallel. */
#ifndef KGEN_EMULATOR_H
#define KGEN_EMULATOR_H

#include <kgen/abi.h>

/* The most dynamic shared memory that a block can have. */
enum { KGEN_EMULATED_SHARED_BYTES = 227 * 1024 };

/* As much of a grid as may run at once, so that its blocks can wait for each other. A large GPU
 * holds about this many. */
enum { KGEN_EMULATED_BLOCKS = 2048, KGEN_EMULATED_THREADS = 256 * 1024 };

/* A launch that the caller has validated: no extent is 0, and the block and its shared memory are
 * within KGEN_BLOCK_LIMIT and KGEN_EMULATED_SHARED_BYTES. */
typedef struct kgen_emulation {
    const char *name; /* of the kernel, for messages */
    kgen_cpu_entry entry;
    void **arguments;
    uint32_t grid[KGEN_MAX_RANK], block[KGEN_MAX_RANK];
    size_t shared_bytes; /* dynamic */
    uint32_t warp_size;  /* 32 or 64 */
    bool is_cooperative; /* every block starts at once */
    bool debug;          /* report on stderr threads that return ahead of a barrier */
    char *message;       /* filled on failure */
    size_t message_size;
} kgen_emulation;

/* Returns when the grid has run: KGEN_OK, KGEN_ERROR_DIVERGENT or KGEN_ERROR_OUT_OF_MEMORY. */
kgen_status kgen_emulate(const kgen_emulation *launch);

/* The width that the program's generated files were built for; 32 if it has none. */
int kgen_emulated_warp_size(void);

#endif
