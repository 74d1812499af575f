#include "clang/split_definition.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Unit *unit;
    Strings by_reference;                  /* names of those that the body takes by reference */
    Strings parameters;                    /* of the body */
    Strings template_arguments, arguments; /* that the __global__ function passes on */
    LIST(Edit) edits;
    const char *obstacle;
} Split;

/* The hash leaves out default arguments, which may differ between architectures. */
const char *body_name(CXCursor written)
{
    const char *head = template_head(written, false);
    const char *constraint = strstr(printed_without_body(written), " requires ");
    const char *signature = format("%s%s%s%s", head ? head : "", template_arguments(written),
                                   type_text(clang_getCanonicalType(clang_getCursorType(written))),
                                   constraint ? constraint : "");
    return format("kgen_body_%s_%08" PRIx32, name_of(written), (uint32_t)hash_text(signature));
}

/* Whether one of these tokens starts at the offset, outside every macro call. */
static bool is_plain_token(const Unit *unit, size_t offset, const char *words)
{
    const size_t at = token_from(&unit->source, offset);
    return is_one_of(token_text(&unit->source, at), words) &&
           unit->source.tokens.items[at].start == offset && !macro_call_at(unit, offset);
}

/* Whether the code reads its function's name. A library's macro, such as assert, only prints it. */
static bool reads_own_name(const Unit *unit, const Node *node)
{
    const Node *last = last_child(node);
    if (node->kind == CXCursor_UnexposedExpr && (!last || last->kind == CXCursor_StringLiteral)) {
        const WrittenToken token = token_at(unit, clang_getCursorLocation(node->cursor));
        return is_one_of(token.text, "__func__ __FUNCTION__ __PRETTY_FUNCTION__ __builtin_FUNC*") &&
               !is_in_library(token.start);
    }
    EACH(child, node->children)
        if (reads_own_name(unit, *child))
            return true;
    return false;
}

static bool has_conditions(const Source *source, size_t from, size_t to)
{
    for (size_t at = token_from(source, from); at < token_from(source, to); at++)
        if (source->tokens.items[at].opens_directive && !opens_directive(source, at, "pragma"))
            return true;
    return false;
}

static const char *without_default(CXCursor parameter)
{
    const char *text = printed(parameter);
    const char *fallback = strstr(text, " = ");
    return fallback ? slice(text, (size_t)(fallback - text)) : text;
}

/* A parameter with no name gets one, at the place that libclang gives for it. */
static const char *passed_on(Split *split, CXCursor parameter, bool is_pack)
{
    const char *name = name_of(parameter);
    if (!*name) {
        const size_t offset = offset_at(split->unit, clang_getCursorLocation(parameter));
        name = format("kgen_unnamed%zu", split->template_arguments.count + split->arguments.count);
        PUSH(split->edits, {EDIT_INSERT, offset, .text = format(" %s", name)});
        if (!is_plain_token(split->unit, offset, ", ) > = ["))
            split->obstacle = "one of its parameters has no name";
    }
    return format("%s%s", name, is_pack ? "..." : "");
}

static void add_template_parameter(Split *split, CXCursor parameter)
{
    const char *name = name_of(parameter);
    if (strchr(name, ':'))
        split->obstacle = "it has an 'auto' parameter";
    const bool is_pack = ends_with(without_default(parameter), format("...%s", name));
    const char *argument = passed_on(split, parameter, is_pack);
    PUSH(split->template_arguments, argument);
}

static bool has_attributes(CXCursor cursor)
{
    const Cursors children = children_of(cursor);
    EACH(child, children)
        if (clang_isAttribute(child->kind))
            return true;
    return false;
}

static void add_parameter(Split *split, CXCursor parameter)
{
    const char *name = name_of(parameter);
    const char *text = without_default(parameter);
    const bool is_pack = ends_with(type_text(clang_getCursorType(parameter)), "...");
    if (*name && strings_contain(split->by_reference, name) && !is_pack &&
        ends_with(text, format(" %s", name)))
        text = format("%s&%s", slice(text, strlen(text) - strlen(name)), name);
    PUSH(split->parameters,
         format("%s%s", has_attributes(parameter) ? "[[maybe_unused]] " : "", text));
    const char *argument = passed_on(split, parameter, is_pack);
    PUSH(split->arguments, argument);
}

/* `extern "C"` without braces is a part of the declaration. */
static bool has_own_linkage(const Unit *unit, CXCursor written)
{
    const CXCursor parent = clang_getCursorLexicalParent(written);
    return (parent.kind == CXCursor_LinkageSpec || parent.kind == CXCursor_UnexposedDecl) &&
           span_of(unit, parent).end == span_of(unit, written).end;
}

static size_t start_of(const Unit *unit, CXCursor written)
{
    const Source *source = &unit->source;
    const CXCursor whole =
        has_own_linkage(unit, written) ? clang_getCursorLexicalParent(written) : written;
    const size_t start = span_of(unit, whole).start;
    /* The extent leaves out a leading [[attribute]], and what the prelude defines as nothing. */
    const size_t statement = statement_start(source, start);
    return is_one_of(token_text(source, token_from(source, statement)), "[ __noinline__")
               ? statement
               : start;
}

static const char *find_obstacle(const Unit *unit, CXCursor written, const Node *body)
{
    if (!body && is_in_input(unit, written) && clang_isInvalidDeclaration(written))
        return "libclang cannot read its body";
    if (!body || !clang_isStatement(body->kind) || !is_in_input(unit, written))
        return "it is defined in another file";
    const Source *source = &unit->source;
    const size_t name_at = offset_at(unit, clang_getCursorLocation(written));
    const Span span = span_of(unit, body->cursor);
    if (!is_plain_token(unit, name_at, name_of(written)) ||
        !is_plain_token(unit, span.start, "{") ||
        (has_own_linkage(unit, written) && !is_plain_token(unit, span.end - 1, "}")))
        return "a macro writes a part of its definition";
    if (equal(token_text(source, token_from(source, name_at) - 1), "::"))
        return "it is defined outside its namespace";
    if (has_conditions(source, start_of(unit, written), span.start))
        return "there is a preprocessor directive inside its declaration";
    return reads_own_name(unit, body) ? "it reads its own name, as with __func__" : NULL;
}

static const char *head_of_body(CXCursor written, const Split *split)
{
    const char *head = template_head(written, false);
    return format("%s%sstatic __device__ __forceinline__ void %s(%s)", head ? head : "",
                  head ? " " : "", body_name(written), join(split->parameters, ", "));
}

const char *split_definition(const Unit *unit, CXCursor written, Strings by_reference,
                             Module *module)
{
    const Node *tree = tree_of(written);
    const Node *body = NULL;
    EACH(child, tree->children)
        body = clang_isStatement((*child)->kind) ? *child : body;
    Split split = {
        .unit = unit, .by_reference = by_reference, .obstacle = find_obstacle(unit, written, body)};
    if (split.obstacle)
        return split.obstacle;
    EACH(child, tree->children) {
        if ((*child)->kind == CXCursor_ParmDecl)
            add_parameter(&split, (*child)->cursor);
        else if (is_template_parameter((*child)->cursor))
            add_template_parameter(&split, (*child)->cursor);
    }
    if (split.obstacle)
        return split.obstacle;

    const Span span = span_of(unit, body->cursor);
    const char *head = head_of_body(written, &split);
    const bool has_c_block = has_own_linkage(unit, written) && has_c_linkage(written);
    const char *callee =
        written.kind == CXCursor_FunctionTemplate
            ? format("%s<%s>", body_name(written), join(split.template_arguments, ", "))
            : body_name(written);
    EACH(edit, split.edits)
        PUSH(module->edits, *edit);
    PUSH(module->edits, {.kind = EDIT_DECLARE_BODY,
                         .offset = start_of(unit, written),
                         .text = head,
                         .has_c_linkage = has_c_block});
    PUSH(module->edits,
         {.kind = EDIT_MAY_BE_UNUSED, .offset = offset_at(unit, clang_getCursorLocation(written))});
    PUSH(module->edits, {.kind = EDIT_BEGIN_BODY,
                         .offset = span.start,
                         .text = head,
                         .call = format("%s(%s)", callee, join(split.arguments, ", ")),
                         .has_c_linkage = has_c_block});
    if (has_c_block)
        PUSH(module->edits, {EDIT_INSERT, span.end, .text = " }"});
    return NULL;
}
