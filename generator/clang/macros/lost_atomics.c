#include "clang/macros/lost_atomics.h"

#include "support/diagnostics.h"
#include "clang/directives.h"
#include "clang/macros/checks.h"

#include <string.h>

static bool is_left_to_openmp(const Reach *reach, const UserFile *file, size_t at)
{
    for (const Branch *around = branch_around(file, at); around; around = around->group->parent)
        if (around->is_skipped && around->group->visit == reach->visit &&
            strings_contain(checks_of_group(reach->outline, around->group)->tested, "_OPENMP"))
            return true;
    return false;
}

/* A macro that is only a directive, right under a test of _OPENMP, is read by clang/directives.h.
 */
static bool is_read_anyway(const MacroChange *change)
{
    const Excerpt body = change->body;
    const Branch *branch = body.file->branches[body.end - 1];
    if (!branch || !holds_only_directives(&body.file->source, body.start, body.end))
        return false;
    for (size_t at = branch->directive; at < branch->text.start; at++)
        if (equal(word_at(body.file, at), "_OPENMP"))
            return true;
    return false;
}

static bool starts_atomic(const Reach *reach, const UserFile *file, size_t at)
{
    const char *word = word_at(file, at);
    if (*word == '"')
        return starts_with(word, "\"omp atomic") || starts_with(word, "\"omp critical");
    if (equal(word, "omp") && is_one_of(word_at(file, at + 1), "atomic critical"))
        return true;
    /* As in `#define OMP(words) PRAGMA(omp words)`, where the kernel supplies the construct. */
    const bool takes_words = equal(word, "omp")
                                 ? equal(word_at(file, at - 1), "(")
                                 : equal(word, "_Pragma") && *word_at(file, at + 2) != '"';
    return takes_words && (map_get(&reach->words, "atomic") || map_get(&reach->words, "critical") ||
                           map_get(&reach->words, "\"omp atomic\""));
}

/* The branch that was read may have an atomic of its own, such as atomicAdd. */
static bool reads_an_atomic(const Reach *reach)
{
    EACH(text, reach->texts)
        for (size_t at = text->start; at < text->end; at++)
            if (!is_token_skipped(text->file, at) &&
                is_one_of(
                    word_at(text->file, at),
                    "atomicAdd* atomicAnd* atomicCAS* atomicExch* atomicM* atomicSub* atomicInc* "
                    "atomicOr* kgen_atomic_* __atomic_* __sync_* fetch_*"))
                return true;
    return false;
}

bool compiles_with_openmp(const Options *options)
{
    EACH(flag, options->compiler.flags)
        if (is_one_of(flag->name, "-fopenmp -fopenmp=*"))
            return !options->backend->is_gpu;
    return false;
}

void refuse_lost_atomics(const Reach *reach, const Kernel *kernel)
{
    const Options *options = reach->outline->unit->options;
    if (!reach->groups.count || compiles_with_openmp(options))
        return;
    Excerpts texts = {0};
    EACH(text, reach->texts)
        PUSH(texts, *text);
    EACH(name, reach->names) {
        EACH(change, (*name)->changes)
            if (!is_read_anyway(change))
                PUSH(texts, change->body);
        EACH(skipped, (*name)->skipped_declarations)
            PUSH(texts, skipped_extent(skipped));
    }
    EACH(text, texts) {
        const UserFile *file = text->file;
        for (size_t at = text->start; at < text->end; at++) {
            if (!is_token_skipped(file, at) || !starts_atomic(reach, file, at) ||
                !is_left_to_openmp(reach, file, at))
                continue;
            if (reads_an_atomic(reach))
                return;
            const Location where = locate(&file->source, file->source.tokens.items[at].start);
            error_at(where, "the calls of '%s' would race, because only OpenMP gets this directive",
                     kernel->function);
            note_at(where,
                    "write '#pragma omp atomic' before the update, or call kgen_atomic_add%s",
                    options->backend->is_gpu ? "" : ", or give kgen and the compiler -fopenmp");
            return;
        }
    }
}
