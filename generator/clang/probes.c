#include "clang/probes.h"

#include <stdlib.h>
#include <string.h>

ProbeScope end_of_input(const Unit *unit)
{
    return (ProbeScope){.offset = unit->source.length};
}

/* Taking the function's address instantiates it, and leads to it from file scope. */
static const char *probe_text(ProbeScope scope, const char *statements, size_t number)
{
    const char *head = scope.template_head ? scope.template_head : "";
    const char *arguments = *head ? format("<%s>", scope.template_arguments) : "";
    const char *function = scope.base
                               ? format("struct kgen_probe_%zu : %s { static void ask() { %s } };",
                                        number, scope.base, statements)
                               : format("void kgen_probe_%zu() { %s }", number, statements);
    return format("\n\nextern \"C++\" { %s %s void (*kgen_asks_%zu)() = &kgen_probe_%zu%s%s; }\n",
                  head, function, number, number, arguments, scope.base ? "::ask" : "");
}

Answer ask(Unit *unit, ProbeScope scope, const char *statements)
{
    const char *key = format("%zu%s", scope.offset, probe_text(scope, statements, 0));
    Probe *probe = map_get(&unit->probes_by_text, key);
    if (!probe) {
        probe = NEW(Probe);
        probe->offset = scope.offset;
        probe->text = probe_text(scope, statements, unit->probes.count);
        PUSH(unit->probes, probe);
        map_put(&unit->probes_by_text, key, probe);
    }
    if (!probe->is_parsed || probe->error)
        return (Answer){.error = probe->error};
    Node *body = is_null(probe->function) ? NULL : last_child(tree_of(probe->function));
    if (!body || body->kind != CXCursor_CompoundStmt || !body->children.count)
        return (Answer){.error = "the compiler cannot make sense of it here"};
    return (Answer){.body = body};
}

Answer ask_integer(Unit *unit, ProbeScope scope, const char *expression, long long *value)
{
    /* A plain number costs no second parse. */
    enum { SAFE_DIGITS = 9 };
    const size_t digits = strspn(expression, "0123456789");
    if (digits && digits <= SAFE_DIGITS && !expression[digits] &&
        (digits == 1 || *expression != '0')) {
        *value = strtoll(expression, NULL, 10);
        return (Answer){.body = NEW(Node)};
    }
    const Answer answer = ask(unit, scope, format("constexpr auto kgen_value = (%s);", expression));
    if (answer.body && !evaluate_integer(last_child(last_child(answer.body))->cursor, value))
        return (Answer){.error = "it is not an integer"};
    return answer;
}

bool has_pending_probes(const Unit *unit)
{
    return unit->probes.count > unit->parsed.splices.count;
}
