/* The messages for the uses that analyse/globals.c has found. */
#include "check/globals.h"

static void check_use(const Kernel *kernel, const GlobalUse *use)
{
    const Variable *global = use->variable;
    if (global->home == HOME_THREAD) {
        error_at(use->where,
                 "'%s' uses '%s', which is private to each host thread; a device has no such "
                 "variables",
                 kernel->function, global->name);
        note_at(global->where, "make it a local variable of the function, without 'static'");
    } else if (global->home == HOME_HOST && global->storage == STORAGE_CONSTANT) {
        error_at(use->where,
                 "'%s' uses the host global '%s', whose value is not known in this file",
                 kernel->function, global->name);
        note_at(global->where, "pass it as an argument, or give it a constant value here");
    } else if (global->home == HOME_HOST) {
        error_at(use->where, "'%s' uses the host global '%s', which a device cannot reach",
                 kernel->function, global->name);
        note_at(
            global->where,
            "write '#pragma kgen symbol' before its definition or an 'extern' declaration of "
            "it in this file; or pass it as an argument; or, if it never changes, make it const");
    } else if (use->clash.file) {
        error_at(use->clash,
                 "the calls of '%s' run at once, and all of them write the static variable '%s'",
                 kernel->function, global->name);
        note_at(global->where, "remove 'static' to give each call its own, or update it under "
                               "'#pragma omp atomic'");
    }
}

void check_globals(const Kernel *kernel)
{
    /* Code may well be wrong for an architecture that it is never built for. */
    EACH(use, kernel->globals)
        if (use->is_in_first_program)
            check_use(kernel, use);
}
