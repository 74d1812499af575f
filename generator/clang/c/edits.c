#include "clang/c/edits.h"

#include "clang/c/types.h"
#include "clang/expansions.h"
#include "clang/header_copies.h"

#include <stdlib.h>
#include <string.h>

/* INPUT, or a header that kgen can copy. */
typedef struct {
    const Source *source;
    UserHeader *header;          /* NULL for INPUT */
    LIST(MacroCall) macro_calls; /* outermost only, in order */
    Edits insertions;            /* a header's */
} EditedFile;

/* One way to write a conversion. */
typedef struct {
    EditedFile *file;
    size_t start, end; /* parentheses are added if they differ */
    const char *token; /* names the first token, in all its expansions; NULL if it has only one */
} Placement;

typedef LIST(Placement) Placements;

typedef struct {
    Unit *unit;
    EditedFile input;
    LIST(EditedFile *) headers;
    Map files;      /* by the address of a CXFile, to an EditedFile, or to the Writer if none */
    Map expansions; /* by Placement.token, to a count */
    Map takers;     /* by key_of(), to a count */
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

/* NULL if the file cannot be edited. */
static EditedFile *edited_file(Writer *writer, CXFile file)
{
    if (!file || is_embedded_file(file))
        return NULL;
    if (clang_File_isEqual(file, writer->unit->parsed.input))
        return &writer->input;
    const char *key = format("%p", file);
    void *known = map_get(&writer->files, key);
    if (!known) {
        const UserHeader *header = find_header(writer->unit, file);
        known = writer;
        EACH(edited, writer->headers)
            if ((*edited)->header == header)
                known = *edited;
        map_put(&writer->files, key, known);
    }
    return known == writer ? NULL : known;
}

static enum CXChildVisitResult add_macro_call(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Writer *writer = data;
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    EditedFile *file = cursor.kind == CXCursor_MacroExpansion && !is_in_library(location)
                           ? edited_file(writer, file_of(location))
                           : NULL;
    if (!file)
        return CXChildVisit_Continue;
    const Span span = span_of(writer->unit, cursor);
    size_t at = file->macro_calls.count;
    /* A later inclusion may take other branches, and so add calls between the known ones. */
    while (at && file->macro_calls.items[at - 1].span.start > span.start)
        at--;
    if (at && file->macro_calls.items[at - 1].span.end > span.start)
        return CXChildVisit_Continue;
    PUSH(file->macro_calls, {0});
    MacroCall *calls = file->macro_calls.items;
    memmove(calls + at + 1, calls + at, (file->macro_calls.count - at - 1) * sizeof *calls);
    calls[at] = (MacroCall){cursor, span};
    return CXChildVisit_Continue;
}

static void open_files(Writer *writer)
{
    Unit *unit = writer->unit;
    writer->input.source = &unit->source;
    const UserHeaders headers = editable_headers(unit);
    EACH(header, headers) {
        EditedFile *file = NEW(EditedFile);
        *file = (EditedFile){.source = &(*header)->source, .header = *header};
        PUSH(writer->headers, file);
    }
    clang_visitChildren(clang_getTranslationUnitCursor(unit->parsed.tu), add_macro_call, writer);
}

/* INPUT's offsets leave out what is spliced into it. */
static size_t offset_in(const Writer *writer, const EditedFile *file, Place place)
{
    return file->header ? place.offset : offset_in_input(writer->unit, place.offset);
}

static const MacroCall *call_at(const EditedFile *file, size_t offset)
{
    return FIND_SPAN_AT(file->macro_calls, span, offset);
}

static bool is_in_macro(Writer *writer, CXSourceLocation location)
{
    const EditedFile *file = edited_file(writer, file_of(location));
    return !file || call_at(file, offset_at(writer->unit, location));
}

static bool may_repeat(Writer *writer, CXSourceLocation location)
{
    const EditedFile *file = edited_file(writer, file_of(location));
    return is_in_macro(writer, location) || (file->header && file->header->is_repeated);
}

/* An end in the body of a macro that is called in another's argument is reported as the start of
 * that call. This gives the call's end. */
static Place written_end(Writer *writer, const Node *node)
{
    const Unit *unit = writer->unit;
    const CXSourceLocation end = cursor_end(node->cursor);
    const Place place = written_at(end);
    if (!edited_file(writer, place.file) || !is_in_macro(writer, end))
        return place;
    const CXSourceLocation plain =
        clang_getLocationForOffset(unit->parsed.tu, place.file, place.offset);
    if (clang_equalLocations(token_at(unit, plain).start, token_at(unit, end).start))
        return place;
    const CXCursor call = clang_getCursor(unit->parsed.tu, plain);
    return call.kind == CXCursor_MacroExpansion ? written_at(cursor_end(call)) : (Place){0};
}

static const char *spelt_token(Place spelt)
{
    return format("%p:%u", spelt.file, spelt.offset);
}

static const char *written_token(Place spelt, Place written)
{
    return format("%s at %s", spelt_token(spelt), spelt_token(written));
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
    const CXSourceLocation start = cursor_start(node->cursor);
    if (clang_isDeclaration(node->kind) || clang_isStatement(node->kind) ||
        !may_repeat(writer, start))
        return;
    EACH(child, node->children)
        if (clang_equalLocations(cursor_start((*child)->cursor), start))
            return;
    const Place spelt = spelt_at(writer->unit, start);
    ++*count_in(&writer->expansions, spelt_token(spelt));
    ++*count_in(&writer->expansions, written_token(spelt, written_at(start)));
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
    return is_implicit(node) || is_implicit_constructor(node) || is_complex_operator(node) ||
           node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator ||
           node->kind == CXCursor_VarDecl || node->kind == CXCursor_ConditionalOperator ||
           node->kind == CXCursor_ReturnStmt || node->kind == CXCursor_CStyleCastExpr ||
           node->kind == CXCursor_UnaryExpr || node->kind == CXCursor_UnexposedExpr;
}

/* An expression that starts or ends in a macro's body must start or end with the whole of it. */
static bool covers_its_macros(Writer *writer, const Node *node)
{
    const Place start = written_at(cursor_start(node->cursor));
    const Place end = written_end(writer, node);
    for (const Node *inner = node, *outer; (outer = inner->parent); inner = outer) {
        const Place first = written_at(cursor_start(outer->cursor));
        const Place last = written_end(writer, outer);
        const bool shares_start = first.file == start.file && first.offset >= start.offset;
        const bool shares_end = last.file == end.file && last.offset <= end.offset;
        if ((shares_start &&
             !clang_equalLocations(cursor_start(outer->cursor), cursor_start(node->cursor))) ||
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
    const Place start = written_at(cursor_start(node->cursor));
    const Place end = written_end(writer, node);
    EditedFile *file = edited_file(writer, start.file);
    if (!file || edited_file(writer, end.file) != file)
        return;
    const Span span = {offset_in(writer, file, start), offset_in(writer, file, end)};
    const bool meets_macro =
        is_in_macro(writer, cursor_start(node->cursor)) || call_at(file, span.end - 1);
    const size_t first = token_from(file->source, span.start);
    const Place before = spelt_at(unit, cursor_start(node->parent->cursor));
    const bool is_in_parentheses =
        node->parent->kind == CXCursor_ParenExpr && first && before.file == start.file &&
        offset_in(writer, file, before) == file->source->tokens.items[first - 1].start;
    if (!is_balanced(file->source, span, !meets_macro || is_in_parentheses) ||
        (meets_macro && !covers_its_macros(writer, node)))
        return;
    PUSH(*placements, {file, span.start, span.end,
                       may_repeat(writer, cursor_start(node->cursor))
                           ? written_token(spelt_at(unit, cursor_start(node->cursor)), start)
                           : NULL});
}

static void add_prefixed(Writer *writer, const Node *node, Placements *placements)
{
    const CXSourceLocation first = cursor_start(node->cursor);
    const Place spelt = spelt_at(writer->unit, first);
    EditedFile *file = edited_file(writer, spelt.file);
    const size_t start = file ? offset_in(writer, file, spelt) : 0;
    if (file)
        PUSH(*placements,
             {file, start, start, may_repeat(writer, first) ? spelt_token(spelt) : NULL});
}

static void add_before_brace(Writer *writer, CXSourceLocation brace, Placements *placements)
{
    const Place spelt = spelt_at(writer->unit, brace);
    EditedFile *file = edited_file(writer, spelt.file);
    const size_t start = file ? offset_in(writer, file, spelt) : 0;
    if (file)
        PUSH(*placements, {file, start, start, NULL});
}

/* Whether the parentheses only group an expression, unlike those of sizeof and typeof. */
static bool is_free_parenthesis(const Node *node)
{
    const Node *user = node->parent;
    return node->kind == CXCursor_ParenExpr && user && user->kind != CXCursor_UnaryExpr &&
           (clang_isExpression(user->kind) || clang_isStatement(user->kind)) &&
           (!is_cast(user->kind) || node == last_child(user)) &&
           user->kind != CXCursor_CompoundLiteralExpr;
}

/* Parentheses from an earlier parse have the same place in INPUT as what they hold. */
static bool is_spliced(const Unit *unit, const Node *node)
{
    const Place place = spelt_at(unit, cursor_start(node->cursor));
    return clang_File_isEqual(place.file, unit->parsed.input) &&
           offset_in_input(unit, place.offset) == offset_in_input(unit, place.offset + 1);
}

/* The best first: around the expression itself, and then around each pair of its parentheses. */
static Placements placements_of(Writer *writer, const Conversion *conversion)
{
    Placements placements = {0};
    const Node *node = conversion->node;
    if (conversion->form == FORM_STATEMENT) {
        add_before_brace(writer, conversion->brace, &placements);
        return placements;
    }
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
    } while (node && is_free_parenthesis(node) && !is_spliced(writer->unit, node));
    return placements;
}

static const char *key_of(const Conversion *conversion, const Placement *placement)
{
    return format("%s %zu-%zu %s", placement->file->source->path, placement->start, placement->end,
                  conversion->text);
}

static void insert(Unit *unit, EditedFile *file, size_t offset, const char *text, size_t encloses)
{
    if (file->header) {
        PUSH(file->insertions, {EDIT_INSERT, offset, .text = text, .encloses = encloses,
                                .name = format("%020zu", file->insertions.count)});
        return;
    }
    Probe *splice = NEW(Probe);
    *splice = (Probe){.offset = offset,
                      .text = text,
                      .is_edit = true,
                      .encloses = encloses,
                      .number = unit->probes.count};
    PUSH(unit->probes, splice);
}

/* A header's offsets move with each edit, so there an earlier parse shows only in its text. */
static bool is_new(Unit *unit, const Placement *placement, const char *key, const char *text)
{
    const EditedFile *file = placement->file;
    if (file->header) {
        const char *at = file->source->text + placement->start;
        const size_t length = strlen(text);
        const size_t opens = placement->start && at[-1] == '(' &&
                             placement->start < placement->end &&
                             file->source->text[placement->end] == ')';
        if (placement->start >= length + opens && starts_with(at - opens - length, text))
            return false;
        key = format("%zu %s", unit->headers.changes, key);
    }
    const bool is_known = map_get(&unit->c.written, key);
    map_put(&unit->c.written, key, unit);
    return !is_known;
}

static void write_at(Unit *unit, const Conversion *conversion, const Placement *placement)
{
    /* The space separates it from a keyword such as `return`. */
    const char *text = format(" %s", conversion->text);
    if (!is_new(unit, placement, key_of(conversion, placement), text))
        return;
    EditedFile *file = placement->file;
    const size_t start = placement->start;
    if (start == placement->end) {
        insert(unit, file, start, text,
               start + (conversion->form == FORM_CAST || conversion->form == FORM_CALL));
        return;
    }
    insert(unit, file, start, format("%s(", text), placement->end);
    insert(unit, file, placement->end, ")", 0);
}

/* Whether every expansion of the text there needs the conversion, and none is quoted more than
 * `most`. */
static bool is_safe(Writer *writer, const Conversion *conversion, const Placement *placement,
                    Quoting most)
{
    if (!placement->token && conversion->form != FORM_STATEMENT &&
        !call_at(placement->file, placement->end - 1))
        return true;
    const Source *source = placement->file->source;
    const TokenUses first =
        uses_of_token(writer->unit, source, token_from(source, placement->start));
    const TokenUses last =
        placement->start < placement->end
            ? uses_of_token(writer->unit, source, token_from(source, placement->end) - 1)
            : first;
    const size_t takers = *count_in(&writer->takers, key_of(conversion, placement));
    return first.quoting <= most && last.quoting <= most &&
           (!placement->token ||
            (takers == *count_in(&writer->expansions, placement->token) && takers >= first.copies));
}

static void write_if_safe(Writer *writer, Conversion *conversion, Placements placements,
                          Quoting most)
{
    EACH(placement, placements)
        if (conversion->difference && !conversion->is_written &&
            is_safe(writer, conversion, placement, most)) {
            write_at(writer->unit, conversion, placement);
            conversion->is_written = true;
        }
}

void write_conversions(Unit *unit, Conversions conversions, Nodes nodes)
{
    Writer writer = {.unit = unit};
    open_files(&writer);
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
        write_if_safe(&writer, conversion, placements[n], QUOTED_BY_ASSERT);
        /* A cast in the message of a failed check is better than a check with another meaning. */
        if (conversion->is_required && conversion->form != FORM_NAME)
            write_if_safe(&writer, conversion, placements[n], QUOTED_IN_MESSAGE);
    }
    EACH(file, writer.headers)
        insert_in_header(unit, (*file)->header, (*file)->insertions);
}
