#include "clang/counted_loops.h"

enum { OPENING, FIRST_SEMICOLON, SECOND_SEMICOLON, CLOSING, PUNCTUATION_COUNT };

/* False unless the parentheses and both semicolons are written out. */
static bool find_punctuation(const Source *source, size_t first,
                             const Token *punctuation[PUNCTUATION_COUNT])
{
    int found = 0;
    int depth = 0;
    for (size_t at = first + 1; at < source->tokens.count && found < PUNCTUATION_COUNT; at++) {
        const Token *token = &source->tokens.items[at];
        if (token->is_in_directive)
            return false;
        depth -= is_one_of(token->text, ") }");
        if (!depth || (depth == 1 && equal(token->text, ";")))
            punctuation[found++] = token;
        depth += is_one_of(token->text, "( {");
        if (!depth)
            break;
    }
    return found == PUNCTUATION_COUNT && equal(punctuation[OPENING]->text, "(") &&
           equal(punctuation[CLOSING]->text, ")");
}

static const Node *child_between(const Unit *unit, const Node *loop, const Token *before)
{
    EACH(child, loop->children)
        if (span_of(unit, (*child)->cursor).start == before[1].start &&
            clang_isExpression((*child)->kind))
            return stripped(*child);
    return NULL;
}

static CXCursor variable_named_by(const Node *node)
{
    node = stripped(node);
    return node->kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(node->cursor)
                                              : clang_getNullCursor();
}

static bool names_variable(const Node *node, CXCursor variable)
{
    return !is_null(variable_named_by(node)) && is_same_entity(variable_named_by(node), variable);
}

/* The operator of a binary expression; "" for any other, or if a macro hides it. */
static const char *operator_of(const Unit *unit, const Node *node)
{
    if (node->kind != CXCursor_BinaryOperator && node->kind != CXCursor_CompoundAssignOperator)
        return "";
    const Source *source = &unit->source;
    const size_t after_left =
        token_from(source, span_of(unit, node->children.items[0]->cursor).end);
    const size_t right = token_from(source, span_of(unit, last_child(node)->cursor).start);
    return right == after_left + 1 ? token_text(source, after_left) : "";
}

static bool read_step(const Unit *unit, const Token *const punctuation[PUNCTUATION_COUNT],
                      CountedLoop *counted)
{
    const Node *step = counted->step;
    if (!step || !step->children.count)
        return false;
    counted->counter = variable_named_by(step->children.items[0]);
    if (is_null(counted->counter))
        return false;
    if (step->kind == CXCursor_UnaryOperator) {
        const char *prefix = punctuation[SECOND_SEMICOLON][1].text;
        const char *spelling = is_one_of(prefix, "++ --") ? prefix : punctuation[CLOSING][-1].text;
        counted->form.subtracts = equal(spelling, "--");
        return is_one_of(spelling, "++ --");
    }
    const Node *sum = equal(operator_of(unit, step), "=") ? stripped(last_child(step)) : step;
    const char *spelling = operator_of(unit, sum);
    if (!is_one_of(spelling, sum == step ? "+= -=" : "+ -"))
        return false;
    const bool is_left = names_variable(sum->children.items[0], counted->counter);
    counted->amount = sum->children.items[is_left];
    counted->form.subtracts = *spelling == '-';
    return is_left ||
           (!counted->form.subtracts && names_variable(last_child(sum), counted->counter));
}

static bool read_condition(const Unit *unit, CountedLoop *counted)
{
    static const char *const mirrored[][2] = {
        {"<", ">"}, {"<=", ">="}, {">", "<"}, {">=", "<="}, {"!=", "!="}};
    const Node *test = counted->condition;
    for (size_t n = 0; test && n < COUNT_OF(mirrored); n++) {
        if (!equal(operator_of(unit, test), mirrored[n][0]))
            continue;
        const bool is_left = names_variable(test->children.items[0], counted->counter);
        counted->limit = test->children.items[is_left];
        counted->form.comparison = mirrored[n][!is_left];
        return is_left || names_variable(last_child(test), counted->counter);
    }
    return false;
}

bool mentions_variable(const Node *node, CXCursor variable)
{
    for (size_t n = 0; node && n < node->children.count; n++)
        if (mentions_variable(node->children.items[n], variable))
            return true;
    return node && names_variable(node, variable);
}

static bool is_local_integer(CXCursor variable)
{
    const CXType type = type_of(variable);
    return (variable.kind == CXCursor_ParmDecl ||
            (variable.kind == CXCursor_VarDecl &&
             !clang_Cursor_hasVarDeclGlobalStorage(variable))) &&
           is_integer(type) && type.kind != CXType_Bool && type.kind != CXType_Enum &&
           !clang_isVolatileQualifiedType(type) && clang_Type_getSizeOf(type) <= OFFSET_TYPE.size;
}

/* Returns what is wrong with the loop, or NULL. */
static const char *read_direction(CountedLoop *counted)
{
    if (!is_local_integer(counted->counter))
        return "its counter is not a local integer";
    if (!is_integer(type_of(counted->limit->cursor)) ||
        (counted->amount && !is_integer(type_of(counted->amount->cursor))))
        return "its limit or its step is not an integer";
    if (mentions_variable(counted->limit, counted->counter) ||
        mentions_variable(counted->amount, counted->counter))
        return "its limit or its step depends on its counter";
    long long amount = 1;
    const bool is_known = !counted->amount || evaluate_integer(counted->amount->cursor, &amount);
    const bool descends = counted->form.subtracts != (amount < 0);
    counted->form.has_unit_step = is_known && (amount == 1 || amount == -1);
    if (equal(counted->form.comparison, "!=")) {
        counted->form.descends = descends;
        return counted->form.has_unit_step ? NULL : "it tests with != but does not step by 1";
    }
    counted->form.descends = *counted->form.comparison == '>';
    return is_known && (!amount || descends != counted->form.descends)
               ? "its step does not move the counter towards the limit"
               : NULL;
}

static TextRange text_of(const Unit *unit, const Node *node)
{
    const Span span = node ? span_of(unit, node->cursor) : (Span){0};
    return (TextRange){span.start, span.end};
}

size_t end_of_statement(const Unit *unit, const Node *statement)
{
    const Source *source = &unit->source;
    const size_t end = span_of(unit, statement->cursor).end;
    const size_t next = token_from(source, end);
    return equal(token_text(source, next), ";") ? source->tokens.items[next].end : end;
}

bool read_counted_loop(const Unit *unit, const Node *loop, CountedLoop *counted)
{
    const Source *source = &unit->source;
    const Span span = span_of(unit, loop->cursor);
    const Token *punctuation[PUNCTUATION_COUNT];
    const char *fault = "a macro or a directive hides its start, condition or step";
    *counted = (CountedLoop){.body = last_child(loop)};
    if (find_punctuation(source, token_from(source, span.start), punctuation)) {
        counted->condition = child_between(unit, loop, punctuation[FIRST_SEMICOLON]);
        counted->step = child_between(unit, loop, punctuation[SECOND_SEMICOLON]);
        fault = !read_step(unit, punctuation, counted)
                    ? "its step is not one of c++, c--, c += s and c -= s"
                : !read_condition(unit, counted)
                    ? "its condition is not one comparison of the counter with a limit"
                    : read_direction(counted);
    }
    if (fault) {
        error_at(locate(source, span.start), "this is not a counted loop: %s", fault);
        note_at(locate(source, span.start), "write it as in 'for (int c = 0; c < n; c++)'");
        return false;
    }
    counted->form.start =
        (TextRange){punctuation[OPENING]->end, punctuation[FIRST_SEMICOLON]->start};
    counted->form.limit = text_of(unit, counted->limit);
    counted->form.amount = text_of(unit, counted->amount);
    counted->form.body = (TextRange){punctuation[CLOSING]->end, end_of_statement(unit, loop)};
    return true;
}

static const Node *find_jump(const Node *node, bool counts_break, bool counts_continue)
{
    const enum CXCursorKind kind = node->kind;
    if (kind == CXCursor_ReturnStmt || kind == CXCursor_GotoStmt ||
        kind == CXCursor_IndirectGotoStmt || (counts_break && kind == CXCursor_BreakStmt) ||
        (counts_continue && kind == CXCursor_ContinueStmt))
        return node;
    if (kind == CXCursor_LambdaExpr || is_class(node->cursor))
        return NULL;
    const bool is_loop = is_loop_statement(kind);
    const Node *jump = NULL;
    for (size_t n = 0; n < node->children.count && !jump; n++)
        jump = find_jump(node->children.items[n],
                         counts_break && !is_loop && kind != CXCursor_SwitchStmt,
                         counts_continue && !is_loop);
    return jump;
}

const Node *jump_out_of(const Node *statement, bool counts_continue)
{
    return find_jump(statement, true, counts_continue);
}
