/* Sees what comparing results cannot: a load outside an array, and a store that puts back the value
 * that was there. A guard page would miss both, as an aligned word never crosses a page.
 *
 * The wrappers are compiled with -fsanitize=kernel-address, which calls a function before each
 * access. differential.test renames those calls to the hooks at the end of this file. */
#include "watch.h"

#include <algorithm>
#include <atomic>

namespace
{

const Permission *watched_permissions;
uintptr_t watched_block;
size_t watched_size;
std::atomic<bool> has_seen_access, has_seen_fault;
std::string first_fault;

void watch(uintptr_t address, size_t size, Permission needed)
{
    const size_t start = address - watched_block;
    if (start >= watched_size)
        return;
    has_seen_access.store(true, std::memory_order_relaxed);
    const Permission *permissions = watched_permissions + start;
    if (std::all_of(permissions, permissions + std::min(size, watched_size - start),
                    [=](Permission given) { return given >= needed; }) ||
        has_seen_fault.exchange(true))
        return;
    first_fault = (needed == Permission::store ? "stores bytes [" : "loads bytes [") +
                  std::to_string(start) + ", " + std::to_string(start + size - 1) + "]";
}

} // namespace

void start_watching(const Trial &trial, const void *block)
{
    watched_permissions = trial.permissions.data();
    watched_block = uintptr_t(block);
    watched_size = trial.permissions.size();
}

std::string stop_watching()
{
    watched_size = 0;
    if (has_seen_access.exchange(false))
        counts["watched_launches"]++;
    return has_seen_fault.exchange(false) ? first_fault : "";
}

#define WATCH(kind, size)                                                                          \
    void watch_##kind##size##_noabort(uintptr_t address)                                           \
    {                                                                                              \
        watch(address, size, Permission::kind);                                                    \
    }
#define WATCH_ALL_SIZES(kind)                                                                      \
    WATCH(kind, 1)                                                                                 \
    WATCH(kind, 2)                                                                                 \
    WATCH(kind, 4)                                                                                 \
    WATCH(kind, 8)                                                                                 \
    WATCH(kind, 16)                                                                                \
    void watch_##kind##N_noabort(uintptr_t address, size_t size)                                   \
    {                                                                                              \
        watch(address, size, Permission::kind);                                                    \
    }

extern "C" {

WATCH_ALL_SIZES(load)
WATCH_ALL_SIZES(store)

void *watch_memcpy(void *to, const void *from, size_t size)
{
    watch(uintptr_t(from), size, Permission::load);
    watch(uintptr_t(to), size, Permission::store);
    return memmove(to, from, size);
}

void watch_handle_no_return() {}
void watch_before_dynamic_init() {}
void watch_after_dynamic_init() {}
}
