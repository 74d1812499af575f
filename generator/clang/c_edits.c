#include "clang/c_edits.h"

/* One way to write a conversion. */
typedef struct {
    size_t start, end; /* parentheses are added if they differ */
    const char *token; /* names the first token, in all its expansions; NULL outside macros */
} Placement;

typedef LIST(Placement) Placements;

typedef struct {
    Unit *unit;
    Map expansions; /* by Placement.token, to a count */
    Map takers;     /* by key_of(), to a count */
    Map quoting;    /* by the offset of a macro call, to a bool */
} Writer;

typedef struct {
    CXFile file;
    unsigned offset;
} Place;

/* In a macro's argument, that is where the argument is; in its body, where it is called. */
static Place written_at(CXSourceLocation location)
{
    Place place = {0};
    clang_getFileLocation(location, &place.file, NULL, NULL, &place.offset);
    return place;
}

static Place spelt_at(const Unit *unit, CXSourceLocation location)
{
    return written_at(token_at(unit, location).start);
}

static bool is_editable(const Unit *unit, Place place)
{
    return place.file && clang_File_isEqual(place.file, unit->parsed.input) &&
           !is_built_in(place.file);
}

static bool is_in_macro(const Unit *unit, CXSourceLocation location)
{
    return !is_editable(unit, (Place){.file = file_of(location)}) ||
           macro_call_at(unit, offset_at(unit, location));
}

static CXSourceLocation start_of(const Node *node)
{
    return clang_getRangeStart(clang_getCursorExtent(node->cursor));
}

/* An end in the body of a macro that is called in another's argument is reported as the start of
 * that call. This gives the call's end. */
static Place written_end(const Unit *unit, const Node *node)
{
    const CXSourceLocation end = clang_getRangeEnd(clang_getCursorExtent(node->cursor));
    const Place place = written_at(end);
    if (!is_editable(unit, place) || !is_in_macro(unit, end))
        return place;
    const CXSourceLocation plain =
        clang_getLocationForOffset(unit->parsed.tu, place.file, place.offset);
    if (clang_equalLocations(token_at(unit, plain).start, token_at(unit, end).start))
        return place;
    const CXCursor call = clang_getCursor(unit->parsed.tu, plain);
    return call.kind == CXCursor_MacroExpansion
               ? written_at(clang_getRangeEnd(clang_getCursorExtent(call)))
               : (Place){0};
}

static const char *spelt_token(Place spelt)
{
    return format("%p:%u", spelt.file, spelt.offset);
}

static const char *written_token(Place spelt, Place written)
{
    return format("%s at %u", spelt_token(spelt), written.offset);
}

static size_t *count_in(Map *map, const char *key)
{
    if (!map_get(map, key))
        map_put(map, key, NEW(size_t));
    return map_get(map, key);
}

/* Each expansion of a token is counted at the innermost node that starts with it. */
static void count_expansion(Writer *writer, const Node *node)
{
    const CXSourceLocation start = start_of(node);
    if (clang_isDeclaration(node->kind) || clang_isStatement(node->kind) ||
        !is_in_macro(writer->unit, start))
        return;
    EACH(child, node->children)
        if (clang_equalLocations(start_of(*child), start))
            return;
    const Place spelt = spelt_at(writer->unit, start);
    ++*count_in(&writer->expansions, spelt_token(spelt));
    ++*count_in(&writer->expansions, written_token(spelt, written_at(start)));
}

/* Whether an edit there could end up in a string or in another name, through # or ##. */
static bool may_be_quoted(Writer *writer, size_t offset)
{
    const Declaration *call = macro_call_at(writer->unit, offset);
    if (!call || call->span.start == offset)
        return false;
    const char *key = format("%zu", call->span.start);
    bool *quotes = map_get(&writer->quoting, key);
    if (!quotes) {
        const Strings tokens = with_macros(writer->unit, tokens_of(writer->unit, call->cursor));
        quotes = NEW(bool);
        *quotes = strings_contain(tokens, "#") || strings_contain(tokens, "##");
        map_put(&writer->quoting, key, quotes);
    }
    return *quotes;
}

/* Not across the arguments of a macro call, or a directive. */
static bool is_balanced(const Source *source, Span span, bool allows_commas)
{
    int depth = 0;
    for (size_t n = token_from(source, span.start); n < token_from(source, span.end); n++) {
        const Token *token = &source->tokens.items[n];
        depth += equal(token->text, "(") - equal(token->text, ")");
        if (depth < 0 || token->is_in_directive ||
            (!depth && !allows_commas && equal(token->text, ",")))
            return false;
    }
    return !depth && span.start < span.end;
}

static bool ends_with_last_child(const Node *node)
{
    return is_implicit(node) || node->kind == CXCursor_BinaryOperator ||
           node->kind == CXCursor_CompoundAssignOperator || node->kind == CXCursor_VarDecl ||
           node->kind == CXCursor_ConditionalOperator || node->kind == CXCursor_ReturnStmt ||
           node->kind == CXCursor_CStyleCastExpr || node->kind == CXCursor_UnaryExpr ||
           node->kind == CXCursor_UnexposedExpr;
}

/* An expression that starts or ends in a macro's body must start or end with the whole of it. */
static bool covers_its_macros(const Unit *unit, const Node *node)
{
    const unsigned start = written_at(start_of(node)).offset;
    const unsigned end = written_end(unit, node).offset;
    for (const Node *inner = node, *outer; (outer = inner->parent); inner = outer) {
        const bool shares_start = written_at(start_of(outer)).offset >= start;
        const bool shares_end = written_end(unit, outer).offset <= end;
        if ((shares_start && !clang_equalLocations(start_of(outer), start_of(node))) ||
            (shares_end && (inner != last_child(outer) || !ends_with_last_child(outer))))
            return false;
        if (!shares_start && !shares_end)
            break;
    }
    return true;
}

static void add_parenthesised(Writer *writer, const Node *node, Placements *placements)
{
    const Unit *unit = writer->unit;
    const Place start = written_at(start_of(node));
    const Place end = written_end(unit, node);
    if (!is_editable(unit, start) || !is_editable(unit, end))
        return;
    const Span span = {offset_in_input(unit, start.offset), offset_in_input(unit, end.offset)};
    const bool starts_in_macro = is_in_macro(unit, start_of(node));
    const bool meets_macro = starts_in_macro || macro_call_at(unit, span.end - 1);
    const size_t first = token_from(&unit->source, span.start);
    const bool is_in_parentheses =
        node->parent->kind == CXCursor_ParenExpr && first &&
        offset_in_input(unit, spelt_at(unit, start_of(node->parent)).offset) ==
            unit->source.tokens.items[first - 1].start;
    if (!is_balanced(&unit->source, span, !meets_macro || is_in_parentheses) ||
        (meets_macro && (!covers_its_macros(unit, node) || may_be_quoted(writer, span.start))))
        return;
    PUSH(*placements,
         {span.start, span.end,
          starts_in_macro ? written_token(spelt_at(unit, start_of(node)), start) : NULL});
}

static void add_prefixed(Writer *writer, const Node *node, Placements *placements)
{
    const Unit *unit = writer->unit;
    const Place spelt = spelt_at(unit, start_of(node));
    const size_t start = offset_in_input(unit, spelt.offset);
    if (is_editable(unit, spelt) && !may_be_quoted(writer, start))
        PUSH(*placements,
             {start, start, is_in_macro(unit, start_of(node)) ? spelt_token(spelt) : NULL});
}

/* Those of sizeof and typeof are no expression's own. */
static bool is_free_parenthesis(const Node *node)
{
    const Node *user = node->parent;
    return node->kind == CXCursor_ParenExpr && user && user->kind != CXCursor_UnaryExpr &&
           (clang_isExpression(user->kind) || clang_isStatement(user->kind)) &&
           (!is_cast(user->kind) || node == last_child(user)) &&
           user->kind != CXCursor_CompoundLiteralExpr;
}

/* The best first: around the expression itself, and then around each pair of its parentheses. */
static Placements placements_of(Writer *writer, const Conversion *conversion)
{
    Placements placements = {0};
    const Node *node = conversion->node;
    if (conversion->form == FORM_NAME) {
        add_prefixed(writer, node, &placements);
        return placements;
    }
    do {
        const bool is_unary = node->kind != CXCursor_BinaryOperator &&
                              node->kind != CXCursor_CompoundAssignOperator &&
                              node->kind != CXCursor_ConditionalOperator;
        add_parenthesised(writer, node, &placements);
        if (conversion->form == FORM_CAST ? is_unary : node->kind == CXCursor_ParenExpr)
            add_prefixed(writer, node, &placements);
        node = node->parent;
    } while (node && is_free_parenthesis(node));
    return placements;
}

static const char *key_of(const Conversion *conversion, const Placement *placement)
{
    return format("%zu-%zu %s", placement->start, placement->end, conversion->text);
}

static void insert(Unit *unit, size_t offset, const char *text, size_t encloses)
{
    Probe *splice = NEW(Probe);
    *splice = (Probe){.offset = offset,
                      .text = text,
                      .is_edit = true,
                      .encloses = encloses,
                      .number = unit->probes.count};
    PUSH(unit->probes, splice);
}

static bool is_new(Unit *unit, const char *key)
{
    const bool is_known = map_get(&unit->c.written, key);
    map_put(&unit->c.written, key, unit);
    return !is_known;
}

static void write_at(Unit *unit, const Conversion *conversion, const Placement *placement)
{
    if (!is_new(unit, key_of(conversion, placement)))
        return;
    /* The space parts it from a keyword such as `return`. */
    const char *text = format(" %s", conversion->text);
    if (placement->start == placement->end) {
        insert(unit, placement->start, text, placement->start + (conversion->form != FORM_NAME));
        return;
    }
    insert(unit, placement->start, format("%s(", text), placement->end);
    insert(unit, placement->end, ")", 0);
}

void write_conversions(Unit *unit, Conversions conversions, Nodes nodes)
{
    Writer writer = {.unit = unit};
    Placements *placements = arena_alloc(conversions.count * sizeof(Placements));
    EACH(node, nodes)
        count_expansion(&writer, *node);
    for (size_t n = 0; n < conversions.count; n++) {
        placements[n] = placements_of(&writer, &conversions.items[n]);
        EACH(placement, placements[n])
            ++*count_in(&writer.takers, key_of(&conversions.items[n], placement));
    }
    for (size_t n = 0; n < conversions.count; n++) {
        Conversion *conversion = &conversions.items[n];
        EACH(placement, placements[n]) {
            if (conversion->difference == DIFFERS_NEVER || conversion->is_written ||
                (placement->token && *count_in(&writer.takers, key_of(conversion, placement)) !=
                                         *count_in(&writer.expansions, placement->token)))
                continue;
            write_at(unit, conversion, placement);
            conversion->is_written = true;
        }
    }
}

void write_statement(Unit *unit, CXSourceLocation before, const char *text)
{
    const size_t offset = offset_at(unit, before);
    if (!is_in_macro(unit, before) && is_new(unit, format("%zu %s", offset, text)))
        insert(unit, offset, text, offset);
}
