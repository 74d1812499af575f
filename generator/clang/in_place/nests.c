#include "clang/in_place/nests.h"

#include "clang/prepare/declarators.h"

#include <stdlib.h>

bool is_within(const Unit *unit, CXCursor cursor, Span span)
{
    const size_t offset = offset_at(unit, clang_getCursorLocation(cursor));
    return offset >= span.start && offset < span.end && is_in_input(unit, cursor);
}

const Nest *nest_around(const HostFunction *function, const Node *node)
{
    const size_t offset = offset_at(function->files->unit, clang_getCursorLocation(node->cursor));
    return FIND_SPAN_AT(function->nests, body_span, offset);
}

const Level *level_counted_by(const Nest *nest, CXCursor variable)
{
    EACH(level, nest->levels)
        if (is_same_entity(level->counted.counter, variable))
            return level;
    return NULL;
}

Capture *capture_of(const Nest *nest, CXCursor variable)
{
    const size_t *position = cursor_map_get(&nest->captured, variable);
    return position ? &nest->captures.items[*position] : NULL;
}

void watch_object(Nest *nest, const char *text, CXType type, bool is_kept_member)
{
    const int64_t size = clang_Type_getSizeOf(type);
    EACH(known, nest->loop->watched)
        if (equal(known->text, text))
            return;
    if (size > 0)
        PUSH(nest->loop->watched, {text, size, is_kept_member});
}

/* 0 after an error. */
static int depth_of(const Unit *unit, const Pragma *pragma)
{
    const Clause *clause = find_clause(pragma, CLAUSE_COLLAPSE);
    if (!clause)
        return 1;
    const Phrase argument = clause->arguments.items[0];
    const CXCursor *macro = map_get(&unit->parsed.macros, argument.text);
    const Strings tokens = macro ? tokens_of(unit, *macro) : (Strings){0};
    char *end = NULL;
    const long depth = strtol(tokens.count == 2 ? tokens.items[1] : argument.text, &end, 10);
    if (!*end && depth >= 1 && depth <= KGEN_MAX_INDICES)
        return (int)depth;
    error_at(argument.where, "the argument of 'collapse' must be a number from 1 to %d",
             KGEN_MAX_INDICES);
    return 0;
}

/* The loop that is all of this body; or NULL. */
static const Node *only_loop_in(const Unit *unit, const Node *body)
{
    while (body->kind == CXCursor_CompoundStmt && body->children.count == 1)
        body = last_child(body);
    const size_t first = token_from(&unit->source, span_of(unit, body->cursor).start);
    return body->kind == CXCursor_ForStmt && equal(token_text(&unit->source, first), "for") ? body
                                                                                            : NULL;
}

static kgen_loop_level describe_level(const CountedLoop *counted)
{
    const CXType counter = type_of(counted->counter);
    const CXType compared = type_of(counted->limit->cursor);
    const int bits = 8 * (int)clang_Type_getSizeOf(counter);
    const bool is_signed = counter.kind >= CXType_Char_S;
    const int64_t max = INT64_MAX >> (bits == 64 ? 0 : 64 - bits - !is_signed);
    const LoopForm *form = &counted->form;
    return (kgen_loop_level){name_of(counted->counter),
                             {is_signed ? -max - 1 : 0, max},
                             (form->descends ? KGEN_LEVEL_DESCENDS : 0) |
                                 (form->subtracts ? KGEN_LEVEL_SUBTRACTS : 0) |
                                 (is_one_of(form->comparison, "<= >=") ? KGEN_LEVEL_INCLUSIVE : 0) |
                                 (compared.kind < CXType_Char_S ? KGEN_LEVEL_UNSIGNED_TEST : 0) |
                                 (form->has_unit_step ? 0 : KGEN_LEVEL_COUNTS_ROUNDS)};
}

/* For a step other than 1, the kernel's index counts iterations, and the counter is computed from
 * it. */
static void count_iterations(const HostFunction *function, Nest *nest, Level *level)
{
    UserFiles *files = function->files;
    const CountedLoop *counted = &level->counted;
    const char *counter = name_of(counted->counter);
    const CXType type = type_of(counted->counter);
    const char *wide = clang_Type_getSizeOf(type) < INT_TYPE.size ? "int " : declared_as(type, "");
    const char *first = new_name(files, format("%s_first", counter));
    const char *step = new_name(files, format("%s_step", counter));
    const char *amount = code_on_one_line(
        files->all.items, (Span){counted->form.amount.start, counted->form.amount.end});
    PUSH(nest->derived, {.name = first,
                         .type = wide,
                         .value = format("kgen_bounds[%zu].kgen_first", nest->levels.count)});
    if (stripped(counted->amount)->kind == CXCursor_IntegerLiteral)
        step = format("(%s)(%s)", wide, amount);
    else
        PUSH(nest->derived, {.name = step,
                             .type = wide,
                             .value = format("kgen_bounds[%zu].kgen_step", nest->levels.count)});
    level->own_index = new_name(files, format("%s_round", counter));
    level->counter_value = format("(%s)(%s %c %s * %s)", declared_as(type, ""), first,
                                  counted->form.subtracts ? '-' : '+', level->own_index, step);
}

static bool add_level(const HostFunction *function, const Node *node, Nest *nest)
{
    const Unit *unit = function->files->unit;
    Level level = {.node = node};
    if (!read_counted_loop(unit, node, &level.counted))
        return false;
    const Location where = location_of(unit, node->cursor);
    if (clang_Type_getSizeOf(type_of(level.counted.limit->cursor)) > OFFSET_TYPE.size) {
        error_at(where, "the limit of this loop has more than 64 bits");
        return false;
    }
    EACH(outer, nest->levels) {
        if (equal(name_of(outer->counted.counter), name_of(level.counted.counter))) {
            error_at(where, "two loops of this nest have a counter named '%s'; rename one",
                     name_of(level.counted.counter));
            return false;
        }
    }
    const Node *first = node->children.items[0];
    if (span_of(unit, first->cursor).start < level.counted.form.start.end)
        level.start = first;
    if (!level.counted.form.has_unit_step)
        count_iterations(function, nest, &level);
    PUSH(nest->levels, level);
    PUSH(nest->loop->levels, describe_level(&level.counted));
    return true;
}

typedef struct {
    bool is_in_loop, is_in_switch;
} Surroundings;

/* Why the body cannot be a function; NULL if this node is no obstacle. */
static const char *jump_fault(const Unit *unit, Nest *nest, const Node *node, Surroundings in)
{
    nest->has_continue |= node->kind == CXCursor_ContinueStmt && !in.is_in_loop;
    if (node->kind == CXCursor_BreakStmt && !in.is_in_loop && !in.is_in_switch)
        return "'break' would end the loop";
    if (node->kind == CXCursor_ReturnStmt)
        return "'return' would end the loop";
    if (node->kind == CXCursor_CXXThrowExpr)
        return "'throw' would end the loop";
    if (node->kind == CXCursor_IndirectGotoStmt ||
        (node->kind == CXCursor_GotoStmt &&
         !is_within(unit, clang_getCursorReferenced(last_child(node)->cursor), nest->body_span)))
        return "'goto' would end the loop";
    if ((node->kind == CXCursor_CaseStmt || node->kind == CXCursor_DefaultStmt) && !in.is_in_switch)
        return "'case' would jump into the loop's body";
    return NULL;
}

static void check_jumps(const Unit *unit, Nest *nest, const Node *node, Surroundings in)
{
    const char *fault = jump_fault(unit, nest, node, in);
    if (fault) {
        error_at(location_of(unit, node->cursor), "this %s, but its iterations run at once", fault);
        note_at(nest->loop->where, "skip an iteration with 'continue', or search with reduce(min: "
                                   "...) or reduce(||: ...)");
    }
    in.is_in_loop |= is_loop_statement(node->kind);
    in.is_in_switch |= node->kind == CXCursor_SwitchStmt;
    if (node->kind != CXCursor_LambdaExpr && !is_class(node->cursor))
        EACH(child, node->children)
            check_jumps(unit, nest, *child, in);
}

/* The text between the levels is dropped, and a pragma there would be lost with it. */
static void check_between_levels(const Unit *unit, const Nest *nest)
{
    const Source *source = &unit->source;
    for (size_t n = token_from(source, nest->span.start);
         n < token_from(source, nest->body_span.start); n++)
        if (opens_directive(source, n, "pragma") && equal(token_text(source, n + 2), "kgen"))
            error_at(locate_token(source, n),
                     "this loop is already part of the collapse() above it; remove this pragma");
}

bool read_nest(const HostFunction *function, const Node *root, Nest *nest)
{
    const Unit *unit = function->files->unit;
    const size_t mark = diagnostics_mark();
    const int depth = depth_of(unit, &nest->site->pragma);
    for (const Node *node = root; (int)nest->levels.count < depth;
         node = only_loop_in(unit, last_child(node))) {
        if (!node) {
            error_at(location_of(unit, nest->body->cursor),
                     "collapse(%d) needs %d loops, each the whole body of the one before, but this "
                     "body is not one 'for'",
                     depth, depth);
            note_at(nest->loop->where, "write collapse(%zu), or move the other statements inwards",
                    nest->levels.count);
            return false;
        }
        if (!add_level(function, node, nest))
            return false;
        nest->body = last_child(node);
    }
    if (!depth)
        return false;
    const TextRange body = nest->levels.items[depth - 1].counted.form.body;
    nest->body_span = (Span){body.start, body.end};
    nest->span = (Span){nest->site->loop, end_of_statement(unit, root)};
    check_between_levels(unit, nest);
    check_jumps(unit, nest, nest->body, (Surroundings){0});
    return !has_errors_since(mark);
}
