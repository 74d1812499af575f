#include "clang/compiler_errors.h"

#include "pragma/clauses.h"
#include "support/files.h"
#include "support/words.h"
#include "clang/built_ins.h"
#include "clang/host_api.h"
#include "clang/includes.h"
#include "clang/invocation.h"
#include "clang/lower/vendor_atomics.h"

#include <stdlib.h>
#include <string.h>

static ErrorKind classify_error(CXDiagnostic diagnostic, const char *text)
{
    if (starts_with(text, "reference to __host__ variable") || strstr(text, "put constraint '") ||
        strstr(text, "deduction guides may only be annotated"))
        return ERROR_HARMLESS;
    if (strstr(text, "__host__ __device__ function") || strstr(text, "' cannot overload __") ||
        strstr(text, "CUDA device code does not support") ||
        starts_with(text, "kernel call to non-global function"))
        return ERROR_HOST_DEVICE;
    if (equal(take_string(clang_getDiagnosticCategoryText(diagnostic)), "Inline Assembly Issue"))
        return ERROR_NVCC_ASSEMBLY;
    return starts_with(text, "static_assert failed") || starts_with(text, "static assertion failed")
               ? ERROR_STATIC_ASSERT
               : ERROR_IN_CODE;
}

static int by_place(const void *a, const void *b)
{
    const CompilerError *first = a;
    const CompilerError *second = b;
    const int paths = strcmp(first->path, second->path);
    if (paths)
        return paths;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

CompilerErrors collect_compiler_errors(Unit *unit)
{
    CompilerErrors errors = {0};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->parsed.tu);
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(all); n++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, n);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
        const ErrorKind kind = classify_error(diagnostic, text);
        const CXSourceLocation at = clang_getDiagnosticLocation(diagnostic);
        Probe *probe = probe_at(unit, at);
        if (!probe)
            PUSH(errors, {.diagnostic = diagnostic,
                          .order = n,
                          .text = text,
                          .kind = kind,
                          .path = path_of(file_of(at)),
                          .offset = offset_at(unit, at)});
        else if (!probe->error && kind < ERROR_HARMLESS)
            probe->error = text;
    }
    if (errors.count)
        qsort(errors.items, errors.count, sizeof(CompilerError), by_place);
    find_unknown_built_ins(unit, errors);
    return errors;
}

static size_t count_before(CompilerErrors errors, const char *path, size_t offset)
{
    const CompilerError place = {.path = path, .offset = offset};
    size_t low = 0;
    for (size_t high = errors.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (by_place(&errors.items[middle], &place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

CompilerErrors errors_within(CompilerErrors errors, const Unit *unit, CXCursor cursor)
{
    if (!errors.count)
        return errors;
    const char *path = path_of(file_of_cursor(cursor));
    const Span span = span_of(unit, cursor);
    const size_t first = count_before(errors, path, span.start);
    const size_t end = count_before(errors, path, span.end);
    return (CompilerErrors){errors.items + first, end > first ? end - first : 0};
}

static void add_words(Map *words, const Unit *unit, CXCursor function)
{
    const Strings tokens = with_macros(unit, tokens_of(unit, function));
    EACH(token, tokens)
        map_put(words, *token, token);
}

/* Calls to an invalid function vanish from the tree without an error of their own. So do those to a
 * template that returns `auto`, if its instance is invalid. */
static bool may_lose_calls(CXCursor function)
{
    return clang_isInvalidDeclaration(function) ||
           strings_contain(words_of(type_text(clang_getCursorResultType(function))), "auto");
}

static bool is_named_among(const Map *words, CXCursor function)
{
    const char *name = name_of(function);
    if (map_get(words, name) && is_identifier(name))
        return true;
    const bool is_called_without_name = !is_identifier(name) ||
                                        function.kind == CXCursor_Constructor ||
                                        is_one_of(name, "begin end get");
    const CXCursor owner = clang_getCursorSemanticParent(function);
    return is_called_without_name &&
           (clang_isInvalidDeclaration(function) || has_device_mark(function) ||
            (is_class(owner) && map_get(words, name_of(owner))));
}

/* The functions that kernels may call although the tree has lost the call. Only names can tell. */
static CursorMap find_lost_callees(const Unit *unit, Cursors kernel_code)
{
    Map words = {0};
    EACH(function, kernel_code)
        add_words(&words, unit, *function);
    Cursors candidates = {0};
    EACH(function, unit->parsed.functions)
        if (may_lose_calls(*function))
            PUSH(candidates, *function);
    CursorMap found = {0};
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        /* Callers come after their callees, so one pass backwards is nearly always enough. */
        for (size_t n = candidates.count; n--;) {
            CXCursor *function = &candidates.items[n];
            if (cursor_map_get(&found, *function) || !is_named_among(&words, *function))
                continue;
            cursor_map_put(&found, *function, function);
            add_words(&words, unit, *function);
            has_grown = true;
        }
    }
    return found;
}

static void mark_kernel_errors(CompilerErrors errors, const Unit *unit, Cursors kernel_code)
{
    EACH(function, kernel_code) {
        const CompilerErrors inside = errors_within(errors, unit, *function);
        EACH(error, inside)
            error->is_in_kernel_code = true;
    }
}

static void mark_host_errors(CompilerErrors errors, const Unit *unit, Cursors kernel_code)
{
    const CursorMap lost = find_lost_callees(unit, kernel_code);
    EACH(function, unit->parsed.functions) {
        const CompilerErrors inside = errors_within(errors, unit, *function);
        EACH(error, inside)
            error->is_in_host_code = !cursor_map_get(&lost, *function) && !error->is_in_kernel_code;
    }
}

/* Host code may use what this parse lacks: launchers that are not generated yet, the runtime API
 * that nvcc includes by itself, or a toolkit newer than libclang. Its compiler will judge it. */
static bool has_foreign_host_code(const Unit *unit)
{
    return includes_own_header(unit) || includes_toolkit(unit) ||
           (unit->options->backend->is_gpu &&
            is_one_of(path_extension(unit->source.path), ".cu .cuh .hip"));
}

bool names_launcher(const CompilerError *error)
{
    return strstr(error->text, "_launch'") || strstr(error->text, "_kgen_info'") ||
           strstr(error->text, "load'");
}

static bool is_left_to_compiler(const CompilerError *error, const Unit *unit, bool spares_host_code)
{
    if (error->kind >= ERROR_HARMLESS)
        return true;
    if (strstr(error->text, "file not found") || !*error->path)
        return false;
    if (is_in_library(clang_getDiagnosticLocation(error->diagnostic)))
        return unit->prelude == PRELUDE_TOOLKIT ||
               (unit->prelude == PRELUDE_WHOLE && !starts_with(error->path, BUILT_IN_FOLDER));
    return spares_host_code &&
           (error->is_in_host_code || (names_launcher(error) && !error->is_in_kernel_code));
}

/* What to do about C that is not C++; NULL if the error looks like none of that. */
static const char *advice_for_c(const Unit *unit, const CompilerError *error)
{
    const Source *source = &unit->source;
    const size_t token = token_from(source, error->offset);
    const bool is_here = equal(error->path, path_of(unit->parsed.input));
    static const char keywords[] =
        "new delete class this template private public protected virtual "
        "operator namespace try catch throw friend typename using export "
        "explicit mutable";
    for (size_t n = token ? token - 1 : 0; is_here && n <= token + 1; n++)
        if (is_one_of(token_text(source, n), keywords))
            return format("'%s' is a keyword in C++; choose another name", token_text(source, n));
    for (size_t n = token ? token - 1 : 0; is_here && n <= token; n++)
        if (equal(token_text(source, n), "complex"))
            return "include <complex.h>, and write both words of 'double complex' on one line";
    if (strstr(error->text, "kgen_z<"))
        return "complex types become the class kgen_z; cast this operand to the type you mean";
    if (strstr(error->text, "'void *'"))
        return "a void pointer needs a cast in C++";
    if (strstr(error->text, "C99 feature") || strstr(error->text, "variable length") ||
        strstr(error->text, "variably modified"))
        return "write an array parameter as a pointer, as in 'float *restrict x'";
    if (strstr(error->text, "narrowed") || strstr(error->text, "rvalue of type 'int'") ||
        strstr(error->text, "from incompatible type"))
        return "this conversion needs a cast in C++";
    if (strstr(error->text, "cannot jump"))
        return "C++ cannot jump past the initialisation of a variable; put the variable in a block "
               "of its own";
    return NULL;
}

void report_compiler_error(const CompilerError *error, const Unit *unit)
{
    enum { MOST_NOTES = 4 };
    const Location where = location_at(unit, clang_getDiagnosticLocation(error->diagnostic));
    error_at(where, "%s", error->text);
    CXDiagnosticSet notes = clang_getChildDiagnostics(error->diagnostic);
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(notes) && n < MOST_NOTES; n++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, n);
        const CXSourceLocation at = clang_getDiagnosticLocation(note);
        const char *text = take_string(clang_getDiagnosticSpelling(note));
        if (!strstr(text, "kgen_probe_") && !is_embedded_file(file_of(at)))
            note_at(location_at(unit, at), "%s", text);
    }
    if (advice_for_atomic(error->text))
        note_at(where, "%s", advice_for_atomic(error->text));
    if (error->built_in)
        note_at(where,
                "if the compiler has '%s' built in, use it inside the body of a function that is "
                "not a template and does not return 'auto'",
                error->built_in);
    else if (unit->guesses.count && error->is_in_kernel_code)
        note_at(where,
                "kgen has guessed the result of the built-in '%s'; if that is the cause, assign it "
                "to a variable of its real type",
                unit->guesses.items[0]);
    if (equal(error->text, "expected ')'") &&
        *token_at(unit, clang_getDiagnosticLocation(error->diagnostic)).text == '"')
        note_at(where, "if this is an operand of asm, write the comma before it; only nvcc lets "
                       "you leave that out");
    if (!unit->options->backend->has_clusters && strstr(error->text, "'this_cluster'"))
        note_at(where, "the %s backend has no clusters; put this function under '#ifdef KGEN_CUDA'",
                unit->options->backend->name);
    if (strstr(error->text, "'stddef.h' file not found"))
        note_at(NOWHERE,
                "set KGEN_CLANG_RESOURCE_DIR to the folder that holds clang's include/stddef.h");
    const char *missing = quoted_after(error->text, "'");
    if (ends_with(error->text, "' file not found") && is_toolkit_header(missing))
        note_at(where,
                "the %s backend has no such header here; kernels can use the GPU keywords and "
                "built-in functions without it, so remove the #include or put it under '#ifdef %s'",
                unit->options->backend->name,
                starts_with(missing, "hip") || starts_with(missing, "roc") ? "KGEN_HIP"
                                                                           : "KGEN_CUDA");
    if (is_c_input(unit)) {
        const char *advice = advice_for_c(unit, error);
        if (advice)
            note_at(where, "kgen compiles C as C++, as GPU compilers do: %s", advice);
    }
}

bool report_compiler_errors(CompilerErrors errors, const Unit *unit, Cursors kernel_code)
{
    enum { MOST_REPORTED = 1000 };
    const bool spares_host_code = errors.count && has_foreign_host_code(unit);
    mark_kernel_errors(errors, unit, kernel_code);
    if (spares_host_code)
        mark_host_errors(errors, unit, kernel_code);
    const bool has_host_api = check_host_api(unit, errors);
    size_t reported = has_host_api;
    EACH(error, errors) {
        if (has_host_api && !error->is_in_kernel_code)
            continue;
        if (reported < MOST_REPORTED && !is_left_to_compiler(error, unit, spares_host_code)) {
            report_compiler_error(error, unit);
            reported++;
        }
    }
    return reported > 0;
}
