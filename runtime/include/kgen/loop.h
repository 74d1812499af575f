/* Declarations for the code that replaces a loop under `#pragma kgen for`: that code collects the
 * loop's bounds and variables, and calls kgen_run_loop. Programs do not use this header.
 *
 * It is included before the input's own text, which may be any version of C or C++, so it includes
 * no other header. */
#ifndef KGEN_LOOP_H
#define KGEN_LOOP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef __UINT64_TYPE__ kgen_word;

/* One loop of a nest, whose condition holds at the start. A signed value is sign-extended. */
typedef struct kgen_loop_bounds {
    kgen_word kgen_first, kgen_limit, kgen_step;
} kgen_loop_bounds;

typedef struct kgen_loop kgen_loop; /* see <kgen/abi.h> */

/* The arguments are the loop, its stream, the bounds of each level from the outermost, and a value
 * for each of its variables: a pointer itself, or else the variable's address. It gives a
 * kgen_status. */
/* NOLINTNEXTLINE(readability-named-parameter): the input's flags may define any name */
int kgen_run_loop(const kgen_loop *, void *, const kgen_loop_bounds *,
                  const volatile void *const *);

#ifdef __cplusplus
}

#define KGEN_DECLARE_LOOP(loop) extern "C" const kgen_loop loop;
#define KGEN_ADDRESS(variable) __builtin_addressof(variable)
#define KGEN_NO_STREAM nullptr
#define KGEN_AS(type, ...) static_cast<type>(__VA_ARGS__)
#define KGEN_LOOP_ASSERT(test, message) static_assert(test, message);

#else

#define KGEN_DECLARE_LOOP(loop) extern const kgen_loop loop;
#define KGEN_ADDRESS(variable) (&(variable))
#define KGEN_NO_STREAM 0
#define KGEN_AS(type, value) ((type)(value))
/* Before C11, the C library's own _Static_assert is no statement. */
#define KGEN_LOOP_ASSERT(test, message)                                                            \
    (void)sizeof(struct { int kgen_saw_another_type : (test); });

#endif

/* For an array of variable length, whose elements may be empty. */
#define KGEN_LENGTH(array) (sizeof(array) / (sizeof((array)[0]) + !sizeof((array)[0])))

#endif
