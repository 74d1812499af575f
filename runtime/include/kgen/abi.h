/* The private interface between generated code and the runtime. Programs do not use it.
 *
 * For each marked function, the generator writes a constant descriptor (a kgen_kernel), and a
 * launcher that passes it to kgen_launch_range or kgen_launch_grid. The runtime checks the request,
 * picks a variant, splits the range into pieces, and launches the variant's wrapper on each piece.
 *
 *   call        one run of the user's function, for one index
 *   wrapper     a generated __global__ function (or host loop) that makes the calls
 *   variant     a wrapper, with its block shape and the conditions for using it
 *   piece       the part of a range that one grid covers; usually the whole range
 *   axis        an index, numbered as in hardware: axis 0 (x) is the last, innermost one
 *   rank        the number of indices
 *   items       the calls that one thread makes
 *   lanes       the threads that share one call
 *   tile        the part of a piece that one block covers
 *   slot        a position in a tile; it is real if its index is inside the range
 *   window      adjacent calls whose elements a thread loads and stores with wide accesses
 *   skip        slots before the range's first index, which make windows or warps aligned
 *   footprint   the interval of bytes that a launch accesses through one pointer
 *   scratch     device memory from the runtime, for the partial results of a reduction */
#ifndef KGEN_ABI_H
#define KGEN_ABI_H

#include <kgen.h>
#include <kgen/loop.h>
#include <kgen/races.h>

/* Raise this whenever a struct or a value below changes. The runtime refuses a generated file of
 * another version. */
#define KGEN_ABI_VERSION 8

#ifdef __cplusplus
extern "C" {
#endif

enum { KGEN_MAX_RANK = 3, KGEN_MAX_VECTOR = 16, KGEN_MAX_CANDIDATES = 64 };

/* The runtime that an object file needs. CUDA or HIP output on the emulator needs the cpu's. */
typedef enum kgen_target { KGEN_TARGET_CUDA = 1, KGEN_TARGET_HIP, KGEN_TARGET_CPU } kgen_target;

/* One launch's share of a range: the first argument of every `kernel` wrapper.
 *
 * A block covers a tile of block[0] / lanes by block[1] by block[2] slots, times `sweep` along
 * axis 0, `rows` along axis 1, and the rest of the items along the outermost axis of the grid. Slot
 * s of an axis stands for the index origin + s, on axis 0 origin + s - skip, and is real if that
 * offset from the origin is in [0, count). */
typedef struct kgen_piece {
    int64_t origin[KGEN_MAX_RANK];
    uint32_t count[KGEN_MAX_RANK]; /* 1 on an unused axis; count + skip + tile < 2^31 */
    uint32_t skip;
    /* The same as blockDim, which lies in another line of an NVIDIA GPU's constant cache. Reading
     * that line too costs a short kernel 3 to 5%. */
    uint16_t block[KGEN_MAX_RANK];
    uint8_t is_first, is_last;
    int64_t blocks_before; /* in the earlier pieces of the launch */
    int64_t blocks_in_all; /* in all its pieces */
    void *scratch;         /* reductions only: see KGEN_SCRATCH_HEADER */
} kgen_piece;

/* With more than three indices, axis 2 of a piece counts the combinations of all but the two
 * innermost, from 0, and the wrapper's first argument is a kgen_folded_piece. */
enum { KGEN_FOLDED_AXIS = 2, KGEN_MAX_FOLDED = KGEN_MAX_INDICES - KGEN_FOLDED_AXIS };

/* One folded index. A thread recovers its value without a division. After `steps` increments from
 * `first`, the index has wrapped round (phase + steps) * reciprocal / 2^64 times, rounded down, and
 * that number is the `steps` of the next outer index. For the innermost folded index, `steps` is
 * the thread's offset along axis 2. */
typedef struct kgen_outer_index {
    uint64_t first; /* its value in the piece's first plane */
    uint64_t count; /* of its whole range */
    uint64_t reciprocal;
    uint32_t phase;
} kgen_outer_index;

typedef struct kgen_folded_piece {
    kgen_piece piece;
    kgen_outer_index outer[KGEN_MAX_FOLDED]; /* from axis 2 */
} kgen_folded_piece;

/* A reduction's scratch starts with a header of this many bytes. It is zero before the launch, and
 * the launch must leave it zero. Then come 1 + blocks slots of kgen_kernel.totals_size bytes, which
 * only the wrapper uses. Scratch is aligned to 256 bytes, and all pieces of a launch share it. The
 * last piece stores the results. An empty range is launched as one piece of one block, and all the
 * counts of that piece are 0. */
enum { KGEN_SCRATCH_HEADER = 256 };

/* A scan's scratch slots have 8 bytes for every 4 of totals_size, rounded up to this unit. Only the
 * wrapper uses the first slot. A piece of several blocks has blocks + blocks / 16 more, which the
 * runtime clears before its launch. */
enum { KGEN_SCAN_SLOT_UNIT = 128 };

typedef enum kgen_argument_kind {
    KGEN_ARGUMENT_VALUE,
    KGEN_ARGUMENT_RESULT /* where a reduction's result goes */
} kgen_argument_kind;

typedef struct kgen_argument {
    uint32_t kind;         /* not the enum, whose size -fshort-enums changes */
    uint32_t size;         /* of the argument itself */
    uint32_t element_size; /* of a result; 0 for a value */
    const char *name;      /* of a result; NULL for a value */
} kgen_argument;

enum { KGEN_MAX_ARRAYS = 64 };

enum kgen_array_flags {
    KGEN_ARRAY_WRITTEN = 1,
    KGEN_ARRAY_RESTRICT = 2,    /* the user has promised that it overlaps no other array */
    KGEN_ARRAY_READ_FIRST = 4,  /* never written, and a call reads it before it stores anything */
    KGEN_ARRAY_STORED_EARLY = 8 /* in a scan: a call may load something after storing to it */
};

/* A pointer that the function loads or stores through: an argument, or a member of one. */
typedef struct kgen_array {
    const char *name;
    uint32_t argument, offset; /* the pointer is `offset` bytes into that argument */
    uint32_t element_size;     /* at least 1 */
    uint32_t flags;
} kgen_array;

/* The integers from low to high, both included; empty if low > high. INT64_MIN and INT64_MAX
 * stand for no bound. */
typedef struct kgen_interval {
    int64_t low, high;
} kgen_interval;

/* What one launch does to one array. Intervals count bytes from the array's pointer. */
typedef struct kgen_footprint {
    kgen_interval possible; /* no call touches a byte outside it; unknown if it lacks a bound */
    kgen_interval certain;  /* some call touches its first byte, and some call its last */
    /* Bytes, counting the neighbours that calls share once. They may exceed `possible`. */
    double loaded, stored;
} kgen_footprint;

/* Generated for each kernel that has arrays. `indices` has an interval for each axis, and none is
 * empty. The function widens `footprints`, one for each array, which must start with zero counts
 * and the empty intervals {INT64_MAX, INT64_MIN}. */
typedef void kgen_footprint_function(const kgen_interval *indices, void *const *arguments,
                                     kgen_footprint *footprints);

/* Generated for a wrapper that has a window or a tile. Bit n of the result is set if the wrapper is
 * correct for this launch with a skip of n. So 0 means that the launch cannot use it. */
typedef uint32_t kgen_skip_function(const kgen_interval *indices, void *const *arguments);

/* Generated for a kernel with lane loops, if their lengths follow from a launch's arguments. It
 * gives the iteration numbers (rounds) of the longest loop: [0, n - 1] for n iterations. */
typedef kgen_interval kgen_rounds_function(const kgen_interval *indices, void *const *arguments);

/* In a lane loop, each lane handles KGEN_LANE_BATCH windows at a time. It can keep them in
 * registers for the next loop, for up to KGEN_HELD_ROWS rows. */
enum { KGEN_LANE_BATCH = 4, KGEN_HELD_ROWS = 2 };

/* A window's local buffer is declared with at least this size, which costs nothing in registers. If
 * the compiler puts the buffer in memory instead, the wrapper's stack frame grows by this much. The
 * runtime then avoids that wrapper, because it would be slow. */
enum { KGEN_LEAST_WINDOW_BYTES = 512 };

enum kgen_variant_flags {
    /* Eligible (usable for a launch) only if no WRITTEN array's footprint overlaps another array's,
     * and the range has several indices or the variant has LANE_LOOPS. An unknown footprint
     * overlaps every one that is not empty. A NULL or RESTRICT array is not compared. */
    KGEN_VARIANT_DISJOINT = 1,
    /* Eligible only if the range has min_indices_per_sm indices for each multiprocessor and at
     * least 3/4 of the slots of its tiles are real. */
    KGEN_VARIANT_LARGE = 2,
    /* skip is the origin modulo 32, so that warps start on aligned indices. */
    KGEN_VARIANT_ALIGN_ROWS = 4,
    /* The wrapper strides over its tiles by the grid, on all axes: launch no more blocks than
     * the device holds at once. Otherwise the grid has one block per tile. */
    KGEN_VARIANT_STRIDES = 8,
    /* cpu backend: the wrapper loops over the whole piece. It is called once, with no grid and
     * no scratch; between pieces it keeps a reduction's totals in the results themselves. */
    KGEN_VARIANT_HOST_LOOP = 16,
    KGEN_VARIANT_UNBOUNDED = 32, /* compiled without __launch_bounds__ */
    /* A team's `block` is only its default: a grid may give any of up to max_threads. */
    KGEN_VARIANT_ANY_BLOCK = 64,
    /* Compiled for sm_90 or later, the wrapper begins by waiting for the kernels before it, so it
     * may be launched before they end. */
    KGEN_VARIANT_WAITS = 256,
    /* A launch is refused if some warp would have both real slots and others. */
    KGEN_VARIANT_WHOLE_WARPS = 512,
    /* The entry is the user's own __global__ function. The runtime enforces max_threads, but the
     * compiler was not told of it. */
    KGEN_VARIANT_OWN_ENTRY = 1024,
    /* The function reads blockIdx or gridDim, so a range that needs several pieces is refused. */
    KGEN_VARIANT_ONE_GRID = 2048,
    /* A call with a clamped index would repeat an update, so a range must fill its tiles. */
    KGEN_VARIANT_WHOLE_TILES = 4096,
    /* With DISJOINT: a READ_FIRST array may overlap a written one if both have the same pointer and
     * element size. */
    KGEN_VARIANT_IN_PLACE = 8192,
    /* The totals are those of a scan; see KGEN_SCAN_SLOT_UNIT. */
    KGEN_VARIANT_SCANS = 16384,
    /* The function has lane loops. A block has the lanes of one index along x, and adjacent indices
     * of axis 0 along y. There are block[0] lanes. If that is 0, the runtime chooses so that each
     * lane gets about `items` iterations, `vector` of them at once; a short row still gets `lanes`.
     * The number is a power of two, and at most a warp. */
    KGEN_VARIANT_LANE_LOOPS = 131072,
    /* With LANE_LOOPS: the lanes are instead whole warps, and a block has one index. */
    KGEN_VARIANT_BLOCK_OF_LANES = 262144,
    /* Eligible only if its `lanes` suits the length of the kernel's loops better than the last
     * variant's does. */
    KGEN_VARIANT_BY_LENGTH = 524288,
    /* With BLOCK_OF_LANES: a lane can also hold twice `items`, which suits a long row. */
    KGEN_VARIANT_DOUBLE_BATCH = 1048576,
    /* With LANE_LOOPS: the function gets a pointer that lies outside its window's buffer. That is
     * safe only if the buffer is in registers. */
    KGEN_VARIANT_FAR_ORIGIN = 2097152,
    KGEN_VARIANT_COOPERATIVE = 4194304, /* all of a team's blocks must run at once */
    KGEN_VARIANT_CLUSTERS = 8388608     /* a team is launched with the kernel's `cluster` */
};

/* A __global__ function, or on the cpu target a kgen_cpu_entry. */
typedef void (*kgen_entry)(void);
typedef void (*kgen_cpu_entry)(void **arguments);

typedef struct kgen_variant {
    const char *name; /* of the wrapper */
    kgen_entry entry;
    uint32_t flags;
    uint32_t max_threads;
    /* All 0: any shape of up to max_threads, which the runtime fits to a kernel's range (whole
     * members along x) or takes from a team's grid (default: max_threads along x). */
    uint32_t block[KGEN_MAX_RANK];
    uint32_t items;
    uint32_t sweep; /* of the items, those along axis 0; 1 in rank 1 */
    uint32_t rows;  /* and from rank 3, those along axis 1; otherwise 1 */
    uint32_t lanes;
    uint32_t vector; /* the adjacent calls of a window; otherwise 1 */
    /* If not NULL, the variant is eligible only if this allows a skip below `vector`, and the range
     * is long enough along axes 1 and 2 for one thread's items. Every piece gets that skip. */
    kgen_skip_function *skips;
    uint32_t min_indices_per_sm;
    uint32_t min_blocks, min_warps_per_eu; /* from the pragma; 0 if not given */
    const char *architecture;              /* not NULL: eligible on this one only */
    /* Not NULL: used only while tuning, under this label. A candidate's variants are adjacent. */
    const char *candidate;
} kgen_variant;

typedef struct kgen_index_limits {
    int64_t min, max;
} kgen_index_limits;

typedef struct kgen_axes kgen_axes; /* see <kgen/axes.h> */

struct kgen_kernel {
    uint32_t abi_version; /* stays first in every version */
    uint32_t target;
    const char *name;
    const char *fingerprint; /* changes when the function does; tuning files carry it */
    uint32_t rank;           /* 0 for a team */
    kgen_index_limits limits[KGEN_MAX_INDICES];
    uint32_t shared_bytes; /* dynamic, from the pragma */
    uint32_t totals_size;  /* 0 without reductions */
    uint32_t warp_size;    /* that the cpu target emulates; 0 on a GPU */
    uint32_t argument_count;
    const kgen_argument *arguments;
    uint32_t array_count; /* at most KGEN_MAX_ARRAYS; 0 if the accesses are not known */
    const kgen_array *arrays;
    kgen_footprint_function *footprints;
    uint32_t touches_other_memory; /* besides its arrays and constants */
    /* A launch takes the first eligible variant. The last one, NAME_kgen, always is. */
    uint32_t variant_count;
    const kgen_variant *variants;
    void **state;                 /* the runtime's cache for this kernel; *state starts as NULL */
    const kgen_race_table *races; /* NULL if no launch can be refused for a race */
    const kgen_tail_table *tail;  /* or NULL */
    kgen_rounds_function *rounds; /* or NULL */
    const kgen_axes *axes;        /* NULL unless a reduction has a subscript */
    const kgen_loop *loop;        /* NULL unless it is made from a `#pragma kgen for` */
    uint32_t cluster[KGEN_MAX_RANK];           /* in blocks; all 0 without cluster() */
    const char *index_names[KGEN_MAX_INDICES]; /* by axis */
};

/* The rest, up to struct kgen_loop, describes a loop under `#pragma kgen for`. These flags say how
 * one loop of its nest counts. */
enum kgen_level_flags {
    KGEN_LEVEL_DESCENDS = 1,
    KGEN_LEVEL_INCLUSIVE = 2,     /* it tests with <= or >= */
    KGEN_LEVEL_UNSIGNED_TEST = 4, /* the counter and the limit are compared as unsigned */
    KGEN_LEVEL_SUBTRACTS = 8,     /* its step is written with -- or -= */
    KGEN_LEVEL_COUNTS_ROUNDS = 16 /* the kernel's index is the round, from 0, and not the counter */
};

/* One loop of a collapsed nest. */
typedef struct kgen_loop_level {
    const char *counter;
    kgen_index_limits limits; /* of its type */
    uint32_t flags;
} kgen_loop_level;

enum kgen_variable_flags {
    KGEN_VARIABLE_POINTER = 1,  /* the argument is its value, and not what that points to */
    KGEN_VARIABLE_UNLISTED = 2, /* a pointer that may be used, but is none of the kernel's arrays */
    KGEN_VARIABLE_WRITTEN = 4,  /* the loop may write it, or what it points to */
    KGEN_VARIABLE_EXPOSED = 8,  /* its address may be held in some pointer */
    KGEN_VARIABLE_MEMBER = 16,  /* a bound in a struct, which the loop never stores by that name */
    KGEN_VARIABLE_RECORDS = 32  /* a pointer to structs */
};

/* A variable that a loop uses and that is declared outside it. Variable n is the wrapper's argument
 * n + 1. After those, the list has entries for the memory that the loop's bounds read. */
typedef struct kgen_loop_variable {
    const char *name;
    uint32_t size, flags; /* the size is of the memory that is EXPOSED */
    /* Whether a reduction can start from this value; NULL if it can start from any. */
    bool (*can_start)(const volatile void *value);
} kgen_loop_variable;

enum kgen_loop_flags {
    KGEN_LOOP_HAS_STREAM = 1,
    KGEN_LOOP_HAS_STATUS = 2,
    KGEN_LOOP_CHECKS_VARIABLES = 4 /* one is EXPOSED or UNLISTED, or has `can_start` */
};

struct kgen_loop {
    const kgen_kernel *kernel; /* stays first in every version */
    const char *file;
    uint32_t line, flags;
    const kgen_loop_level *levels;
    uint32_t variable_count;
    const kgen_loop_variable *variables;
    kgen_status (*launch)(kgen_stream, const kgen_range *, const volatile void *const *values);
};

/* arguments[n] points to the wrapper's nth argument, which kernel->arguments[n] describes. The
 * runtime may overwrite the array's entries, never what they point to. A kernel's arguments[0]
 * is its piece, for the runtime to fill in. A wrapper may take fewer than argument_count of them.
 * `ranges` is in index() order, outermost first. */
kgen_status kgen_launch_range(const kgen_kernel *kernel, kgen_stream stream,
                              const kgen_range *ranges, void **arguments);
kgen_status kgen_launch_grid(const kgen_kernel *kernel, kgen_stream stream, const kgen_grid *grid,
                             void **arguments);

/* A global variable under `#pragma kgen symbol`. It is plain if it is declared with neither
 * __device__ nor __constant__. See runtime/core/symbols.c. */
typedef struct kgen_symbol {
    uint32_t abi_version;
    uint32_t target;
    const char *name;
    const void *address; /* as host code sees the variable */
    size_t size;
    const void *copy; /* a plain variable's device copy in this file; otherwise NULL */
    kgen_status (*upload)(kgen_stream, const void *, size_t); /* NAME_upload, as linked */
    struct kgen_symbol *next;                                 /* these two are the runtime's */
    struct kgen_copy_state *copies;
} kgen_symbol;

/* For plain variables, as their file is loaded and unloaded. */
void kgen_symbol_register(kgen_symbol *symbol);
void kgen_symbol_unregister(kgen_symbol *symbol);
kgen_status kgen_symbol_upload(kgen_symbol *symbol, kgen_stream stream, const void *src,
                               size_t bytes);
kgen_status kgen_symbol_download(kgen_symbol *symbol, kgen_stream stream, void *dst, size_t bytes);

typedef struct kgen_symbol_use {
    kgen_symbol *symbol;
    uint32_t is_written;
} kgen_symbol_use;

/* The launch of a kernel that uses plain variables. It has either `ranges` or `grid`. */
typedef struct kgen_call {
    const kgen_kernel *kernel;
    const kgen_range *ranges;
    const kgen_grid *grid;
    void **arguments;
    const kgen_symbol_use *uses;
    uint32_t use_count; /* at least 1 */
} kgen_call;

kgen_status kgen_launch_with_symbols(const kgen_call *call, kgen_stream stream);

/* cpu target: calls work(context, begin, end) on consecutive parts of [0, count), one part on
 * each thread of an OpenMP team. Keeping OpenMP here lets any compiler build generated code. */
void kgen_cpu_parallel(uint64_t count, void (*work)(void *context, uint64_t begin, uint64_t end),
                       void *context);

#ifdef __cplusplus
}
#endif

#endif
