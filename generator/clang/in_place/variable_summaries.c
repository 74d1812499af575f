#include "clang/in_place/variable_summaries.h"

#include "clang/in_place/uses.h"

VariableSummary *summary_of(const HostFunction *function, CXCursor variable)
{
    VariableSummary *summary = cursor_map_get(function->variables, variable);
    if (!summary)
        cursor_map_put(function->variables, variable, summary = NEW(VariableSummary));
    return summary;
}

static const VariableSummary *completed_summary(const HostFunction *function, CXCursor variable)
{
    VariableSummary *summary = summary_of(function, variable);
    for (size_t n = 0; !summary->is_complete && n < summary->mentions.count; n++) {
        const Node *mention = summary->mentions.items[n];
        const Use use = use_of(function->files->unit, mention, function->is_c);
        bool escapes = use.escapes;
        for (const Node *outer = mention; outer; outer = outer->parent)
            escapes |= outer->kind == CXCursor_LambdaExpr;
        summary->may_change |= use.may_write;
        if (escapes && !summary->escape && !nest_around(function, mention))
            summary->escape = mention;
    }
    summary->is_complete = true;
    return summary;
}

bool is_never_changed(const HostFunction *function, CXCursor variable)
{
    return is_automatic(variable) && !completed_summary(function, variable)->may_change;
}

const Node *escape_of(const HostFunction *function, CXCursor variable)
{
    return completed_summary(function, variable)->escape;
}

bool is_exposed(const HostFunction *function, CXCursor variable)
{
    return !is_automatic(variable) || escape_of(function, variable);
}
