/* Adds an edit for each declaration that lacks a mark, or reports why it cannot. */
#include "rewrite/marks.h"

static void mark_in_input(Module *module, const FunctionDeclaration *declaration)
{
    const EditKind mark = strictest_of(declaration->family)->is_device_only ? EDIT_MARK_DEVICE
                          : declaration->family->has_device_prototype       ? EDIT_MARK_LATE
                                                                            : EDIT_MARK_HOST_DEVICE;
    if (!declaration->has_place) {
        if (declaration->has_mark)
            return;
        error_at(declaration->where, "kgen cannot mark '%s' as device code inside a header's macro",
                 declaration->name);
        note_at(declaration->where, "write KGEN_FUNCTION or __device__ in the macro");
        return;
    }
    if (!declaration->has_mark)
        PUSH(module->edits, {.kind = mark, .offset = declaration->place});
    if (mark == EDIT_MARK_HOST_DEVICE && declaration->is_private)
        PUSH(module->edits, {.kind = EDIT_MAY_BE_UNUSED, .offset = declaration->place});
}

/* C code declares its functions in a header, and that declaration has no mark. */
static void mark_in_header(Module *module, const FunctionDeclaration *declaration,
                           const Backend *backend)
{
    const Function *function = strictest_of(declaration->family);
    if (function->is_device_only) {
        error_at(declaration->where,
                 "'%s' is declared here as a host function, but it uses what only a device has",
                 function->name);
        note_at(declaration->definition,
                "remove that declaration, or hide it from the generated source with '#ifndef %s'",
                backend->macro);
    } else if (!declaration->is_member) {
        Edit prototype = declaration->prototype;
        prototype.has_c_linkage |= module->is_c;
        PUSH(module->edits, prototype);
        declaration->family->has_device_prototype = true;
    } else if (backend->needs_marked_prototypes) {
        error_at(declaration->where,
                 "a kernel calls '%s', which is declared here as a host function", function->name);
        note_at(declaration->where, "write KGEN_FUNCTION before this declaration");
    }
}

void add_device_marks(Module *module, const Backend *backend)
{
    EACH(program, module->programs) {
        const size_t mark = diagnostics_mark();
        EACH(declaration, program->declarations) {
            if (declaration->is_in_input)
                mark_in_input(module, declaration);
            else
                mark_in_header(module, declaration, backend);
        }
        /* Code may well be wrong for an architecture that it is never built for. */
        if (program != module->programs.items)
            diagnostics_discard_since(mark);
    }
}
