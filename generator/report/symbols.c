/* Compares mangled names by how much they have in common at both ends. */
#include "report/symbols.h"

#include <string.h>

/* The characters that the two have in common at their starts and at their ends. */
static size_t likeness(const char *a, const char *b)
{
    const size_t a_length = strlen(a);
    const size_t b_length = strlen(b);
    const size_t shorter = a_length < b_length ? a_length : b_length;
    size_t start = 0;
    size_t end = 0;
    while (start < shorter && a[start] == b[start])
        start++;
    while (end < shorter && a[a_length - 1 - end] == b[b_length - 1 - end])
        end++;
    return start + end;
}

const char *compiled_symbol(const GlobalFunction *global, Usages usages)
{
    const char *part = format("%zu%s", strlen(global->identifier), global->identifier);
    const char *closest = global->identifier;
    size_t most = 0;
    EACH(usage, usages) {
        if (equal(usage->name, global->symbol))
            return usage->name;
        if (usage->is_kernel && strstr(usage->name, part) &&
            likeness(usage->name, global->symbol) > most) {
            closest = usage->name;
            most = likeness(closest, global->symbol);
        }
    }
    return closest;
}
