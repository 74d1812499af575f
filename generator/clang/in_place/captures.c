#include "clang/in_place/captures.h"

#include "clang/in_place/clause_names.h"
#include "clang/in_place/later_reads.h"
#include "clang/in_place/outer_arrays.h"
#include "clang/in_place/qualified.h"
#include "clang/in_place/repeated.h"
#include "clang/in_place/row_lengths.h"
#include "clang/in_place/uses.h"
#include "clang/in_place/variable_summaries.h"
#include "clang/lower/blind_spots.h"
#include "clang/lower/globals.h"
#include "clang/prepare/arrays.h"
#include "clang/prepare/declarators.h"

#include <string.h>

/* Whether the name means the same object in the kernel's function. */
static bool is_in_reach(const HostFunction *function, CXCursor variable)
{
    return is_library_cursor(variable) || is_global_constant(variable) ||
           cursor_map_get(function->symbols, variable) || is_marked_for_device(variable);
}

static void refuse_store(const HostFunction *function, const Nest *nest, const Node *store)
{
    const char *name = name_of(variable_named(store));
    error_at(location_of(function->files->unit, store->cursor),
             "the iterations of this loop run at once, and all of them assign to '%s'", name);
    note_at(nest->loop->where,
            "if it is a temporary, declare it inside the loop; if it is a sum or another "
            "reduction, add a clause such as reduce(+: %s%s)",
            name, is_array_variable(variable_named(store)) ? "[0:N]" : "");
}

static bool has_atomic(const Unit *unit, const Nest *nest)
{
    const size_t end = token_from(&unit->source, nest->body_span.end);
    for (size_t n = token_from(&unit->source, nest->body_span.start); n < end; n++)
        if (equal(token_text(&unit->source, n), "atomic") &&
            equal(token_text(&unit->source, n - 1), "omp"))
            return true;
    return false;
}

static void check_shared_array(const HostFunction *function, const Nest *nest, CXCursor array)
{
    const Node *store = store_to_same_elements(function, nest, array);
    if (store && !has_atomic(function->files->unit, nest))
        refuse_store(function, nest, store);
}

static Capture *add_capture(const Unit *unit, Nest *nest, const Node *mention)
{
    const CXCursor variable = variable_named(mention);
    size_t *position = NEW(size_t);
    *position = nest->captures.count;
    cursor_map_put(&nest->captured, variable, position);
    PUSH(nest->captures,
         {.cursor = variable,
          .outer = {.name = name_of(variable), .where = location_of(unit, variable)},
          .parameter = name_of(variable),
          .first_use = location_of(unit, mention->cursor),
          .is_array = is_array_variable(variable)});
    return &nest->captures.items[*position];
}

static void note_mention(const HostFunction *function, Nest *nest, const Node *mention)
{
    const Unit *unit = function->files->unit;
    const CXCursor variable = variable_named(mention);
    if (is_within(unit, variable, nest->body_span) || is_repeated(unit, nest, variable))
        return;
    const Use use = use_of(unit, mention, function->is_c);
    if (level_counted_by(nest, variable)) {
        if (use.writes || (use.may_write && use.binds && !is_forwarded(use.access)))
            error_at(location_of(unit, mention->cursor),
                     "this %s '%s', the counter of a loop whose iterations run at once",
                     use.writes ? "changes" : "may change", name_of(variable));
        return;
    }
    Capture *capture = capture_of(nest, variable);
    if (is_qualified(mention)
            ? !capture || !is_respelled(function, capture, mention)
            : is_in_reach(function, variable) && !reduction_of(nest, name_of(variable))) {
        if (use.writes && is_array_variable(variable))
            check_shared_array(function, nest, variable);
        else if (use.writes)
            refuse_store(function, nest, mention);
        return;
    }
    capture = capture ? capture : add_capture(unit, nest, mention);
    respell(function, capture, mention);
    capture->outer.may_store |= may_store_through(unit, mention, function->is_c);
    capture->outer.may_change |= use.may_write;
    capture->outer.gives_address |= use.binds || (use.writes && !use.may_write);
    capture->is_used_whole |= capture->is_array && use.is_whole && !is_implicit(use.access->parent);
    if (!(function->is_c && becomes_rows(variable)) &&
        use.access->parent->kind == CXCursor_UnaryExpr && is_array(type_of(use.access->cursor)) &&
        has_variable_length(type_of(variable)))
        error_at(location_of(unit, mention->cursor),
                 "the loop's kernel gets only the address of '%s'; take this size before the loop",
                 name_of(variable));
    if (use.writes)
        capture->outer.passing = PASSED_NOT;
}

static void add_if_qualified(const HostFunction *function, Nest *nest, const Node *mention)
{
    const CXCursor variable = variable_named(mention);
    if (is_qualified(mention) && can_respell(function, mention) && !capture_of(nest, variable) &&
        !is_in_reach(function, variable) && variable.kind != CXCursor_FieldDecl)
        name_qualified(function, nest, add_capture(function->files->unit, nest, mention), mention);
}

static Passing passing_of(const HostFunction *function, const Nest *nest, const Capture *capture)
{
    const bool is_pointer = is_pointer_like(value_type_of(capture->cursor));
    if (reduction_of(nest, capture->outer.name))
        return is_pointer ? PASSED_POINTER : PASSED_RESULT;
    /* A constructor would give each iteration another value than the variable has. */
    if (!capture->is_array)
        return capture->outer.passing == PASSED_NOT &&
                       (is_pointer || clang_isPODType(value_type_of(capture->cursor)))
                   ? PASSED_NOT
               : is_pointer ? PASSED_POINTER
                            : PASSED_BY_VALUE;
    if (capture->outer.may_change && is_scratch_array(function, capture->cursor))
        return PASSED_NOT;
    if (capture->outer.may_change)
        check_shared_array(function, nest, capture->cursor);
    return PASSED_POINTER;
}

/* NULL if a function at file scope can have a parameter of the type. */
static const char *type_fault(const Capture *capture)
{
    CXType type = value_type_of(capture->cursor);
    if (!is_pointer_like(type) &&
        (clang_isVolatileQualifiedType(type) || type.kind == CXType_Atomic))
        return "it is volatile or atomic; copy it to a plain variable first";
    if (has_variable_length(type) &&
        (capture->outer.passing == PASSED_NOT || has_variable_length(rows_of(type).element)))
        return "its type has a variable length; declare it inside the loop, as a pointer to rows";
    while (is_pointer_like(type))
        type = pointee_of(type);
    if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto ||
        is_lambda(clang_getTypeDeclaration(type)))
        return "a device cannot call the host's function; call a function by its name";
    if (is_function(clang_getCursorSemanticParent(clang_getTypeDeclaration(type))) ||
        strstr(type_text(type), "(unnamed") || strstr(type_text(type), "(anonymous"))
        return "its type has no name at file scope; give it one";
    if (is_non_public(clang_getTypeDeclaration(type)))
        return "its type is not public in its class; make it public";
    if (clang_Cursor_isBitField(capture->cursor))
        return "it is a bit-field; copy it to a plain variable first";
    if (starts_with(capture->outer.name, "kgen_"))
        return "names that start with 'kgen_' are reserved";
    return NULL;
}

static void complete_capture(const HostFunction *function, Nest *nest, Capture *capture)
{
    OuterVariable *outer = &capture->outer;
    const CXType type = value_type_of(capture->cursor);
    outer->passing = passing_of(function, nest, capture);
    if (reduction_of(nest, outer->name) || (capture->is_array && outer->passing != PASSED_NOT))
        outer->may_change = outer->gives_address = false;
    outer->leads_to_records =
        outer->passing == PASSED_POINTER && pointee_of(type).kind == CXType_Record;
    outer->is_scalar = !capture->is_array && type.kind != CXType_Record;
    const char *fault = type_fault(capture);
    if (fault) {
        error_at(capture->first_use, "'%s' cannot be passed to this loop's kernel: %s", outer->name,
                 fault);
        return;
    }
    const bool is_pointer = outer->passing == PASSED_POINTER;
    const Rows rows = is_pointer ? rows_of(type) : (Rows){0};
    const Brackets *reduced = reduction_of(nest, outer->name);
    const size_t subscripts =
        reduced && reduced->subscript ? bracketed(format("[%s]", reduced->subscript)).count : 0;
    if (subscripts && subscripts != (size_t)rows.rank + is_pointer) {
        error_at(nest->loop->where, "'%s' takes %d subscripts, but reduce() gives it %zu",
                 outer->name, rows.rank + is_pointer, subscripts);
        return;
    }
    const bool is_flat = rows.is_variable || subscripts > 1;
    const CXType sized = !is_pointer ? type : is_flat ? rows.element : pointee_of(type);
    outer->size = sized.kind == CXType_Void || clang_Type_getSizeOf(sized) < 0
                      ? 0
                      : clang_Type_getSizeOf(sized);
    outer->is_exposed = !is_pointer && (is_exposed(function, capture->cursor) ||
                                        /* by its constructor */ !clang_isPODType(type));
    if (is_flat)
        pass_row_lengths(function, nest, capture);
}

/* Whether it may hold a pointer that was computed from a restrict one. The kernel's parameters must
 * then not be restrict. */
static bool may_be_derived(const HostFunction *function, const Capture *capture)
{
    const CXType type = value_type_of(capture->cursor);
    if (capture->outer.passing == PASSED_NOT || capture->is_array ||
        (!is_pointer_like(type) && type.kind != CXType_Record) ||
        is_restrict_pointer(capture->cursor))
        return false;
    return capture->cursor.kind != CXCursor_ParmDecl ||
           !is_never_changed(function, capture->cursor);
}

void find_captures(const HostFunction *function, Nest *nest)
{
    Nodes mentions = {0};
    list_mentions(nest->body, &mentions);
    EACH(mention, mentions)
        add_if_qualified(function, nest, *mention);
    EACH(mention, mentions)
        note_mention(function, nest, *mention);
    bool keeps_restrict = true;
    EACH(capture, nest->captures) {
        complete_capture(function, nest, capture);
        keeps_restrict &= !may_be_derived(function, capture);
    }
    EACH(capture, nest->captures)
        capture->is_restrict = keeps_restrict && is_restrict_pointer(capture->cursor);
}

static Reason why_shared(HostFunction *function, const Nest *nest, CXCursor variable)
{
    const Unit *unit = function->files->unit;
    if (!is_automatic(variable))
        return (Reason){"it outlives this function's call", location_of(unit, variable)};
    if (has_cleanup(unit, tree_of(variable)))
        return (Reason){"its cleanup function reads it", location_of(unit, variable)};
    const Node *escape = escape_of(function, variable);
    if (escape)
        return (Reason){"its address is taken here", location_of(unit, escape->cursor)};
    const Node *read = find_later_read(function, nest, variable);
    return read ? (Reason){"it is read here, after the loop", location_of(unit, read->cursor)}
                : (Reason){0};
}

void check_private_captures(HostFunction *function, Nest *nest)
{
    EACH(capture, nest->captures)
        if (capture->outer.may_change && !capture->is_array && !capture->outer.shared.text)
            capture->outer.shared = why_shared(function, nest, capture->cursor);
    EACH(level, nest->levels) {
        const CXCursor counter = level->counted.counter;
        const Reason shared = is_within(function->files->unit, counter, nest->span)
                                  ? (Reason){0}
                                  : why_shared(function, nest, counter);
        if (!shared.text)
            continue;
        error_at(shared.where,
                 "'%s' is the counter of a loop under '#pragma kgen for', and has no final value, "
                 "but %s",
                 name_of(counter), shared.text);
        note_at(nest->loop->where, "declare a counter in the 'for' itself");
    }
}
