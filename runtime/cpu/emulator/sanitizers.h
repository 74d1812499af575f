/* The functions of AddressSanitizer and ThreadSanitizer that this backend calls. Each is null in a
 * program that was linked without its sanitizer. */
#ifndef KGEN_EMULATOR_SANITIZERS_H
#define KGEN_EMULATOR_SANITIZERS_H

#include <stddef.h>

#define IF_LINKED __attribute__((weak, visibility("default")))

IF_LINKED void __sanitizer_start_switch_fiber(void **fake_stack, const void *stack, size_t size);
IF_LINKED void __sanitizer_finish_switch_fiber(void *fake_stack, const void **old_stack,
                                               size_t *old_size);
IF_LINKED void __asan_poison_memory_region(const volatile void *address, size_t size);
IF_LINKED void __asan_unpoison_memory_region(const volatile void *address, size_t size);

IF_LINKED void *__tsan_get_current_fiber(void);
IF_LINKED void *__tsan_create_fiber(unsigned flags);
IF_LINKED void __tsan_destroy_fiber(void *fiber);
IF_LINKED void __tsan_switch_to_fiber(void *fiber, unsigned flags);

#endif
