#include "clang/expansions.h"

#include "clang/header_copies.h"

typedef struct Macro Macro;
typedef struct Piece Piece;
typedef LIST(Piece) Pieces;

/* A token on its way through the preprocessor. */
struct Piece {
    const char *text;     /* NULL for the name of a macro that has been expanded, or for `ends` */
    const Token *origin;  /* NULL unless kgen can edit it */
    const Pieces *quoted; /* what # has made this string from */
    Macro *ends;          /* it marks the end of this macro's expansion */
    bool is_scanned;      /* a macro of its name would have been expanded by now */
    bool is_painted;      /* it was found in its own macro's expansion, so it never expands */
};

struct Macro {
    CXCursor definition;
    bool is_read, has_parameters, is_variadic, is_expanding;
    Strings parameters;
    Pieces body;
};

typedef struct Expansions {
    Unit *unit;
    Map macros;   /* by name, the latest definition so far */
    Map uses;     /* by the address of a Token */
    Map shown;    /* scanned words that are quoted or pasted, and "word(" if that follows */
    Map printers; /* the names of the user's void functions */
    TokenPlace call;
    size_t call_end;
    Arena *idle; /* during a call, whichever of the unit's arena and the call's is not in use */
} Expansions;

typedef struct {
    Pieces written, expanded;
    bool is_expanded;
} Argument;

typedef LIST(Argument) Arguments;

static bool has_text(Piece piece, const char *text)
{
    return piece.text && equal(piece.text, text);
}

static bool has_text_at(Pieces pieces, size_t index, const char *text)
{
    return index < pieces.count && has_text(pieces.items[index], text);
}

static Pieces pieces_of(const Source *source, size_t first, size_t end)
{
    Pieces pieces = {0};
    for (const Token *token = source->tokens.items + first; first < end; first++, token++)
        PUSH(pieces, {.text = token->text, .origin = token});
    return pieces;
}

/* A recursive macro makes far more pieces than it leaves, so each call has an arena of its own.
 * What must outlast the call is allocated between two swaps. */
static void swap_arenas(Expansions *expansions)
{
    expansions->idle = arena_switch(expansions->idle);
}

static void read_macro(Unit *unit, Macro *macro)
{
    const TokenPlace name = editable_token(unit, clang_getCursorLocation(macro->definition));
    Pieces all = {0};
    if (name.source && name.index < name.source->tokens.count) {
        const Token *token = &name.source->tokens.items[name.index];
        all = pieces_of(name.source, name.index, directive_end(name.source, name.index));
        /* libclang does not know this of a macro that was undefined later. */
        macro->has_parameters = name.source->text[token->end] == '(';
    } else {
        const Strings words = tokens_of(unit, macro->definition);
        EACH(word, words)
            PUSH(all, {.text = *word});
        macro->has_parameters = clang_Cursor_isMacroFunctionLike(macro->definition);
    }
    size_t at = 1;
    for (; macro->has_parameters && at < all.count && !has_text(all.items[at - 1], ")"); at++) {
        macro->is_variadic |= has_text(all.items[at], "...");
        if (is_one_of(all.items[at - 1].text, "( ,") && !has_text(all.items[at], ")"))
            PUSH(macro->parameters, macro->is_variadic ? "__VA_ARGS__" : all.items[at].text);
    }
    for (; at < all.count; at++)
        PUSH(macro->body, all.items[at]);
    macro->is_read = true;
}

static const char *key_of(const Token *token)
{
    return format("%p", (const void *)token);
}

static TokenUses *uses_of(Expansions *expansions, const Token *token)
{
    const char *key = key_of(token);
    if (!map_get(&expansions->uses, key)) {
        swap_arenas(expansions);
        map_put(&expansions->uses, format("%s", key), NEW(TokenUses));
        swap_arenas(expansions);
    }
    return map_get(&expansions->uses, key);
}

static void note_shown(Expansions *expansions, const char *text)
{
    if (map_get(&expansions->shown, text))
        return;
    swap_arenas(expansions);
    map_put(&expansions->shown, format("%s", text), expansions);
    swap_arenas(expansions);
}

static void note_quoted(Expansions *expansions, Pieces pieces, Quoting quoting)
{
    for (size_t n = 0; n < pieces.count; n++) {
        const Piece piece = pieces.items[n];
        if (piece.origin && uses_of(expansions, piece.origin)->quoting < quoting)
            uses_of(expansions, piece.origin)->quoting = quoting;
        if (piece.quoted)
            note_quoted(expansions, *piece.quoted, quoting);
        if (!piece.text || !piece.is_scanned || quoting == QUOTED_BY_ASSERT)
            continue;
        note_shown(expansions, piece.text);
        if (has_text_at(pieces, n + 1, "("))
            note_shown(expansions, format("%s(", piece.text));
    }
}

/* Joins the last token of `left` to the first of `right`. */
static void paste(Expansions *expansions, Pieces *left, size_t left_start, Pieces right)
{
    size_t last = left->count;
    size_t first = 0;
    while (last > left_start && !left->items[last - 1].text)
        last--;
    while (first < right.count && !right.items[first].text)
        first++;
    const bool joins =
        last > left_start && first < right.count && !has_text(left->items[last - 1], ",");
    if (joins) {
        for (size_t n = left_start; n < last; n++)
            if (!left->items[n].text || n + 1 == last)
                note_quoted(expansions, (Pieces){left->items + n, 1}, QUOTED_OR_PASTED);
        note_quoted(expansions, (Pieces){right.items, first + 1}, QUOTED_OR_PASTED);
        Piece *joined = &left->items[last - 1];
        *joined = (Piece){.text = format("%s%s", joined->text, right.items[first].text)};
    }
    for (size_t n = joins ? first + 1 : 0; n < right.count; n++)
        PUSH(*left, right.items[n]);
}

static Argument *argument_for(const Macro *macro, Arguments arguments, size_t at)
{
    for (size_t n = 0; n < macro->parameters.count; n++)
        if (has_text_at(macro->body, at, macro->parameters.items[n]))
            return &arguments.items[n];
    return NULL;
}

static size_t closing_parenthesis(Pieces pieces, size_t at)
{
    for (int depth = 0; at < pieces.count; at++) {
        depth += has_text(pieces.items[at], "(") - has_text(pieces.items[at], ")");
        if (!depth)
            break;
    }
    return at;
}

static Pieces expand(Expansions *expansions, Pieces input);

/* The macro's body from `at` up to `end`, with the arguments in it. */
static Pieces fill_in(Expansions *expansions, const Macro *macro, Arguments arguments, size_t at,
                      size_t end)
{
    const Pieces body = macro->body;
    Pieces result = {0};
    for (size_t operand = 0; at < end; at++) {
        const bool is_pasted = has_text_at(body, at, "##") && at + 1 < end;
        at += is_pasted;
        Argument *argument = argument_for(macro, arguments, at);
        Pieces next = {body.items + at, 1};
        Piece string = {.text = "\"\""};
        if (has_text_at(body, at, "#") && argument_for(macro, arguments, at + 1)) {
            string.quoted = &argument_for(macro, arguments, ++at)->written;
            next = (Pieces){&string, 1};
        } else if (macro->is_variadic && has_text_at(body, at, "__VA_OPT__")) {
            const size_t first = at + 2;
            at = closing_parenthesis(body, at + 1);
            next = arguments.items[arguments.count - 1].written.count
                       ? fill_in(expansions, macro, arguments, first, at)
                       : (Pieces){0};
        } else if (argument && (is_pasted || has_text_at(body, at + 1, "##"))) {
            next = argument->written;
        } else if (argument) {
            if (!argument->is_expanded)
                argument->expanded = expand(expansions, argument->written);
            argument->is_expanded = true;
            next = argument->expanded;
        }
        /* GNU's `, ## __VA_ARGS__` drops the comma if there are no arguments. */
        if (is_pasted && !next.count && result.count && has_text_at(result, result.count - 1, ","))
            result.count--;
        operand = is_pasted ? operand : result.count;
        paste(expansions, &result, operand, next);
    }
    return result;
}

/* What is still to be read, with the next piece last. `count` only grows, as a LIST's must. */
typedef struct {
    Pieces pieces;
    size_t height;
} Stack;

static void push_all(Stack *stack, Pieces pieces)
{
    for (size_t n = pieces.count; n--; stack->height++)
        if (stack->height < stack->pieces.count)
            stack->pieces.items[stack->height] = pieces.items[n];
        else
            PUSH(stack->pieces, pieces.items[n]);
}

static Piece pop(Stack *stack)
{
    Piece piece = stack->pieces.items[--stack->height];
    if (piece.ends)
        piece.ends->is_expanding = false;
    piece.ends = NULL;
    return piece;
}

static bool opens_arguments(const Stack *stack)
{
    size_t at = stack->height;
    while (at && !stack->pieces.items[at - 1].text)
        at--;
    return at && has_text(stack->pieces.items[at - 1], "(");
}

static Arguments pop_arguments(Stack *stack, const Macro *macro)
{
    const size_t count = macro->parameters.count;
    const Arguments arguments = {arena_alloc((count + 1) * sizeof(Argument)), count};
    size_t filled = 0;
    for (int depth = 0; macro->has_parameters && stack->height;) {
        const Piece piece = pop(stack);
        depth -= has_text(piece, ")");
        if (!depth && has_text(piece, ")"))
            break;
        if (depth == 1 && has_text(piece, ",") && filled + 1 < count)
            filled++;
        else if (depth && (piece.text || piece.origin))
            PUSH(arguments.items[filled].written, piece);
        depth += has_text(piece, "(");
    }
    return arguments;
}

static Pieces expand(Expansions *expansions, Pieces input)
{
    Pieces output = {0};
    Stack stack = {0};
    push_all(&stack, input);
    while (stack.height) {
        Piece piece = pop(&stack);
        Macro *macro =
            piece.text && !piece.is_painted ? map_get(&expansions->macros, piece.text) : NULL;
        if (macro && !macro->is_read) {
            swap_arenas(expansions);
            read_macro(expansions->unit, macro);
            swap_arenas(expansions);
        }
        piece.is_scanned = true;
        piece.is_painted |= macro && macro->is_expanding;
        if (macro && !piece.is_painted && (!macro->has_parameters || opens_arguments(&stack))) {
            const Pieces body =
                fill_in(expansions, macro, pop_arguments(&stack, macro), 0, macro->body.count);
            push_all(&stack, (Pieces){&(Piece){.ends = macro}, 1});
            push_all(&stack, body);
            macro->is_expanding = true;
            piece.text = NULL;
        }
        if (piece.text || piece.origin)
            PUSH(output, piece);
    }
    return output;
}

static Quoting quoting_in_call_of(const Expansions *expansions, const char *function)
{
    if (starts_with(function, "__assert"))
        return QUOTED_BY_ASSERT;
    return is_one_of(function, "printf fprintf puts fputs") ||
                   map_get(&expansions->printers, function)
               ? QUOTED_IN_MESSAGE
               : QUOTED_OR_PASTED;
}

static void note_uses(Expansions *expansions, Pieces output)
{
    const char **callees = arena_alloc((output.count + 1) * sizeof *callees);
    const char *previous = callees[0] = "";
    size_t depth = 0;
    EACH(piece, output) {
        if (piece->origin)
            uses_of(expansions, piece->origin)->copies++;
        if (piece->quoted)
            note_quoted(expansions, *piece->quoted, quoting_in_call_of(expansions, callees[depth]));
        if (has_text(*piece, "("))
            callees[++depth] = previous;
        depth -= depth && has_text(*piece, ")");
        previous = piece->text ? piece->text : previous;
    }
}

/* With all the parentheses that follow, which a macro at the end of its expansion may take. */
static size_t end_of_call(TokenPlace name)
{
    const Source *source = name.source;
    size_t end = name.index + 1;
    const size_t limit = source->tokens.items[name.index].is_in_directive
                             ? directive_end(source, name.index)
                             : source->tokens.count;
    for (int depth = 0; end < limit && (depth || equal(token_text(source, end), "(")); end++)
        depth += equal(token_text(source, end), "(") - equal(token_text(source, end), ")");
    return end;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Expansions *expansions = data;
    if (cursor.kind == CXCursor_MacroDefinition) {
        Macro *macro = NEW(Macro);
        macro->definition = cursor;
        map_put(&expansions->macros, name_of(cursor), macro);
    }
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (cursor.kind != CXCursor_MacroExpansion || is_in_library(location) ||
        probe_at(expansions->unit, location))
        return CXChildVisit_Continue;
    const TokenPlace name = editable_token(expansions->unit, location);
    if (!name.source || name.index >= name.source->tokens.count ||
        (name.source == expansions->call.source && name.index > expansions->call.index &&
         name.index < expansions->call_end))
        return CXChildVisit_Continue;
    /* libclang also lists a macro that is only tested. */
    const size_t before = name.index - 1 - equal(token_text(name.source, name.index - 1), "(");
    if (is_one_of(token_text(name.source, before), "defined ifdef ifndef elifdef elifndef undef"))
        return CXChildVisit_Continue;
    expansions->call = name;
    expansions->call_end = end_of_call(name);
    expansions->idle = arena_switch(NULL);
    note_uses(expansions,
              expand(expansions, pieces_of(name.source, name.index, expansions->call_end)));
    arena_free(arena_switch(expansions->idle));
    return CXChildVisit_Continue;
}

static Expansions *expansions_of(Unit *unit)
{
    if (unit->parsed.expansions)
        return unit->parsed.expansions;
    Expansions *expansions = unit->parsed.expansions = NEW(Expansions);
    expansions->unit = unit;
    EACH(function, unit->parsed.functions)
        if (clang_getCursorResultType(*function).kind == CXType_Void)
            map_put(&expansions->printers, name_of(*function), expansions);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->parsed.tu), visit, expansions);
    return expansions;
}

TokenUses uses_of_token(Unit *unit, const Source *source, size_t index)
{
    const TokenUses *uses =
        map_get(&expansions_of(unit)->uses, key_of(source->tokens.items + index));
    return uses ? *uses : (TokenUses){0};
}

bool would_macro_show(Unit *unit, const char *name, bool has_parameters)
{
    return map_get(&expansions_of(unit)->shown, has_parameters ? format("%s(", name) : name);
}
