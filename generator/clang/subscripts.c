/* A probe defines a function with the kernel's own parameters. For `y[r * n]` it is
 *
 *     void kgen_at(int r, int c, int n, const float *a, char *y) { y[r * n] = 0; }
 *
 * so macros, constants and helpers mean there what they mean in the kernel. */
#include "clang/subscripts.h"

#include "clang/types.h"

/* With `base`, a functor's members are in scope. Otherwise a parameter stands for its object. */
static const char *subscript_probe(const KernelReading *reading, const Parameter *accumulator,
                                   const char *base)
{
    Text types = {0};
    Strings parameters = {0};
    unsigned position = 0;
    EACH(parameter, reading->kernel.parameters) {
        if (parameter->role == ROLE_OBJECT) {
            if (!base)
                PUSH(parameters, "void *");
            continue;
        }
        const CXType type = type_of(clang_Cursor_getArgument(reading->function, position++));
        text_put(&types,
                 format("using kgen_type%u = %s; ", position,
                        parameter == accumulator ? "char *" : plain_type_text(referred(type))));
        PUSH(parameters, format("kgen_type%u %s%s", position, parameter->is_reference ? "&" : "",
                                parameter->name));
    }
    return format("%sstruct kgen_subscript%s { %svoid kgen_at(%s) { %s[%s] = 0; } }; "
                  "auto kgen_of = &kgen_subscript::kgen_at;",
                  text_string(&types), base ? format(" : %s", base) : "", base ? "" : "static ",
                  join(parameters, ", "), accumulator->name, accumulator->brackets.subscript);
}

bool read_subscript(KernelReading *reading, Parameter *accumulator)
{
    const Location where = accumulator->named_at;
    if (accumulator->is_reference) {
        error_at(where, "'%s' has a subscript here, so it must be a pointer", accumulator->name);
        return false;
    }
    Unit *unit = reading->reader->unit;
    const char *base = is_null(reading->object) ? NULL : plain_type_text(type_of(reading->object));
    Answer answer = ask(unit, reading->after, subscript_probe(reading, accumulator, base));
    /* The class may be final. */
    if (answer.error && base) {
        const Answer again = ask(unit, reading->after, subscript_probe(reading, accumulator, NULL));
        answer = again.error ? answer : again;
    }
    if (answer.error) {
        error_at(where, "cannot read the subscript of '%s': %s", accumulator->name, answer.error);
        note_at(where, "it may use the function's parameters, constants, and a functor's public "
                       "members, but no local variable");
    }
    if (!answer.body)
        return false;
    /* No wrapper calls it, so it stays out of the program's function table. */
    const FunctionTable *program = reading->reader->functions;
    FunctionTable own = {
        .unit = unit, .errors = program->errors, .directives = program->directives};
    accumulator->subscript = NEW(Subscript);
    accumulator->subscript->function =
        lower_reachable(&own, first_function_in(last_child(answer.body)))->function;
    return true;
}
