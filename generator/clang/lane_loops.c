#include "clang/lane_loops.h"

#include "clang/copied_function.h"
#include "clang/iterations.h"
#include "clang/layout.h"
#include "clang/widenings.h"

typedef struct {
    KernelReading *reading;
    const Unit *unit;
    const Definition *function;
    LaneCode *code;
    PragmaSites pragmas;
    bool is_complete;
    ForeignDirectives directives;
} Walk;

/* The lane pragmas inside a function, in the order of the text. */
static PragmaSites pragmas_in(const ModuleReader *reader, const Definition *function)
{
    PragmaSites found = {0};
    if (!function->tree || !reader->lane_pragmas.count ||
        !is_in_input(reader->unit, function->cursor))
        return found;
    const Span span = span_of(reader->unit, last_child(function->tree)->cursor);
    EACH(site, reader->lane_pragmas)
        if (site->span.start >= span.start && site->span.start < span.end)
            PUSH(found, *site);
    return found;
}

bool has_lane_pragma(const KernelReading *reading, const Definition *function)
{
    return pragmas_in(reading->reader, function).count;
}

static const PragmaSite *pragma_of(const Walk *walk, const Node *node)
{
    if (node->kind != CXCursor_ForStmt)
        return NULL;
    const size_t start = span_of(walk->unit, node->cursor).start;
    EACH(site, walk->pragmas)
        if (site->loop == start)
            return site;
    return NULL;
}

static void refuse_loops_in(Walk *walk, const Node *node, const char *place)
{
    const PragmaSite *site = pragma_of(walk, node);
    if (site) {
        error_at(site->pragma.where, "a lane loop cannot be inside %s", place);
        walk->is_complete = false;
    }
    EACH(child, node->children)
        refuse_loops_in(walk, *child, place);
}

/* libclang cuts an instance's fold expression short. */
static bool is_balanced(const Source *source, TextRange text)
{
    int depth = 0;
    for (size_t at = token_from(source, text.start); at < token_from(source, text.end); at++)
        depth +=
            is_one_of(token_text(source, at), "( [ {") - is_one_of(token_text(source, at), ") ] }");
    return !depth;
}

static void add_part(Walk *walk, PartKind kind, Ir *node, TextRange text, LaneLoop *loop)
{
    if (!is_balanced(&walk->unit->source, text)) {
        if (!loop)
            return;
        walk->code->obstacle =
            (Reason){"kgen cannot find the end of a lane loop; put its body in braces",
                     locate(&walk->unit->source, text.start)};
    }
    PUSH(walk->code->parts,
         {.kind = kind, text, locate(&walk->unit->source, text.start), node, loop});
    node->lane_part = (int)walk->code->parts.count;
}

/* Pragmas such as `unroll` must go with the `for` that they stand before, but an #if must stay. */
static void list_pragmas(const Unit *unit, const PragmaSite *site, LaneLoop *loop)
{
    const Source *source = &unit->source;
    const Token *tokens = source->tokens.items;
    size_t at = token_from(source, site->span.start);
    while (tokens[at - 1].is_in_directive || is_skipped(unit, tokens[at - 1].start))
        at--;
    for (size_t next = 0; tokens[at].start < site->loop; at = next) {
        next = after_loop_pragma(unit, at, site);
        if (tokens[at].opens_directive ? opens_directive(source, at, "pragma")
                                       : !is_skipped(unit, tokens[at].start))
            PUSH(loop->pragmas, {tokens[at].start, tokens[next - 1].end});
    }
}

/* Whether it uses a structured binding from before `start`. A C++17 lambda cannot capture one. */
static bool uses_binding(const Unit *unit, const Node *node, size_t start)
{
    EACH(child, node->children)
        if (uses_binding(unit, *child, start))
            return true;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    return node->kind == CXCursor_DeclRefExpr && named.kind == CXCursor_UnexposedDecl &&
           offset_at(unit, clang_getCursorLocation(named)) < start;
}

/* The IR of a `for` ends with the loop, unless it is not followed. */
static Ir *loop_in(Ir *node)
{
    while ((node->kind == IR_SCOPE || node->kind == IR_SEQUENCE) && node->operands.count)
        node = node->operands.items[node->operands.count - 1];
    return node->kind == IR_LOOP ? node : NULL;
}

static bool check_jumps(const Walk *walk, const Node *body)
{
    /* kgen does not follow a goto, so one thread runs a function that has any. */
    const Node *jump = jump_out_of(body, false);
    jump = jump && jump->kind != CXCursor_GotoStmt ? jump : NULL;
    if (jump) {
        const Location where = location_of(walk->unit, jump->cursor);
        error_at(where, "a lane loop cannot be left early, as its iterations run at once");
        note_at(where, "use 'continue', or set a flag and name it in reduce(||: flag)");
    }
    return !jump;
}

static bool add_loop(Walk *walk, const Node *node, const PragmaSite *site)
{
    CountedLoop counted;
    refuse_loops_in(walk, last_child(node), "another lane loop");
    if (!read_counted_loop(walk->unit, node, &counted) || !check_jumps(walk, counted.body))
        return false;
    Ir *ir = node->lowered ? loop_in(node->lowered) : NULL;
    if (!ir) /* The interpreter gives up there. */
        return true;
    const Span whole = span_of(walk->unit, node->cursor);
    LaneLoop *loop = NEW(LaneLoop);
    *loop = (LaneLoop){counted.form,
                       .keeps_counter = offset_at(walk->unit, clang_getCursorLocation(
                                                                  counted.counter)) < whole.start};
    const TextRange text = {whole.start, counted.form.body.end};
    list_pragmas(walk->unit, site, loop);
    find_widenings(walk->unit, counted.body, loop);
    if (uses_binding(walk->unit, node, whole.start))
        walk->code->obstacle =
            (Reason){"a lane loop uses a structured binding", site->pragma.where};
    add_part(walk, PART_LOOP, ir, text, loop);
    walk->code->parts.items[walk->code->parts.count - 1].where = site->pragma.where;
    add_part(walk, PART_HEADER, ir->operands.items[0], counted.form.limit, loop);
    add_part(walk, PART_HEADER, ir->operands.items[2], counted.form.limit, loop);
    return read_iteration(walk->reading, walk->function, &site->pragma, &counted, loop);
}

/* Whether the node's text belongs to it alone. A macro may share it with the parent or a
 * sibling. */
static bool has_own_text(const Unit *unit, const Node *node, size_t position, Span span)
{
    const Node *parent = node->parent;
    Node *const *siblings = parent->children.items;
    const bool is_declared = parent->kind == CXCursor_VarDecl;
    const size_t head = is_declared ? offset_at(unit, clang_getCursorLocation(parent->cursor))
                                    : span_of(unit, parent->cursor).start;
    return head < span.start && span.start < span.end &&
           (!position || span_of(unit, siblings[position - 1]->cursor).end <= span.start) &&
           (position + 1 == parent->children.count ||
            span_of(unit, siblings[position + 1]->cursor).start >= span.end);
}

/* Whether the expression's value is unused. A semicolon follows such a statement, but also the
 * condition of a `for`. */
static bool is_discarded(const Unit *unit, const Node *node, Span span)
{
    const Node *parent = node->parent;
    if (parent->kind == CXCursor_CompoundStmt)
        return true;
    const Source *source = &unit->source;
    const char *after = token_text(source, token_from(source, span.end));
    const char *before = token_text(source, token_from(source, span.start) - 1);
    if (parent->kind == CXCursor_ForStmt)
        return !equal(before, ";") || !equal(after, ";");
    return parent->kind != CXCursor_VarDecl && equal(after, ";");
}

/* Whether it calls a conversion operator. Its text then has the class's type, which the lanes
 * cannot share. */
static bool converts_class(const Node *node)
{
    const Node *call = stripped(node);
    return call->kind == CXCursor_CallExpr &&
           clang_getCursorReferenced(call->cursor).kind == CXCursor_ConversionFunction;
}

static void add_expression(Walk *walk, const Node *node, size_t position)
{
    const Span span = span_of(walk->unit, node->cursor);
    refuse_loops_in(walk, node, "a lambda, a class or an expression");
    if (!node->lowered || !has_own_text(walk->unit, node, position, span))
        return;
    const CXType type = type_of(node->cursor);
    const TextRange text = {span.start, span.end};
    if ((!clang_isExpression(node->kind) && !clang_isStatement(node->kind)) ||
        jump_out_of(node, true) || uses_binding(walk->unit, node, span.start))
        return;
    if (clang_isStatement(node->kind)) {
        add_part(walk, PART_STATEMENT, node->lowered,
                 (TextRange){span.start, end_of_statement(walk->unit, node)}, NULL);
    } else if (is_discarded(walk->unit, node, span)) {
        add_part(walk, PART_EFFECT, node->lowered, text, NULL);
    } else if ((is_integer(type) || is_floating(type) || type.kind == CXType_Pointer) &&
               stripped(node)->kind != CXCursor_InitListExpr && !converts_class(node) &&
               !is_reference(type_of(node->parent->cursor))) {
        add_part(walk, PART_VALUE, node->lowered, text, NULL);
    }
}

static bool must_stay_whole(const Walk *walk, const Node *statement)
{
    const Span span = span_of(walk->unit, statement->cursor);
    const MacroCall *call = macro_call_at(walk->unit, span.start);
    EACH(directive, walk->directives)
        if (directive->next == span.start && equal(directive->name, "omp atomic"))
            return true;
    return call && span.end <= call->span.end && statement->kind != CXCursor_DeclStmt;
}

static void add_parts(Walk *walk, const Node *node)
{
    for (size_t n = 0; n < node->children.count; n++) {
        const Node *child = node->children.items[n];
        const PragmaSite *site = pragma_of(walk, child);
        const bool is_statement = clang_isStatement(child->kind);
        if (site)
            walk->is_complete &= add_loop(walk, child, site);
        else if (is_statement ? must_stay_whole(walk, child) : child->kind != CXCursor_VarDecl)
            add_expression(walk, child, n);
        else
            add_parts(walk, child);
    }
}

bool read_lane_loops(KernelReading *reading, const Definition *function, const char *arguments)
{
    ModuleReader *reader = reading->reader;
    Walk walk = {
        reading, reader->unit, function, NULL, pragmas_in(reader, function), .is_complete = true};
    if (!walk.pragmas.count)
        return true;
    EACH(site, walk.pragmas)
        map_put(&reader->read_lane_pragmas, format("%zu", site->loop), reader);
    const Location where = walk.pragmas.items[0].pragma.where;
    if (reading->kernel.kind != KERNEL_RANGE) {
        error_at(where, "a lane loop needs a 'kernel', and '%s' is a 'team'",
                 reading->kernel.function);
        note_at(where, "in a team, divide the loop among the threads yourself: start at a "
                       "kgen_team's 'lane', and step by its 'lanes'");
        return false;
    }
    walk.directives =
        directives_within(&reader->functions->directives, reader->unit, function->cursor);
    walk.code = NEW(LaneCode);
    walk.code->where = where;
    walk.code->template_arguments = arguments;
    add_parts(&walk, last_child(function->tree));
    const char *obstacle = find_copied_function(reader->unit, function, walk.code);
    if (obstacle)
        walk.code->obstacle = (Reason){obstacle, function->function->where};
    reading->body.lanes = walk.code;
    return walk.is_complete;
}

/* A template may have specialisations that no instance uses. */
static bool is_in_kernel(const ModuleReader *reader, const PragmaSite *site)
{
    if (map_get(&reader->read_lane_pragmas, format("%zu", site->loop)))
        return true;
    const char *name = name_of(site->declaration->cursor);
    EACH(kernel, reader->module->kernels)
        if (starts_with(kernel->function, format("%s<", name)))
            return true;
    return false;
}

void check_lane_pragmas(const ModuleReader *reader)
{
    EACH(site, reader->lane_pragmas) {
        if (is_in_kernel(reader, site))
            continue;
        error_at(site->pragma.where,
                 "this lane loop is in '%s', which is not marked '#pragma kgen kernel'",
                 name_of(site->declaration->cursor));
        note_at(site->pragma.where, "move the loop into the kernel's own function");
    }
}
