#include "clang/prepare/split.h"

#include "support/files.h"
#include "support/template.h"
#include "clang/includes.h"
#include "clang/prepare/names.h"

#include <inttypes.h>
#include <string.h>

/* C may repeat a definition without a value, and C++ may not. */
static bool is_repeated_definition(const Item *item, Map *defined)
{
    bool is_repeated = false;
    EACH(cursor, item->cursors) {
        if (cursor->kind != CXCursor_VarDecl || !is_definition(*cursor))
            continue;
        is_repeated |= map_get(defined, name_of(*cursor)) != NULL;
        map_put(defined, name_of(*cursor), defined);
    }
    return is_repeated;
}

bool has_host_code(const Items *items)
{
    Map defined = {0};
    EACH(item, items->all) {
        EACH(cursor, item->cursors)
            if (!item->is_on_device && is_definition(*cursor))
                return true;
        if (is_repeated_definition(item, &defined))
            return true;
    }
    return defines_taken_name(items);
}

/* The linker's name for a shared static variable. It is the same in both sources, and differs
 * between the objects of a program. */
static const char *alias_of(const Items *items, CXCursor variable)
{
    const Options *options = items->files->unit->options;
    const char *flags =
        format("%s %s", path_name(options->host_source), join(options->parse_flags, " "));
    return format(SHARED_STATIC_PREFIX "%016" PRIx64 "_%s",
                  hash_text(items->files->unit->source.text) ^ hash_text(flags), name_of(variable));
}

static bool is_static(CXCursor variable)
{
    return variable.kind == CXCursor_VarDecl &&
           clang_getCursorLinkage(variable) == CXLinkage_Internal;
}

/* Returns the token after the declarator. An array length that came from the initialiser is written
 * out. */
static size_t complete_declarator(UserFile *file, CXCursor variable)
{
    const Source *source = file->source;
    unsigned name = 0;
    clang_getFileLocation(clang_getCursorLocation(variable), NULL, NULL, NULL, &name);
    size_t at = token_from(source, name) + 1;
    const long long length = clang_getArraySize(type_of(clang_getCursorDefinition(variable)));
    if (equal(token_text(source, at), "[") && equal(token_text(source, at + 1), "]") && length >= 0)
        splice(&file->splices, (Span){source->tokens.items[at].end, source->tokens.items[at].end},
               format("%lld", length));
    while (is_one_of(token_text(source, at), "( [ )"))
        at = (equal(token_text(source, at), ")") ? at : closing_bracket(file, at)) + 1;
    return at;
}

static void declare_only(const Items *items, const Item *item)
{
    UserFile *file = item->file;
    const Source *source = file->source;
    splice(&file->splices, (Span){item->span.start, item->span.start}, "extern ");
    for (size_t n = token_from(source, item->span.start); n < token_from(source, item->span.end);
         n++)
        if (is_code(file, n) && is_one_of(token_text(source, n), "static extern"))
            splice(&file->splices,
                   (Span){source->tokens.items[n].start, source->tokens.items[n].end}, "");
    EACH(cursor, item->cursors) {
        if (cursor->kind != CXCursor_VarDecl)
            continue;
        const size_t end = source->tokens.items[complete_declarator(file, *cursor) - 1].end;
        if (is_static(*cursor))
            splice(&file->splices, (Span){end, end},
                   format(" __asm__(\"%s\")", alias_of(items, *cursor)));
        const CXCursor value = clang_Cursor_getVarDeclInitializer(*cursor);
        const Span span = is_null(value) ? (Span){0} : whole_span(file, value);
        if (span.end)
            splice(&file->splices,
                   (Span){source->tokens.items[token_from(source, span.start) - 1].start, span.end},
                   "");
    }
}

/* Headers for host code that a GPU's compiler lacks, or that need a library of their own in C++,
 * and how their names start. */
static const char *const host_headers[][2] = {{"omp.h", "omp_*"},
                                              {"openacc.h", "acc_*"},
                                              {"mpi.h", "MPI_*"},
                                              {"stdatomic.h", "atomic_* memory_order* ATOMIC_*"},
                                              {"threads.h", "thrd_* mtx_* cnd_* tss_* once_flag"},
                                              {"stdnoreturn.h", "noreturn"}};

static bool has_word(Strings words, const char *patterns)
{
    EACH(word, words)
        if (is_one_of(*word, patterns))
            return true;
    return false;
}

static bool is_host_directive(const Items *items, const Source *source, size_t directive,
                              Strings device_words)
{
    if (opens_directive(source, directive, "include") &&
        equal(token_text(source, directive + 2), "<")) {
        const char *name =
            format("%s.%s", token_text(source, directive + 3), token_text(source, directive + 5));
        for (size_t n = 0; n < COUNT_OF(host_headers); n++)
            if (equal(name, host_headers[n][0]))
                return !has_word(device_words, host_headers[n][1]);
    }
    if (!opens_directive(source, directive, "pragma") ||
        !is_one_of(token_text(source, directive + 2), "omp acc weak"))
        return false;
    /* A kernel that uses such a variable must be refused. */
    for (size_t n = directive; equal(token_text(source, directive + 3), "threadprivate") &&
                               n < directive_end(source, directive);
         n++) {
        const ItemList *declaring = map_get(&items->by_name, token_text(source, n));
        if (declaring && declaring->items[0]->is_on_device)
            return false;
    }
    return true;
}

static Strings words_on_device(const Items *items)
{
    Strings words = {0};
    EACH(item, items->all) {
        const Strings used = item->is_on_device ? names_used(items, item->file, item->span,
                                                             (Spans){0}, item->cursors)
                                                : (Strings){0};
        EACH(word, used)
            PUSH(words, *word);
    }
    return words;
}

void splice_device_side(const Items *items)
{
    EACH(item, items->all) {
        if (!item->is_on_device)
            splice(&item->file->splices, item->span, "");
        else if (shares_variable(item))
            declare_only(items, item);
    }
    const Strings words = words_on_device(items);
    EACH(file, items->files->all) {
        const Source *source = file->source;
        for (size_t n = 0; n < source->tokens.count; n++) {
            const Token *token = &source->tokens.items[n];
            if (token->opens_directive && !item_at(items, file, token->start) &&
                is_host_directive(items, source, n, words))
                splice(&file->splices, (Span){token->start, directive_end_offset(source, n)}, "");
        }
    }
}

/* The host's source may be in another folder than INPUT. */
static void redirect_includes(const Unit *unit, Splices *splices)
{
    Options options = *unit->options;
    options.source = options.host_source;
    Unit moved = *unit;
    moved.options = &options;
    Module module = {0};
    follow_includes(&moved, &module);
    EACH(edit, module.edits)
        splice(splices, (Span){edit->offset, edit->offset + edit->length},
               format("\"%s\"", edit->text));
}

static void add_linkage(json_t *data, const Items *items, const Item *item, Map *seen)
{
    EACH(cursor, item->cursors) {
        const char *name = name_of(*cursor);
        if (!is_definition(*cursor) || map_get(seen, name))
            continue;
        map_put(seen, name, seen);
        if (shares_variable(item) && is_static(*cursor)) {
            json_t *shared = add_item(data, "statics", new_data());
            set_text(shared, "variable", name);
            set_text(shared, "alias", alias_of(items, *cursor));
        } else if (!shares_variable(item) &&
                   clang_getCursorLinkage(*cursor) == CXLinkage_External &&
                   !is_taken_name(items->files->unit, *cursor)) {
            json_t *twin = add_item(data, "twins", new_data());
            set_text(twin, "twin", name);
            set_flag(twin, "is_inline", clang_Cursor_isFunctionInlined(*cursor));
        }
    }
}

const char *host_source(const Items *items, HostFunctions functions)
{
    const Unit *unit = items->files->unit;
    json_t *data = new_data();
    Splices splices = {0};
    Map seen = {0};
    EACH(item, items->all) {
        if (!item->is_on_host)
            splice(&splices, item->span, "");
        else if (body_left_to_device(items, item).end)
            splice(&splices, body_left_to_device(items, item), ";");
        else if (item->is_on_device)
            add_linkage(data, items, item, &seen);
    }
    EACH(function, functions) {
        splice_launches(function, &splices, false);
        EACH(nest, function->nests)
            set_text(add_item(data, "loops", new_data()), "name", nest->loop->name);
    }
    redirect_includes(unit, &splices);
    set_text(data, "text", spliced_source(&unit->source, splices).text);
    set_text(data, "input", c_escaped(unit->source.path));
    set_text(data, "input_name", c_escaped(path_name(unit->source.path)));
    set_text(data, "host_source", c_escaped(unit->options->host_source));
    set_text(data, "backend_macro", unit->options->backend->macro);
    return render("host_source", data);
}
