/* Macros with which generated files check, at compile time, that a launcher's types have the sizes
 * and offsets that kgen saw. They can differ if kgen and the compiler got different macros or
 * flags. Programs do not use this header.
 *
 * A struct behind a pointer may be defined after the generated header, or never. So C++ checks it
 * in a template, which is instantiated at the end of the file. C asks for the size of an object, in
 * a function that is compiled at the end. None of this code runs. */
#ifndef KGEN_LAYOUTS_H
#define KGEN_LAYOUTS_H

#include <stddef.h>

/* A generated header hides the user's macros while it names members and parameters. */
#define KGEN_AS_PRAGMA(kgen_text) _Pragma(#kgen_text)
#define KGEN_PUSH_MACRO(kgen_name) KGEN_AS_PRAGMA(push_macro(#kgen_name))
#define KGEN_POP_MACRO(kgen_name) KGEN_AS_PRAGMA(pop_macro(#kgen_name))

#define KGEN_OTHER_FLAGS                                                                           \
    " is not the same here as kgen saw it: give kgen, the kernels and the host code the same "     \
    "macros and flags"
#define KGEN_STACK_ALIGNMENT(kgen_type) (__alignof__(kgen_type) > 8 ? __alignof__(kgen_type) : 8)

#if defined(__cplusplus) && __cplusplus >= 201103L

#define KGEN_ASSERT_LAYOUT(kgen_holds, kgen_what)                                                  \
    static_assert(kgen_holds, kgen_what KGEN_OTHER_FLAGS)

/* The body that follows is checked if the type is complete. */
#define KGEN_LAYOUT(kgen_number)                                                                   \
    template <class kgen_type, size_t = sizeof(kgen_type)>                                         \
    static inline void kgen_layout##kgen_number(const volatile kgen_type *kgen_object, int);       \
    template <class kgen_type>                                                                     \
    static inline void kgen_layout##kgen_number(const volatile kgen_type *, long)                  \
    {                                                                                              \
    }                                                                                              \
    template <class kgen_type> static inline void kgen_later##kgen_number()                        \
    {                                                                                              \
        kgen_layout##kgen_number(static_cast<kgen_type *>(nullptr), 0);                            \
    }                                                                                              \
    template <class kgen_type, size_t>                                                             \
    static inline void kgen_layout##kgen_number(                                                   \
        __attribute__((__unused__)) const volatile kgen_type *kgen_object, int)
#define KGEN_LAYOUTS_AT_END __attribute__((__unused__)) static inline void kgen_check()

#elif defined(__GNUC__) && !defined(__cplusplus)

#define KGEN_ASSERT_LAYOUT(kgen_holds, kgen_what)                                                  \
    __extension__ _Static_assert(kgen_holds, kgen_what KGEN_OTHER_FLAGS)

/* These compilers are known to drop the calls below where their conditions are false. */
#if (defined(__clang__) ? __clang_major__ >= 14 : __GNUC__ >= 12 || defined(__OPTIMIZE__)) &&      \
    !defined(__NVCOMPILER) && !defined(__INTEL_COMPILER) && !defined(__clang_analyzer__)

#define KGEN_WATCH_SIZE(kgen_name, kgen_type)                                                      \
    extern kgen_type kgen_name;                                                                    \
    void kgen_name##_differs(void)                                                                 \
        __attribute__((__error__("the size of " #kgen_type KGEN_OTHER_FLAGS)))
#define KGEN_IS_DEFINED(kgen_name) (__builtin_object_size(&(kgen_name), 0) != (size_t)-1)
#define KGEN_CHECK_SIZE(kgen_name, kgen_size, kgen_matters)                                        \
    if ((kgen_matters) && KGEN_IS_DEFINED(kgen_name) &&                                            \
        __builtin_object_size(&(kgen_name), 0) != (kgen_size))                                     \
    kgen_name##_differs()
#define KGEN_SIZES_AT_END(kgen_name)                                                               \
    static void kgen_name(void);                                                                   \
    static void (*const kgen_name##_kept)(void) __attribute__((__used__)) = kgen_name;             \
    static void kgen_name(void)

/* Stands before a launcher's first argument. `int(name)` is a function's type if the name is a
 * typedef at the call, and otherwise just a parameter. */
void *kgen_typedef_differs(const char *)
    __attribute__((__error__("a typedef that this launcher uses" KGEN_OTHER_FLAGS)));
#define KGEN_CHECK_TYPEDEF(kgen_name, kgen_type)                                                   \
    !__builtin_types_compatible_p(void(int(kgen_name)), void(int)) &&                              \
            !__builtin_types_compatible_p(void(int(kgen_name)), void(int(kgen_type)))              \
        ? kgen_typedef_differs(#kgen_name)                                                         \
        :

#endif
#endif

#endif
