#include "clang/scans.h"

static void refuse_conflicting_clause(const Clause *clause)
{
    const char *name = clause_rules[clause->id].name;
    if (clause->id == CLAUSE_REDUCE) {
        error_at(clause->where, "a kernel cannot have both scan() and reduce()");
        note_at(clause->where, "write scan() here too; it also gives the total");
    } else if (clause->id == CLAUSE_ACTIVE || clause->id == CLAUSE_LANES ||
               clause->id == CLAUSE_SHARED) {
        error_at(clause->where, "a scan cannot have '%s', because its calls cannot cooperate",
                 name);
        note_at(clause->where, "do that work in a kernel of its own, and scan its results");
    } else if (clause->id == CLAUSE_INDEX && clause->arguments.count > 1) {
        error_at(clause->where, "a scan has one index, but index() names %zu",
                 clause->arguments.count);
        note_at(clause->where,
                "number the elements with one index, and compute the others from it");
    }
}

static void refuse_brackets(const Clause *clause)
{
    for (size_t n = 0; n < clause->arguments.count; n++) {
        const Phrase name = clause->arguments.items[n];
        if (!clause->brackets.items[n].subscript && !clause->brackets.items[n].length)
            continue;
        error_at(name.where, "scan() takes the name '%s' without brackets", name.text);
        note_at(name.where,
                "give each value a parameter of its own, or put them in a struct and write "
                "scan(combine, init: %s)",
                name.text);
    }
}

bool read_scan_clauses(KernelReading *reading)
{
    const size_t mark = diagnostics_mark();
    const Clause *scan = find_clause(reading->pragma, CLAUSE_SCAN);
    const Clause *final = find_clause(reading->pragma, CLAUSE_FINAL);
    if (!scan) {
        if (final)
            error_at(final->where, "final() belongs to a scan; add scan(op: p), or remove it");
        return !final;
    }
    if (!final) {
        error_at(scan->where, "a scan needs final(f), because its function is called twice");
        note_at(scan->where, "add a bool parameter, name it in final(), and store results only "
                             "where it is true");
    }
    EACH(clause, reading->pragma->clauses) {
        refuse_conflicting_clause(clause);
        if (clause->id == CLAUSE_SCAN)
            refuse_brackets(clause);
    }
    EACH(parameter, reading->kernel.parameters)
        if (parameter->role == ROLE_TEAM)
            error_at(parameter->where,
                     "a scan cannot take a kgen_team, because its calls cannot cooperate");
    /* Messages about the accumulators point there. */
    reading->kernel.clause_at[CLAUSE_REDUCE] = scan->where;
    return !has_errors_since(mark);
}
