/* Shared memory on the host. Part of spellings.h.
 *
 * A block runs on one host thread from start to finish, so its memory is thread-local storage. */
#ifndef KGEN_CPU_SHARED_H
#define KGEN_CPU_SHARED_H

#if defined(__clang__)
#define __shared__ thread_local
#else
/* gcc looks for an initialiser at each use of an `extern thread_local` array, and in a template
 * calls it even though there is none. __thread has no such hook. In a function it implies `static`,
 * with a warning unless it comes from a system header. */
#pragma GCC system_header
#define __shared__ __thread
#endif

/* Turns this object's references to the array into references to the emulator's one buffer. It
 * defines no symbol, so other objects may use the name for anything. Link-time optimisation
 * joins several objects' copies of this. */
#define KGEN_EXTERN_SHARED(mangled_name)                                                           \
    __asm__(".ifndef .Lkgen_has_" mangled_name "\n"                                                \
            ".set .Lkgen_has_" mangled_name ", 1\n"                                                \
            ".type kgen_dynamic_shared, %tls_object\n"                                             \
            ".weakref " mangled_name ", kgen_dynamic_shared\n"                                     \
            ".endif");

#endif
