#include "clang/lower/omp_atomic.h"

#include "clang/header_copies.h"
#include "clang/lower/models.h"

#include <string.h>

typedef LIST(Node *) MutableNodes;

typedef struct {
    Unit *unit;
    const Source *source;
    bool is_ordered;
    Node *variable;
} Atomic;

/* `target op= operand`, `target++`, or one that `target = ...` spells out. */
typedef struct {
    Node *target;           /* NULL if the statement is no such thing */
    const Token *sign;      /* the assignment's, or the step's */
    const Token *operation; /* in `x = x op e` and `x = e op x` */
    Node *repeat;           /* the second x there */
    Node *operand;          /* NULL for a step */
} Update;

static Span span_of_node(const Atomic *atomic, const Node *node)
{
    const Unit *unit = atomic->unit;
    Span span = span_of(unit, node->cursor);
    /* In a header, an end in a macro's argument is reported as the start of the call. */
    const CXSourceLocation end = cursor_end(node->cursor);
    unsigned written = 0;
    clang_getFileLocation(end, NULL, NULL, NULL, &written);
    if (atomic->source != &unit->source && written != span.end) {
        CXTranslationUnit tu = unit->parsed.tu;
        const CXSourceLocation call =
            clang_getLocationForOffset(tu, file_of(end), (unsigned)span.end);
        span.end = span_of(unit, clang_getCursor(tu, call)).end;
    }
    return span;
}

static Node *unwrapped(Node *node)
{
    return (Node *)stripped(node);
}

static const char *text_of(const Atomic *atomic, Node *node)
{
    const Span span = span_of_node(atomic, unwrapped(node));
    const Source *source = atomic->source;
    return join(texts_between(source, token_from(source, span.start), token_from(source, span.end)),
                " ");
}

static bool is_same_text(const Atomic *atomic, Node *a, Node *b)
{
    return unwrapped(a)->kind == unwrapped(b)->kind &&
           equal(text_of(atomic, a), text_of(atomic, b));
}

/* The operator of the node, if it is written out and not the work of a macro. */
static const Token *operator_of(const Atomic *atomic, const Node *node)
{
    const bool is_unary = node->kind == CXCursor_UnaryOperator && node->children.count == 1;
    if (!is_unary && (node->children.count != 2 || (node->kind != CXCursor_BinaryOperator &&
                                                    node->kind != CXCursor_CompoundAssignOperator)))
        return NULL;
    const Span whole = span_of_node(atomic, node);
    const Span first = span_of_node(atomic, node->children.items[0]);
    const Span gap = !is_unary ? (Span){first.end, span_of_node(atomic, last_child(node)).start}
                     : whole.start < first.start ? (Span){whole.start, first.start}
                                                 : (Span){first.end, whole.end};
    const size_t token = token_from(atomic->source, gap.start);
    const char *text = token_text(atomic->source, token);
    return token + 1 == token_from(atomic->source, gap.end) &&
                   (!is_identifier(text) || is_one_of(text, "and_eq or_eq xor_eq"))
               ? &atomic->source->tokens.items[token]
               : NULL;
}

static bool has_operator(const Atomic *atomic, const Node *node, const char *spellings)
{
    const Token *token = operator_of(atomic, node);
    return token && is_one_of(token->text, spellings);
}

static void find_mentions(const Atomic *atomic, Node *node, Node *variable, MutableNodes *mentions)
{
    if (clang_isExpression(node->kind) && is_same_text(atomic, node, variable))
        PUSH(*mentions, unwrapped(node));
    else
        EACH(child, node->children)
            find_mentions(atomic, *child, variable, mentions);
}

static size_t count_mentions(const Atomic *atomic, Node *node, Node *variable)
{
    MutableNodes mentions = {0};
    find_mentions(atomic, node, variable, &mentions);
    return mentions.count;
}

/* Reads any assignment, ++ or --, whatever its operand. */
static Update read_assignment(const Atomic *atomic, Node *node)
{
    node = unwrapped(node);
    const Token *sign = operator_of(atomic, node);
    if (!sign ||
        !(node->kind == CXCursor_CompoundAssignOperator || is_one_of(sign->text, "= ++ --")))
        return (Update){0};
    return (Update){.target = node->children.items[0],
                    .sign = sign,
                    .operand = node->children.count == 2 ? last_child(node) : NULL};
}

static bool is_plain_assignment(Update update)
{
    return update.target && !update.operation && equal(update.sign->text, "=");
}

/* Like read_assignment(), but also reads `x = x op e`. The operand must not name the target. */
static Update read_update(const Atomic *atomic, Node *node)
{
    Update update = read_assignment(atomic, node);
    if (is_plain_assignment(update)) {
        const Node *value = unwrapped(update.operand);
        const Token *operation = value->children.count == 2 ? operator_of(atomic, value) : NULL;
        const bool suits = operation && (equal(operation->text, "*") ||
                                         is_one_of(operation->text, "+ - / % & | ^ << >>"));
        for (size_t side = 0; suits && side < 2 && !update.repeat; side++)
            if (is_same_text(atomic, value->children.items[side], update.target))
                update = (Update){update.target, update.sign, operation,
                                  value->children.items[side], value->children.items[!side]};
    }
    return update.operand && count_mentions(atomic, update.operand, update.target) ? (Update){0}
                                                                                   : update;
}

/* Insertions at one offset that enclose the same text, or none, go in the order of their names. */
static void insert(Atomic *atomic, size_t offset, const char *text)
{
    add_edit(atomic->unit, atomic->source, (Edit){EDIT_INSERT, offset, .text = text, .name = "y"});
}

static void surround(Atomic *atomic, Span span, const char *opening, const char *closing)
{
    add_edit(atomic->unit, atomic->source,
             (Edit){EDIT_INSERT, span.start, .text = opening, .encloses = span.end, .name = "z"});
    add_edit(atomic->unit, atomic->source,
             (Edit){EDIT_INSERT, span.end, .text = closing, .name = "!"});
}

static void locate_variable(Atomic *atomic, Node *variable, const char *yields, const char *then)
{
    atomic->variable = unwrapped(variable);
    atomic->variable->access = ACCESS_ATOMIC_UPDATE;
    surround(atomic, span_of_node(atomic, variable),
             format(" KGEN_ATOMIC(%s, %d, ", yields, atomic->is_ordered), format(")%s ", then));
}

static void drop(Atomic *atomic, Node *mention, Span span, const char *instead)
{
    unwrapped(mention)->access = ACCESS_ATOMIC_UPDATE;
    surround(atomic, span, " KGEN_DROP(", format(") %s", instead));
}

static void rewrite_update(Atomic *atomic, Update update, const char *yields)
{
    if (!update.repeat) {
        locate_variable(atomic, update.target, yields, "");
        return;
    }
    const Span repeat = span_of_node(atomic, update.repeat);
    const bool is_on_right = repeat.start > update.operation->start;
    locate_variable(atomic, update.target, yields, is_on_right ? ".kgen_on_right()" : "");
    insert(atomic, update.sign->start, update.operation->text);
    drop(atomic, update.repeat,
         is_on_right ? (Span){update.operation->start, repeat.end}
                     : (Span){repeat.start, update.operation->end},
         "");
}

/* { v = x; update } and { update; v = x; } */
static bool rewrite_pair(Atomic *atomic, Node *block)
{
    if (block->kind != CXCursor_CompoundStmt || block->children.count != 2)
        return false;
    for (size_t place = 0; place < 2; place++) {
        Node *changing = block->children.items[!place];
        const Update capture = read_assignment(atomic, block->children.items[place]);
        const Update update = read_update(atomic, changing);
        if (!is_plain_assignment(capture) || !update.target ||
            !is_same_text(atomic, capture.operand, update.target) ||
            count_mentions(atomic, changing, capture.target))
            continue;
        Span dropped = span_of_node(atomic, capture.operand);
        const Token *next = &atomic->source->tokens.items[token_from(atomic->source, dropped.end)];
        if (!equal(next->text, ";"))
            continue;
        dropped.end = place ? dropped.end : next->end;
        drop(atomic, capture.operand, dropped, place ? "kgen_new" : "");
        if (place)
            insert(atomic, span_of_node(atomic, changing).start, " const auto kgen_new = ");
        rewrite_update(atomic, update, place ? "after" : "before");
        return true;
    }
    return false;
}

static bool may_write_arguments(CXCursor callee)
{
    for (unsigned n = 0; (int)n < clang_getNumArgTypes(type_of(callee)); n++) {
        const CXType type = clang_getCanonicalType(clang_getArgType(type_of(callee), n));
        if ((is_pointer_like(type) || type.kind == CXType_LValueReference) &&
            !clang_isConstQualifiedType(pointee_of(type)))
            return true;
    }
    return !is_function(callee) ||
           (callee.kind == CXCursor_CXXMethod && !clang_CXXMethod_isConst(callee) &&
            !clang_CXXMethod_isStatic(callee));
}

/* Whether it does nothing but change x and capture values, so that it can run again. */
static bool can_repeat(const Atomic *atomic, Node *node, Node *variable, bool is_conditional)
{
    const Update update = node == unwrapped(node) ? read_assignment(atomic, node) : (Update){0};
    if (update.target && !is_same_text(atomic, update.target, variable) &&
        !(is_plain_assignment(update) &&
          (!is_conditional || is_same_text(atomic, update.operand, variable))))
        return false;
    if ((clang_isStatement(node->kind) && node->kind != CXCursor_CompoundStmt &&
         node->kind != CXCursor_IfStmt) ||
        (node->kind == CXCursor_CompoundAssignOperator && !update.target) ||
        (node->kind == CXCursor_CallExpr &&
         may_write_arguments(clang_getCursorReferenced(node->cursor))))
        return false;
    is_conditional |= node->kind == CXCursor_IfStmt || node->kind == CXCursor_ConditionalOperator;
    EACH(child, node->children)
        if (!can_repeat(atomic, *child, variable, is_conditional))
            return false;
    return true;
}

/* The last expression that the statement both assigns to and names elsewhere. */
static Node *find_variable(const Atomic *atomic, Node *statement, Node *node)
{
    Node *found = read_assignment(atomic, node).target;
    found = found && count_mentions(atomic, statement, found) > 1 ? found : NULL;
    EACH(child, node->children) {
        Node *later = find_variable(atomic, statement, *child);
        found = later ? later : found;
    }
    return found;
}

static bool rewrite_as_retry(Atomic *atomic, Node *statement)
{
    Node *variable = find_variable(atomic, statement, statement);
    if (!variable || !can_repeat(atomic, statement, variable, false))
        return false;
    atomic->variable = unwrapped(variable);
    insert(atomic, span_of_node(atomic, statement).start,
           format(" KGEN_RETRY(%d, %s) ", atomic->is_ordered, text_of(atomic, variable)));
    MutableNodes mentions = {0};
    find_mentions(atomic, statement, variable, &mentions);
    EACH(mention, mentions) {
        (*mention)->access = ACCESS_ATOMIC_UPDATE;
        surround(atomic, span_of_node(atomic, *mention), " KGEN_TRIAL(", ")");
    }
    return true;
}

static bool is_object(const Atomic *atomic, Node *node)
{
    node = unwrapped(node);
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    if (node->kind == CXCursor_CallExpr)
        return is_reference(clang_getCanonicalType(clang_getCursorResultType(named)));
    if (node->kind == CXCursor_UnaryOperator)
        return type_of(last_child(node)->cursor).kind == CXType_Pointer &&
               !has_operator(atomic, node, "++ -- ! +");
    return node->kind == CXCursor_ArraySubscriptExpr || node->kind == CXCursor_MemberRefExpr ||
           (node->kind == CXCursor_DeclRefExpr && named.kind != CXCursor_EnumConstantDecl);
}

static bool rewrite_statement(Atomic *atomic, Strings clauses, Node *statement)
{
    const Update assignment = read_assignment(atomic, statement);
    if (strings_contain(clauses, "read")) {
        if (!is_plain_assignment(assignment) || !is_object(atomic, assignment.operand))
            return false;
        locate_variable(atomic, assignment.operand, "as_written", ".kgen_read()");
        atomic->variable->access = ACCESS_ATOMIC_READ;
        return true;
    }
    const bool captures = strings_contain(clauses, "capture");
    if (captures && rewrite_pair(atomic, statement))
        return true;
    const Update update = read_update(
        atomic, captures && is_plain_assignment(assignment) ? assignment.operand : statement);
    if (!update.target ||
        (is_plain_assignment(update) && !captures && !strings_contain(clauses, "write")))
        return rewrite_as_retry(atomic, statement);
    rewrite_update(atomic, update, "as_written");
    return true;
}

static bool has_atomics(const Node *variable)
{
    const CXType type = type_of(variable->cursor);
    const bool is_scalar = is_integer(type) || type.kind == CXType_Enum ||
                           type.kind == CXType_Pointer || type.kind == CXType_Float ||
                           type.kind == CXType_Double;
    return is_scalar && clang_Type_getSizeOf(type) <= OFFSET_TYPE.size &&
           !clang_Cursor_isBitField(clang_getCursorReferenced(variable->cursor));
}

static bool holds_directive(const Atomic *atomic, const Node *statement)
{
    const Span span = span_of_node(atomic, statement);
    for (size_t n = token_from(atomic->source, span.start);
         n < token_from(atomic->source, span.end); n++)
        if (atomic->source->tokens.items[n].is_in_directive)
            return true;
    return false;
}

void make_atomic(Unit *unit, const Source *source, const ForeignDirective *directive,
                 Node *statement)
{
    Atomic atomic = {.unit = unit, .source = source};
    EACH(word, directive->words)
        atomic.is_ordered |= is_one_of(*word, "seq_cst acq_rel acquire release");
    if (!statement || holds_directive(&atomic, statement) ||
        !rewrite_statement(&atomic, directive->words, statement)) {
        error_at(directive->where, "kgen cannot make this statement atomic");
        note_at(directive->where, "write one of OpenMP's forms, such as 'x += e;', on a number and "
                                  "with its operators outside macros; or call kgen_atomic_add, "
                                  "kgen_atomic_max or another kgen_atomic_ function");
    } else if (!has_atomics(atomic.variable)) {
        const CXCursor variable = atomic.variable->cursor;
        error_at(directive->where, "devices have no atomic operation for %s",
                 clang_Cursor_isBitField(clang_getCursorReferenced(variable))
                     ? "a bit-field"
                     : format("'%s'", type_text(type_of(variable))));
        note_at(location_of(unit, variable),
                "make this an integer of up to 64 bits, a float or a double");
    }
}

Lowered lower_atomic_access(Lowering *lowering, const Node *node, Lowered place)
{
    Ir *call = new_node(IR_CALL, place.type, address_of(lowering, place), NULL, NULL);
    call->function =
        model_atomic_statement(type_of(node->cursor), node->access == ACCESS_ATOMIC_READ);
    call->span = span_at(lowering, node->cursor);
    return as_place(address_of(lowering, as_value(call)), place.type);
}
