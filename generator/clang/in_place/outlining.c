#include "clang/in_place/outlining.h"

#include "support/template.h"
#include "clang/in_place/uses.h"
#include "clang/prepare/arrays.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/names.h"

#include <string.h>

static const char *on_one_line(const char *template, const json_t *data)
{
    char *text = format("%s", render(template, data));
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';
    return text;
}

/* What the body only reads is const, so a store in a branch that kgen has not read fails. */
static const char *parameter_text(const Capture *capture)
{
    const OuterVariable *outer = &capture->outer;
    const CXType type = value_type_of(capture->cursor);
    const char *constant = outer->may_change ? "" : "const ";
    if (outer->passing == PASSED_POINTER)
        return (capture->lengths.count ? element_pointer_declared_as : pointer_declared_as)(
            type, format("%s%s%s", constant, capture->is_restrict ? "__restrict__ " : "",
                         capture->parameter));
    if (outer->passing == PASSED_RESULT)
        return declared_as(type, format("&%s", capture->parameter));
    return format("%s%s", clang_isConstQualifiedType(type) ? "" : constant,
                  declared_as(type, capture->parameter));
}

/* What declares the name again, in a block of its own; or NULL. */
static const char *block_text(const Capture *capture)
{
    const char *name = capture->parameter;
    const CXType type = value_type_of(capture->cursor);
    if (capture->lengths.count)
        return block_with_rows(name, rows_of(type), capture->lengths);
    if (capture->outer.passing == PASSED_NOT)
        return format("{ __attribute__((__unused__)) %s; ",
                      is_pointer_like(type) && !capture->is_array ? pointer_declared_as(type, name)
                                                                  : declared_as(type, name));
    if (capture->is_used_whole && type.kind == CXType_ConstantArray)
        return format("auto kgen_whole_%s = (%s)%s; { __attribute__((__unused__)) auto &%s = "
                      "*kgen_whole_%s; ",
                      name, declared_as(type, "*"), name, name, name);
    return NULL;
}

static size_t count_blocks(const Nest *nest)
{
    size_t count = nest->repeated.count;
    EACH(capture, nest->captures)
        count += block_text(capture) != NULL;
    return count;
}

static const char *head_of(const Nest *nest)
{
    Strings parameters = {0};
    Strings locals = {0};
    EACH(level, nest->levels) {
        const CXType type = type_of(level->counted.counter);
        const char *counter =
            format("const %s", declared_as(type, name_of(level->counted.counter)));
        const bool is_narrow = clang_Type_getSizeOf(type) < INT_TYPE.size;
        PUSH(parameters, !level->own_index ? counter
                         : is_narrow       ? format("const int %s", level->own_index)
                                     : format("const %s", declared_as(type, level->own_index)));
        if (level->own_index)
            PUSH(locals,
                 format("__attribute__((__unused__)) %s = %s; ", counter, level->counter_value));
    }
    EACH(derived, nest->derived)
        PUSH(parameters, format("const %s%s", derived->type, derived->name));
    EACH(capture, nest->captures) {
        if (capture->outer.passing != PASSED_NOT)
            PUSH(parameters, parameter_text(capture));
        if (block_text(capture))
            PUSH(locals, block_text(capture));
    }
    json_t *data = new_data();
    set_text(data, "name", nest->loop->name);
    set_strings(data, "parameters", parameters);
    set_strings(data, "locals", locals);
    return on_one_line("loop_head", data);
}

/* The kernel has a pointer to single elements, so `c[i][j]` becomes `c[(i) * LENGTH + (j)]`. */
static const char *flat_subscript(const Nest *nest, const char *name, const char *subscript)
{
    const Strings parts = bracketed(format("[%s]", subscript));
    const char *flat = parts.items[0];
    EACH(capture, nest->captures)
        for (size_t n = 1; equal(capture->outer.name, name) && n < parts.count; n++)
            flat = format("(%s) * %s + (%s)", flat, capture->lengths.items[n - 1], parts.items[n]);
    return flat;
}

static const char *reduction_text(const Nest *nest, const Clause *clause)
{
    Strings head = {0};
    Strings results = {0};
    EACH(word, clause->head)
        PUSH(head, word->text);
    for (size_t n = 0; n < clause->arguments.count; n++) {
        const char *name = clause->arguments.items[n].text;
        const Brackets brackets = clause->brackets.items[n];
        PUSH(results, brackets.length ? format("%s[0 : %s]", name, brackets.length)
                      : brackets.subscript
                          ? format("%s[%s]", name, flat_subscript(nest, name, brackets.subscript))
                          : name);
    }
    return format("reduce(%s : %s)", join(head, ", "), join(results, ", "));
}

/* The clauses that a kernel has too. */
static const char *shared_clauses(const Nest *nest)
{
    const Phrases tokens = nest->site->tokens;
    Strings kept = {0};
    bool is_dropped = false;
    int depth = 0;
    for (size_t n = 2; n < tokens.count; n++) {
        const char *text = tokens.items[n].text;
        if (!depth && !equal(text, "("))
            is_dropped = is_one_of(text, "name collapse stream status reduce ,");
        depth += equal(text, "(") - equal(text, ")");
        if (!is_dropped)
            PUSH(kept, text);
    }
    EACH(clause, nest->site->pragma.clauses)
        if (clause->id == CLAUSE_REDUCE)
            PUSH(kept, reduction_text(nest, clause));
    return join(kept, " ");
}

static const char *pragma_text(const UserFiles *files, const Nest *nest)
{
    Strings indices = {0};
    EACH(level, nest->levels)
        PUSH(indices, level->own_index ? level->own_index : name_of(level->counted.counter));
    return format("#pragma kgen kernel name(%s) index(%s) %s", nest->loop->name,
                  renamed_text(files, join(indices, ", ")),
                  renamed_text(files, shared_clauses(nest)));
}

/* The namespaces in which a definition such as `void physics::step() { ... }` looks up names. */
static Strings namespaces_to_open(CXCursor function)
{
    CXCursor outermost = function;
    while (is_class(clang_getCursorLexicalParent(outermost)))
        outermost = clang_getCursorLexicalParent(outermost);
    const CXCursor around = clang_getCursorLexicalParent(outermost);
    Strings inside_out = {0};
    for (CXCursor scope = clang_getCursorSemanticParent(function);
         !is_null(scope) && scope.kind != CXCursor_TranslationUnit &&
         !is_same_entity(scope, around);
         scope = clang_getCursorSemanticParent(scope))
        if (scope.kind == CXCursor_Namespace)
            PUSH(inside_out, name_of(scope));
    Strings names = {0};
    for (size_t n = inside_out.count; n--;)
        PUSH(names, inside_out.items[n]);
    return names;
}

static void add_kernel(Draft *draft, const HostFunction *function, const Nest *nest)
{
    const UserFile *input = function->files->all.items;
    const unsigned line = nest->loop->where.line;
    const Strings namespaces = namespaces_to_open(function->tree->cursor);
    Text opening = {0};
    EACH(name, namespaces)
        text_put(&opening, format("namespace %s { ", *name));
    draft_line(draft, line, text_string(&opening));
    draft_line(draft, line, pragma_text(function->files, nest));
    draft_line(draft, line, renamed_text(function->files, head_of(nest)));
    EACH(statement, nest->repeated) {
        const Span span = span_of(function->files->unit, (*statement)->cursor);
        draft_line(draft, line, "{");
        draft_seek(draft, input->source, span.start);
        draft_copy(draft, input->source, span, input->splices);
    }
    /* A loop that runs once gives `continue` somewhere to go. */
    draft_line(draft, line, nest->has_continue ? "do {" : "{");
    draft_seek(draft, input->source, nest->body_span.start);
    draft_copy(draft, input->source, nest->body_span, input->splices);
    Text closing = {0};
    text_put(&closing, nest->has_continue ? "} while (0); }" : "} }");
    for (size_t n = count_blocks(nest) + namespaces.count; n--;)
        text_put(&closing, " }");
    draft_line(draft, locate(input->source, nest->body_span.end).line, text_string(&closing));
}

/* Copies only the directives of the span, apart from pragmas. */
static void add_directives(Draft *draft, const Source *source, Span span)
{
    const size_t end = token_from(source, span.end);
    for (size_t n = token_from(source, span.start); n < end; n++) {
        if (!source->tokens.items[n].opens_directive || opens_directive(source, n, "pragma"))
            continue;
        const Span directive = {source->tokens.items[n].start, directive_end_offset(source, n)};
        draft_seek(draft, source, directive.start);
        draft_blank(draft, source, directive);
    }
}

static Strings changed_macros(const Source *source, Span span)
{
    Strings names = {0};
    const size_t end = token_from(source, span.end);
    for (size_t n = token_from(source, span.start); n < end; n++)
        if (opens_directive(source, n, "define") || opens_directive(source, n, "undef"))
            strings_add_once(&names, token_text(source, n + 2));
    return names;
}

const Draft *kernels_of(const HostFunction *function)
{
    const Source *source = &function->files->unit->source;
    const Strings macros = changed_macros(source, function->span);
    const unsigned line = locate(source, function->span.start).line;
    Draft *draft = NEW(Draft);
    EACH(name, macros)
        draft_line(draft, line, format("#pragma push_macro(\"%s\")", *name));
    size_t done = function->span.start;
    EACH(nest, function->nests) {
        add_directives(draft, source, (Span){done, nest->body_span.start});
        add_kernel(draft, function, nest);
        done = nest->body_span.end;
    }
    add_directives(draft, source, (Span){done, function->span.end});
    EACH(name, macros)
        draft_line(draft, line, format("#pragma pop_macro(\"%s\")", *name));
    return draft;
}

static const char *code_of(const UserFile *input, TextRange range)
{
    return code_on_one_line(input, (Span){range.start, range.end});
}

static json_t *level_data(const UserFile *input, const Level *level)
{
    const CountedLoop *counted = &level->counted;
    json_t *data = new_data();
    set_text(data, "start", code_of(input, counted->form.start));
    set_text(data, "counter", name_of(counted->counter));
    set_text(data, "comparison", counted->form.comparison);
    set_text(data, "limit", code_of(input, counted->form.limit));
    set_text(data, "compared_type", declared_as(type_of(counted->limit->cursor), ""));
    set_text(data, "step", counted->amount ? code_of(input, counted->form.amount) : "1");
    return data;
}

static void add_capture_data(json_t *data, const Capture *capture)
{
    const OuterVariable *outer = &capture->outer;
    const bool is_pointer = outer->passing == PASSED_POINTER;
    json_t *item = add_item(data, outer->passing == PASSED_NOT ? "unused" : "passed", new_data());
    set_text(item, "variable", outer->name);
    set_flag(item, "is_pointer", is_pointer);
    set_flag(item, "is_register",
             !is_pointer && clang_Cursor_getStorageClass(capture->cursor) == CX_SC_Register);
    set_number(item, "size", outer->size);
    Text stars = {0};
    for (size_t n = 0; is_pointer && n <= capture->lengths.count; n++)
        text_put(&stars, "*");
    set_text(item, "stars", text_string(&stars));
}

static const char *argument_of(const Nest *nest, ClauseId id)
{
    const Clause *clause = find_clause(&nest->site->pragma, id);
    return clause ? clause->arguments.items[0].text : NULL;
}

const char *launch_of(const HostFunction *function, const Nest *nest, bool is_in_cxx)
{
    json_t *data = new_data();
    set_text(data, "name", nest->loop->name);
    set_text(data, "stream", argument_of(nest, CLAUSE_STREAM));
    set_text(data, "status", argument_of(nest, CLAUSE_STATUS));
    set_number(data, "depth", (long long)nest->levels.count);
    EACH(level, nest->levels)
        set_number(add_item(data, "levels", level_data(function->files->all.items, level)),
                   "number", level - nest->levels.items);
    EACH(watched, nest->loop->watched)
        set_text(add_item(data, "watched", new_data()), "object", watched->text);
    EACH(derived, nest->derived) {
        json_t *item = add_item(data, "derived", new_data());
        set_text(item, "variable", derived->name);
        set_text(item, "type", derived->type);
        set_text(item, "value",
                 is_in_cxx && derived->value_in_cxx ? derived->value_in_cxx : derived->value);
    }
    EACH(capture, nest->captures)
        add_capture_data(data, capture);
    EACH(statement, nest->repeated)
        EACH(child, (*statement)->children)
            if ((*child)->kind == CXCursor_VarDecl || (*child)->kind == CXCursor_TypedefDecl ||
                (*child)->kind == CXCursor_TypeAliasDecl)
                set_text(add_item(data, "unused", new_data()), "variable",
                         name_of((*child)->cursor));
    const char *text = on_one_line("loop_launch", data);
    return is_in_cxx ? renamed_text(function->files, text) : text;
}
