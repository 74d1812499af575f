#include "parse/compiler_errors.h"

#include "parse/includes.h"
#include "support/files.h"

#include <string.h>

/* These come of forcing every function to both sides, or of reading device code in a host pass.
 * The syntax tree is whole despite them, and the vendor's compiler judges the real marks. */
static bool is_artefact(CXDiagnostic diagnostic, const char *text)
{
    return strstr(text, "__host__ __device__ function") || strstr(text, "' cannot overload __") ||
           strstr(text, "CUDA device code does not support") ||
           equal(take(clang_getDiagnosticCategoryText(diagnostic)), "Inline Assembly Issue");
}

CompilerErrors collect_compiler_errors(Unit *unit)
{
    CompilerErrors errors = {0};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->parsed.tu);
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(all); n++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, n);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        const char *text = take(clang_getDiagnosticSpelling(diagnostic));
        if (is_artefact(diagnostic, text))
            continue;
        const CXSourceLocation at = clang_getDiagnosticLocation(diagnostic);
        Probe *probe = probe_at(unit, at);
        if (!probe)
            PUSH(errors, {diagnostic, text, file_of(at), offset_at(unit, at)});
        else if (!probe->error)
            probe->error = text;
    }
    return errors;
}

static bool is_within(const CompilerError *error, const Unit *unit, CXCursor cursor)
{
    CXFile file = file_of(clang_getCursorLocation(cursor));
    if (!file || !clang_File_isEqual(error->file, file))
        return false;
    const Span span = span_of(unit, cursor);
    return error->offset >= span.start && error->offset < span.end;
}

bool has_error_within(const CompilerErrors *errors, const Unit *unit, CXCursor cursor)
{
    EACH(error, *errors)
        if (is_within(error, unit, cursor))
            return true;
    return false;
}

static bool is_within_any(const CompilerError *error, const Unit *unit, Cursors functions)
{
    EACH(function, functions)
        if (is_within(error, unit, *function))
            return true;
    return false;
}

/* Host code may use what this parse lacks: launchers that are not generated yet, the runtime API
 * that nvcc includes by itself, or a toolkit newer than libclang. Its compiler will judge it. */
static bool is_left_to_compiler(const CompilerError *error, const Unit *unit, Cursors kernel_code)
{
    if (strstr(error->text, "file not found") || !error->file)
        return false;
    if (is_in_library(clang_getDiagnosticLocation(error->diagnostic)))
        return unit->uses_toolkit || !is_built_in(error->file);
    const bool calls_launchers = includes_own_header(unit);
    if (calls_launchers && (strstr(error->text, "_launch'") || strstr(error->text, "_kgen_info'") ||
                            strstr(error->text, "load'")))
        return !is_within_any(error, unit, kernel_code);
    const bool is_vendors_dialect = unit->options->backend->is_gpu &&
                                    is_one_of(path_extension(unit->source.path), ".cu .cuh .hip");
    return (calls_launchers || is_vendors_dialect || includes_toolkit(unit)) &&
           is_within_any(error, unit, unit->parsed.functions) &&
           !is_within_any(error, unit, kernel_code);
}

/* What to do about C that is not C++; NULL if the error looks like none of that. */
static const char *advice_for_c(const Unit *unit, const CompilerError *error)
{
    const Source *source = &unit->source;
    const size_t token = token_from(source, error->offset);
    const bool is_here = clang_File_isEqual(error->file, unit->parsed.input);
    static const char keywords[] =
        "new delete class this template private public protected virtual "
        "operator namespace try catch throw friend typename using export "
        "explicit mutable";
    for (size_t n = token ? token - 1 : 0; is_here && n <= token + 1; n++)
        if (is_one_of(token_text(source, n), keywords))
            return format("'%s' is a keyword there; choose another name", token_text(source, n));
    if (strstr(error->text, "'void *'"))
        return "a void pointer needs a cast there";
    if (strstr(error->text, "C99 feature") || strstr(error->text, "variable length") ||
        strstr(error->text, "variably modified"))
        return "write an array parameter as a pointer, as in 'float *restrict x'";
    if (strstr(error->text, "narrowed") || strstr(error->text, "rvalue of type 'int'") ||
        strstr(error->text, "from incompatible type"))
        return "this conversion needs a cast there";
    if (strstr(error->text, "cannot jump"))
        return "a jump may not pass an initialised variable there; put it in braces";
    return NULL;
}

static void report(const CompilerError *error, const Unit *unit)
{
    enum { MOST_NOTES = 4 };
    const Location where = location_at(unit, clang_getDiagnosticLocation(error->diagnostic));
    error_at(where, "%s", error->text);
    CXDiagnosticSet notes = clang_getChildDiagnostics(error->diagnostic);
    for (unsigned n = 0; n < clang_getNumDiagnosticsInSet(notes) && n < MOST_NOTES; n++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, n);
        const CXSourceLocation at = clang_getDiagnosticLocation(note);
        const char *text = take(clang_getDiagnosticSpelling(note));
        if (!strstr(text, "kgen_probe_") && !is_built_in(file_of(at)))
            note_at(location_at(unit, at), "%s", text);
    }
    if (strstr(error->text, "'stddef.h' file not found"))
        note_at(NOWHERE,
                "set KGEN_CLANG_RESOURCE_DIR to the folder that holds clang's include/stddef.h");
    if (equal(path_extension(unit->source.path), ".c")) {
        const char *advice = advice_for_c(unit, error);
        if (advice)
            note_at(where, "kgen compiles C as C++, as GPU compilers do: %s", advice);
    }
}

bool report_compiler_errors(const CompilerErrors *errors, const Unit *unit, Cursors kernel_code)
{
    enum { MOST_EXAMINED = 1000 };
    bool lacks_declarations = false;
    size_t reported = 0;
    EACH(error, *errors) {
        if (reported == MOST_EXAMINED || is_left_to_compiler(error, unit, kernel_code))
            continue;
        report(error, unit);
        reported++;
        lacks_declarations |=
            strstr(error->text, "undeclared") || strstr(error->text, "unknown type") ||
            starts_with(error->text, "no ") || strstr(error->text, "file not found");
    }
    return lacks_declarations;
}
