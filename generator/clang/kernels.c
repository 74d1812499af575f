#include "clang/kernels.h"

#include "clang/built_ins.h"
#include "clang/doc_comments.h"
#include "clang/fingerprint.h"
#include "clang/global_functions.h"
#include "clang/includes.h"
#include "clang/lane_loops.h"
#include "clang/launch_bounds.h"
#include "clang/parameters.h"
#include "clang/printing.h"
#include "clang/requests.h"

#include <string.h>

bool claim_name(ModuleReader *reader, const char *name, Location where)
{
    const Location *taken = map_get(&reader->names, name);
    if (taken) {
        error_at(where,
                 "there is already a launcher named '%s'; give this one a name(...) of its own",
                 name);
        note_at(*taken, "the other one is here");
        return false;
    }
    Location *kept = NEW(Location);
    *kept = where;
    map_put(&reader->names, name, kept);
    return true;
}

static const char *name_clause_or(const Pragma *pragma, const char *name)
{
    const Clause *clause = find_clause(pragma, CLAUSE_NAME);
    return clause ? clause->arguments.items[0].text : name;
}

static bool is_alias(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypeAliasDecl || cursor.kind == CXCursor_TypedefDecl ||
           cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

/* A redeclaration is printed without the default arguments that it inherits. */
static const char *head_with_defaults(CXCursor pattern)
{
    const CXCursor first = clang_getCanonicalCursor(pattern);
    const char *own = template_head(pattern, true);
    const char *of_first = template_head(first, false);
    return of_first && equal(own, of_first) ? template_head(first, true) : own;
}

/* Past the semicolon, where the declaration has one. */
static size_t end_of(const Unit *unit, const Declaration *declaration)
{
    const Source *source = &unit->source;
    size_t next = token_from(source, declaration->span.end);
    if (is_class(declaration->cursor) || is_alias(declaration->cursor) ||
        !clang_isCursorDefinition(declaration->cursor))
        while (next < source->tokens.count && !macro_call_at(unit, declaration->span.end - 1) &&
               !equal(token_text(source, next), ";"))
            next++;
    return equal(token_text(source, next), ";") ? source->tokens.items[next].end
                                                : declaration->span.end;
}

/* The offset at which a class is complete. A specialisation may come after the pragma. */
static size_t end_of_class(const Unit *unit, CXCursor object)
{
    const CXCursor pattern = pattern_of(object);
    if (pattern.kind == CXCursor_ClassTemplatePartialSpecialization)
        object = pattern;
    const CXSourceLocation at = clang_getCursorLocation(object);
    if (!is_in_input(unit, object))
        return offset_after_include(unit, file_of(at));
    const size_t offset = offset_at(unit, at);
    EACH(declaration, unit->parsed.declarations)
        if (declaration->span.end > offset)
            return end_of(unit, declaration);
    return unit->source.length;
}

/* `written` is the declaration's name, with any template arguments. The probe is a template, so it
 * is instantiated at the end of the file, when all specialisations are known. */
static bool resolve_functor(KernelReading *reading, const char *written)
{
    Unit *unit = reading->reader->unit;
    const ProbeScope late = {.offset = reading->after.offset,
                             .template_head = "template <class kgen_class>",
                             .template_arguments = written};
    const Answer answer =
        ask(unit, late,
            "using kgen_functor = kgen_class; auto kgen_method = &kgen_functor::operator();");
    if (answer.error) {
        error_at(
            reading->kernel.where,
            "'%s' must be a class with exactly one public operator(), which must not be a template",
            written);
        note_at(reading->kernel.where, "%s", without(answer.error, "kgen_"));
    }
    if (!answer.body)
        return false;
    const CXCursor alias = last_child(answer.body->children.items[0])->cursor;
    reading->object =
        clang_getTypeDeclaration(clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(alias)));
    reading->function = first_function_in(last_child(answer.body));
    const CXCursor definition = clang_getCursorDefinition(reading->object);
    const size_t complete = is_null(definition) ? 0 : end_of_class(unit, definition);
    if (complete > reading->after.offset)
        reading->after.offset = complete;
    return !is_null(reading->function);
}

/* The template's own signature picks it out from among its overloads. */
static bool resolve_instance(KernelReading *reading, CXCursor pattern, const char *written,
                             Location where)
{
    const Answer answer =
        ask(reading->reader->unit, reading->after,
            format("using kgen_signature = %s; kgen_signature *kgen_instance = &%s%s;",
                   type_text(clang_getCursorType(pattern)), scope_of(pattern), written));
    if (answer.error)
        error_at(where, "cannot instantiate '%s': %s", written,
                 strstr(answer.error, "kgen_") || strstr(answer.error, "overloaded")
                     ? "these arguments do not fit the template's parameters"
                     : answer.error);
    if (answer.error && is_one_of(without(answer.error, "use of "), "undeclared* unknown*"))
        note_at(where, "if it is declared further down, declare the template again after it, and "
                       "move the pragma there");
    if (!answer.body)
        return false;
    reading->function = first_function_in(last_child(answer.body));
    reading->template_arguments = template_arguments(answer.body->parent->cursor);
    return !is_null(reading->function);
}

/* An explicit specialisation's arguments, as written, may mean something else at file scope. So a
 * probe with the same template head is instantiated with them, and libclang prints that
 * instance. */
static const char *spelled_out_arguments(const KernelReading *reading)
{
    const char *written = template_arguments(reading->function);
    if (!*written)
        return written;
    const ProbeScope scope = {.offset = reading->after.offset,
                              .template_head = head_with_defaults(pattern_of(reading->function)),
                              .template_arguments = slice(written + 1, strlen(written) - 2)};
    const Answer answer = ask(reading->reader->unit, scope, "(void)0;");
    return answer.body ? template_arguments(answer.body->parent->cursor) : written;
}

/* Reports an invalid declaration, unless one of libclang's errors in it will be reported anyway. */
static void explain_invalid(const KernelReading *reading, Location where)
{
    const ModuleReader *reader = reading->reader;
    const CompilerErrors errors =
        errors_within(reader->functions->errors, reader->unit, reading->function);
    EACH(error, errors)
        if (error->kind == ERROR_IN_CODE)
            return;
    error_at(where, "libclang rejects the declaration of '%s'", reading->kernel.function);
    EACH(error, errors)
        note_at(where, "%s", error->text);
}

static bool check_function(const KernelReading *reading)
{
    const CXCursor function = reading->function;
    const Location where = location_of(reading->reader->unit, function);
    const char *name = reading->kernel.function;
    const CXType result = clang_getCanonicalType(clang_getCursorResultType(function));
    if (clang_isInvalidDeclaration(function) && !tolerated_error(reading->reader->unit, function)) {
        explain_invalid(reading, where);
    } else if (result.kind != CXType_Void) {
        error_at(where, "'%s' returns '%s', but a kernel returns void", name, type_text(result));
        note_at(where,
                "store the result through a pointer, or combine the results with reduce(+: p)");
    } else if (clang_Cursor_isVariadic(function)) {
        error_at(where, "'%s' takes '...', but a kernel needs a fixed list of parameters", name);
    } else if (function.kind == CXCursor_CXXMethod && is_null(reading->object) &&
               !clang_CXXMethod_isStatic(function)) {
        error_at(where,
                 "'%s' is a member function that needs an object; mark a struct with operator(), "
                 "or a free function",
                 name);
    } else {
        return true;
    }
    return false;
}

static void finish_kernel(KernelReading *reading)
{
    ModuleReader *reader = reading->reader;
    Kernel *kernel = &reading->kernel;
    const Options *options = reader->unit->options;
    Definition *own = find_function(reader->functions, reading->function);
    EACH(clause, reading->pragma->clauses)
        for (size_t n = 0; combines(clause) && n < clause->arguments.count; n++)
            PUSH(own->accumulators, clause->arguments.items[n].text);
    /* First, so that errors in its body are reported whatever else is wrong. */
    Definition *root = lower_reachable(reader->functions, reading->function);
    reading->body.function = root->function;
    if (kernel->loop)
        root->function->name = kernel->name;
    reading->has_lane_loops = has_lane_pragma(reading, root);
    const bool is_callable = check_function(reading) && read_parameters(reading);
    /* On a later target, a faulty request is kept: merge_target() reports that it differs from the
     * first. */
    if ((!read_request(reading) && reader->unit->target.is_first) || !is_callable)
        return;
    const char *arguments = "";
    if (is_null(reading->object)) {
        arguments = reading->template_arguments ? reading->template_arguments
                                                : spelled_out_arguments(reading);
        kernel->callee =
            format("%s%s%s", scope_of(reading->function), name_of(reading->function), arguments);
        if (options->backend->is_gpu && is_kernel_entry(root->cursor))
            read_global_function(reading, root->cursor, arguments);
    }
    if (!read_lane_loops(reading, root, arguments))
        return;
    PUSH(kernel->bodies, reading->body);
    const bool is_tuned = options->tune || options->tuned;
    kernel->fingerprint = is_tuned ? fingerprint_of(reader->unit, root, printed_as_by_16) : "";
    kernel->native_fingerprint = is_tuned ? fingerprint_of(reader->unit, root, printed) : "";
    PUSH(reader->module->kernels, *kernel);
}

static void resolve_kernel(KernelReading *reading, CXCursor marked, bool is_instance,
                           Location where)
{
    const char *written = reading->kernel.function;
    const bool is_resolved = is_function(marked)
                                 ? !is_instance || resolve_instance(reading, marked, written, where)
                                 : resolve_functor(reading, written);
    /* An explicit specialisation's own bounds come before those of its template. */
    if (is_resolved && is_instance && is_explicit_specialisation(reading->function))
        reading->pragma = inherit_launch_bounds(reading, reading->function);
    reading->pragma = inherit_launch_bounds(reading, marked);
    if (is_resolved)
        finish_kernel(reading);
    else if (has_pending_probes(reading->reader->unit)) /* Adding these probes now saves a parse. */
        read_request(reading);
}

static void read_instance(ModuleReader *reader, const PragmaSite *site, const Pragma *pragma,
                          const Clause *instance)
{
    const Declaration *declaration = site->declaration;
    const CXCursor cursor = declaration->cursor;
    const char *name = name_clause_or(pragma, written_name(reader->unit, cursor));
    KernelReading reading = {
        .reader = reader, .pragma = pragma, .function = cursor, .object = clang_getNullCursor()};
    reading.kernel =
        (Kernel){.name = instance ? instance->head.items[0].text : name,
                 .overload = instance ? name : NULL,
                 .function = name_of(cursor),
                 .where = pragma->where,
                 .offset = site->span.start,
                 .kind = pragma->directive == DIRECTIVE_TEAM ? KERNEL_TEAM : KERNEL_RANGE};
    if (reader->unit->options->python)
        reading.kernel.doc = doc_comment_of(reader->unit, site);
    if (ends_with(name_of(cursor), "_kgen_body"))
        reading.kernel.loop = map_get(&reader->unit->preparation.loops, name);
    if (reading.kernel.loop)
        reading.kernel.function = name;
    EACH(clause, pragma->clauses)
        reading.kernel.clause_at[clause->id] = clause->where;
    reading.after.offset = end_of(reader->unit, declaration);
    if (instance) {
        Strings arguments = {0};
        EACH(argument, instance->arguments)
            PUSH(arguments, argument->text);
        reading.after.template_head = head_with_defaults(cursor);
        reading.after.template_arguments = join(arguments, ", ");
        reading.kernel.function =
            format("%s<%s>", name_of(cursor), reading.after.template_arguments);
    }
    reading.scope = reading.after;
    if (is_function(cursor))
        reading.scope.offset =
            site->span.start < declaration->span.start ? site->span.start : declaration->span.start;

    const Location where = instance ? instance->where : pragma->where;
    if (!is_identifier(reading.kernel.name))
        error_at(where, "'%s' cannot be part of a launcher's name; add name(...)",
                 reading.kernel.name);
    else if (claim_name(reader, reading.kernel.name, where))
        resolve_kernel(&reading, cursor, instance != NULL, where);
}

void read_pragma_site(ModuleReader *reader, const PragmaSite *site)
{
    const CXCursor cursor = site->declaration->cursor;
    const Pragma pragma = site->pragma;
    if (pragma.directive == DIRECTIVE_SYMBOL)
        return;
    if (!is_function(cursor) && !is_class(cursor) && !is_alias(cursor)) {
        error_at(pragma.where,
                 "this pragma is followed by '%s', which is not a function or a functor",
                 name_of(cursor));
        if (cursor.kind == CXCursor_VarDecl)
            note_at(pragma.where, "'#pragma kgen symbol' marks a variable");
        return;
    }
    const Clause *instance = find_clause(&pragma, CLAUSE_INSTANCE);
    const bool is_template = template_head(cursor, false) != NULL;
    if (is_template && !instance)
        error_at(pragma.where,
                 "'%s' is a template; say which to build, as in instance(%s_f32: float)",
                 name_of(cursor), name_of(cursor));
    else if (instance && !is_template)
        error_at(instance->where,
                 "'%s' is not a template, so it has no instances; remove instance(...)",
                 name_of(cursor));
    else if (!instance)
        read_instance(reader, site, &pragma, NULL);
    else
        EACH(clause, pragma.clauses)
            if (clause->id == CLAUSE_INSTANCE)
                read_instance(reader, site, &pragma, clause);
}
