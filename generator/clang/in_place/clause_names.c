#include "clang/in_place/clause_names.h"

#include "clang/prepare/items.h"

const Brackets *reduction_of(const Nest *nest, const char *name)
{
    EACH(clause, nest->site->pragma.clauses)
        for (size_t n = 0; clause->id == CLAUSE_REDUCE && n < clause->arguments.count; n++)
            if (equal(clause->arguments.items[n].text, name))
                return &clause->brackets.items[n];
    return NULL;
}

static void check_constant(const HostFunction *function, const char *expression, Location where)
{
    const Strings words = words_of(expression);
    EACH(word, words) {
        const Cursors *declarations_by_name = map_get(&function->declarations_by_name, *word);
        if (declarations_by_name &&
            is_within(function->files->unit, declarations_by_name->items[0], function->span))
            error_at(
                where,
                "this clause needs a constant of file scope, but '%s' is local to the function",
                *word);
    }
}

static void check_result(const HostFunction *function, const Nest *nest, Phrase name,
                         Brackets brackets)
{
    Strings names = {0};
    EACH(capture, nest->captures)
        PUSH(names, capture->outer.name);
    if (!strings_contain(names, name.text))
        error_at(name.where,
                 "the loop's body uses no variable '%s' that is declared outside the loop%s",
                 name.text, did_you_mean(name.text, names));
    if (brackets.length)
        check_constant(function, brackets.length, name.where);
    const Strings words = words_of(brackets.subscript ? brackets.subscript : "");
    EACH(level, nest->levels)
        if (level->own_index && strings_contain(words, name_of(level->counted.counter)))
            error_at(name.where, "a counter in the subscript of '%s' must step by 1", name.text);
}

void check_clause_names(const HostFunction *function, const Nest *nest)
{
    EACH(clause, nest->site->pragma.clauses) {
        for (size_t n = 0; n < clause->arguments.count; n++) {
            const Phrase argument = clause->arguments.items[n];
            if (clause->id == CLAUSE_REDUCE)
                check_result(function, nest, argument, clause->brackets.items[n]);
            else if (clause_rules[clause->id].is_tunable || clause->id == CLAUSE_TUNE)
                check_constant(function, argument.text, argument.where);
        }
    }
}
