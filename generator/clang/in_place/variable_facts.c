#include "clang/in_place/variable_facts.h"

#include "clang/in_place/uses.h"

VariableFacts *facts_of(const HostFunction *function, CXCursor variable)
{
    VariableFacts *facts = cursor_map_get(function->variables, variable);
    if (!facts)
        cursor_map_put(function->variables, variable, facts = NEW(VariableFacts));
    return facts;
}

static const VariableFacts *judged(const HostFunction *function, CXCursor variable)
{
    VariableFacts *facts = facts_of(function, variable);
    for (size_t n = 0; !facts->is_judged && n < facts->mentions.count; n++) {
        const Node *mention = facts->mentions.items[n];
        const Use use = use_of(function->files->unit, mention, function->is_c);
        bool escapes = use.escapes;
        for (const Node *outer = mention; outer; outer = outer->parent)
            escapes |= outer->kind == CXCursor_LambdaExpr;
        facts->may_change |= use.may_write;
        if (escapes && !facts->escape && !nest_around(function, mention))
            facts->escape = mention;
    }
    facts->is_judged = true;
    return facts;
}

bool is_never_changed(const HostFunction *function, CXCursor variable)
{
    return is_automatic(variable) && !judged(function, variable)->may_change;
}

const Node *escape_of(const HostFunction *function, CXCursor variable)
{
    return judged(function, variable)->escape;
}

bool is_exposed(const HostFunction *function, CXCursor variable)
{
    return !is_automatic(variable) || escape_of(function, variable);
}
