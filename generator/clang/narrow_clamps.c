#include "clang/narrow_clamps.h"

#include "clang/expansions.h"
#include "clang/header_copies.h"
#include "clang/lower/tested_values.h"

/* Where the node's first token is spelt. For a macro's body, that is in its #define. */
static TokenPlace spelt_start(Unit *unit, const Node *node)
{
    return editable_token(unit, token_at(unit, cursor_start(node->cursor)).start);
}

/* The tokens of the outermost macro call around its start, with those of the macros in them. */
static Strings macro_words(const Unit *unit, const Node *node)
{
    const CXCursor call =
        clang_getCursor(unit->parsed.tu, where_expanded(unit, cursor_start(node->cursor)));
    return call.kind == CXCursor_MacroExpansion ? with_macros(unit, tokens_of(unit, call))
                                                : (Strings){0};
}

/* Whether an edit there would change a string. In a #define, a changed message is accepted, because
 * the macro's other calls need the edit. */
static bool is_quoted(Unit *unit, TokenPlace place)
{
    const bool is_in_define = place.source->tokens.items[place.index].is_in_directive;
    return uses_of_token(unit, place.source, place.index).quoting >
           (is_in_define ? QUOTED_IN_MESSAGE : NOT_QUOTED);
}

static bool is_bit_field(const Node *value)
{
    const CXCursor named = clang_getCursorReferenced(stripped(value)->cursor);
    return clang_Cursor_isBitField(named) && is_integer(type_of(named));
}

/* The text goes after any other insertion that closes at this offset. */
static void insert_before(Unit *unit, TokenPlace place, const char *text)
{
    const size_t offset = place.source->tokens.items[place.index].start;
    add_edit(unit, place.source,
             (Edit){EDIT_INSERT, offset, .text = text, .encloses = offset + 1, .name = "opaque"});
}

/* False, with no edit, if the token is not == or !=. */
static bool protect_operator(Unit *unit, const Node *test, TokenPlace place)
{
    const Source *source = place.source;
    if (!source || !is_one_of(token_text(source, place.index), "== != not_eq"))
        return false;
    const bool has_operands =
        !is_one_of(token_text(source, place.index - 1), "( , ... operator ## 0 NULL") &&
        !equal(token_text(source, place.index + 1), "...");
    /* A function's parameter would lose a bit-field's promotion to int. */
    const bool promotes =
        is_bit_field(test->children.items[0]) && !source->tokens.items[place.index].is_in_directive;
    if (has_operands && !is_quoted(unit, place))
        insert_before(unit, place,
                      promotes ? " + 0 KGEN_OPAQUE_OPERAND " : " KGEN_OPAQUE_OPERAND ");
    return true;
}

static void protect_operators(Unit *unit, const Node *test, TokenPlace from, TokenPlace to)
{
    for (; from.source == to.source && from.index < to.index; from.index++)
        protect_operator(unit, test, from);
}

/* libclang does not say where an operator is. Mostly it is the token before the right operand.
 * Failing that, each one that it could be is edited. */
static void protect_equality(Unit *unit, const Node *test)
{
    const Node *right = last_child(test);
    const TokenPlace spelt = spelt_start(unit, right);
    if (protect_operator(unit, test, (TokenPlace){spelt.source, spelt.index - 1}))
        return;
    const TokenPlace from = editable_token(unit, cursor_start(test->cursor));
    const TokenPlace to = editable_token(unit, cursor_start(right->cursor));
    if (from.index < to.index &&
        protect_operator(unit, test, (TokenPlace){to.source, to.index - 1}))
        return;
    protect_operators(unit, test, from, to);
    const Strings words = macro_words(unit, right);
    EACH(word, words) {
        const CXCursor *macro = map_get(&unit->parsed.macros, *word);
        const TokenPlace name =
            macro ? editable_token(unit, clang_getCursorLocation(*macro)) : (TokenPlace){0};
        if (name.source)
            protect_operators(unit, test, name,
                              (TokenPlace){name.source, directive_end(name.source, name.index)});
    }
}

static int nesting_of(const char *token)
{
    return is_one_of(token, "( {") - is_one_of(token, ") }");
}

/* The tokens of a statement's condition. */
typedef struct {
    size_t first, end; /* equal if it was not found */
    bool has_init, holds_directive;
} Condition;

static Condition find_condition(const Source *source, size_t at)
{
    const Token *tokens = source->tokens.items;
    const bool is_in_define = tokens[at].is_in_directive;
    const size_t limit = is_in_define ? directive_end(source, at) : source->tokens.count;
    if (equal(tokens[at].text, "do"))
        for (int depth = 0; at < limit && (depth || !equal(tokens[at].text, "while")); at++)
            depth += nesting_of(tokens[at].text);
    if (!is_one_of(token_text(source, at), "switch while for if") ||
        !equal(token_text(source, at + 1), "("))
        return (Condition){0};
    const bool is_for = equal(tokens[at].text, "for");
    Condition found = {.first = at + 2};
    int depth = 0;
    for (found.end = found.first; found.end < limit; found.end++) {
        const Token *token = &tokens[found.end];
        found.holds_directive |= token->opens_directive;
        if (token->is_in_directive != is_in_define)
            continue;
        depth += nesting_of(token->text);
        if (depth < 0)
            return is_for ? (Condition){0} : found;
        if (depth || !equal(token->text, ";"))
            continue;
        if (is_for && found.has_init)
            return found;
        found.first = found.end + 1;
        found.has_init = true;
    }
    return (Condition){0};
}

static void protect_condition(Unit *unit, const Node *value)
{
    const TokenPlace keyword = spelt_start(unit, value->parent);
    const Source *source = keyword.source;
    if (!source || keyword.index >= source->tokens.count)
        return;
    const Condition condition = find_condition(source, keyword.index);
    const TokenPlace after = {source, condition.end};
    if (condition.first == condition.end || is_quoted(unit, keyword))
        return;
    if (declared_by(value->parent)) {
        const TokenPlace name = editable_token(
            unit,
            token_at(unit, clang_getCursorLocation(declared_by(value->parent)->cursor)).start);
        if (!condition.has_init && name.source == source && name.index >= condition.first &&
            name.index < condition.end)
            insert_before(unit, after,
                          format(" KGEN_OPAQUE_CONDITION(%s)", token_text(source, name.index)));
    } else if (condition.holds_directive) {
        insert_before(unit, after, " KGEN_OPAQUE_OPERAND");
    } else {
        const Token *first = &source->tokens.items[condition.first];
        const size_t end = source->tokens.items[condition.end - 1].end;
        const char *opening =
            is_bit_field(value) && !first->is_in_directive ? " KGEN_OPAQUE(+ " : " KGEN_OPAQUE(";
        /* The name tells apart two conditions that start, or end, at one place. */
        const char *name = format("%u-%zu", first->start, end);
        add_edit(unit, source,
                 (Edit){EDIT_INSERT, first->start, .text = opening, .encloses = end, .name = name});
        add_edit(unit, source, (Edit){EDIT_INSERT, end, .text = ")", .name = name});
    }
}

static void protect(Unit *unit, const Node *value, Widths widths)
{
    const Node *test = value->parent;
    const bool ends_loop = clang_isStatement(test->kind) && test->kind != CXCursor_SwitchStmt;
    /* nvcc only misses a loop's tests if its byte was cut from 16 bits. */
    if (!(widths & (ends_loop ? WIDTH_16 : WIDTH_8 | WIDTH_16)))
        return;
    if (clang_isStatement(test->kind))
        protect_condition(unit, value);
    else
        protect_equality(unit, test);
}

void protect_narrow_clamps(const FunctionTable *table)
{
    EACH(entry, table->definitions) {
        const Definition *definition = *entry;
        for (size_t n = 0; n < definition->tested.count; n++)
            protect(table->unit, definition->tested.items[n],
                    definition->function->tested_values.items[n].widths);
    }
}
