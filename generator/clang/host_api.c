#include "clang/host_api.h"

#include <ctype.h>
#include <string.h>

/* The backend that has a name such as cudaMalloc, hipError_t, cuInit or CUdevice; or NULL. */
static const Backend *owner_of(const char *name)
{
    if ((starts_with(name, "cu") && isupper((unsigned char)name[2])) ||
        (starts_with(name, "CU") && islower((unsigned char)name[2])))
        return &backends[BACKEND_CUDA];
    for (const Backend *backend = backends; backend < backends + BACKEND_COUNT; backend++)
        if (backend->is_gpu && starts_with(name, backend->name) &&
            isupper((unsigned char)name[strlen(backend->name)]))
            return backend;
    return NULL;
}

static Reason first_foreign_name(const Unit *unit, CompilerErrors errors)
{
    const CompilerError *first = NULL;
    const char *first_name = NULL;
    EACH(error, errors) {
        if (!starts_with(error->text, "use of undeclared identifier '") &&
            !starts_with(error->text, "unknown type name '"))
            continue;
        const char *name = quoted_after(error->text, "'");
        const Backend *owner = owner_of(name);
        if (owner && owner != unit->options->backend && !names_launcher(error) &&
            !error->is_in_kernel_code && (!first || error->order < first->order)) {
            first = error;
            first_name = name;
        }
    }
    return first ? (Reason){first_name,
                            location_at(unit, clang_getDiagnosticLocation(first->diagnostic))}
                 : (Reason){0};
}

static Reason first_launch(const Unit *unit, CompilerErrors errors)
{
    const Source *source = &unit->source;
    for (size_t n = 1; n < source->tokens.count; n++) {
        const Token *token = &source->tokens.items[n];
        if (equal(token->text, "<<<") && !token->is_in_directive &&
            !equal(token[-1].text, "operator") && !is_skipped(unit, token->start) &&
            !macro_call_at(unit, token->start))
            return (Reason){"<<<>>>", locate(source, token->start)};
    }
    /* In a header or a macro. To libclang, the prelude leaves no function __global__. */
    EACH(error, errors)
        if (starts_with(error->text, "kernel call to non-global function"))
            return (Reason){"<<<>>>",
                            location_at(unit, clang_getDiagnosticLocation(error->diagnostic))};
    return (Reason){0};
}

static void show_fixes(Location where, const Backend *owner)
{
    note_at(where,
            "in host code, use kgen_malloc, kgen_copy and the generated launchers, as "
            "docs/porting.md shows under \"Replace the host's CUDA calls\"; or put this code "
            "under '#ifdef %s'",
            owner->macro);
}

bool check_host_api(const Unit *unit, CompilerErrors errors)
{
    const Backend *backend = unit->options->backend;
    Reason use = first_foreign_name(unit, errors);
    const Backend *owner = use.text ? owner_of(use.text) : &backends[BACKEND_CUDA];
    if (!use.text && !backend->is_gpu)
        use = first_launch(unit, errors);
    if (!use.text)
        return false;
    const char *message =
        format("this code uses '%s', which the %s backend does not have", use.text, backend->name);
    /* A GPU's compiler may still find it, as HIP on NVIDIA finds CUDA's. */
    if (backend->is_gpu)
        warn_at(WARNING_HOST_API, use.where, "%s", message);
    else
        error_at(use.where, "%s", message);
    show_fixes(use.where, owner);
    return !backend->is_gpu;
}
