#include "clang/macros/serial_branches.h"

#include "pragma/clauses.h"
#include "clang/directives.h"
#include "clang/macros/hazards.h"
#include "clang/macros/platforms.h"

#include <stdlib.h>
#include <string.h>

/* Evidence that text is meant for many threads. WORK is any statement with an effect. On the serial
 * side, COOPERATION includes warp functions, and EXCHANGE includes shared memory. */
typedef enum { COOPERATION, EXCHANGE, THREAD_INDEX, WORK, EVIDENCE_COUNT } Evidence;

/* A token, if `file` is set. */
typedef struct {
    RawFile *file;
    size_t at;
    const char *what; /* the word that it comes down to */
} Finding;

typedef struct {
    const Reach *reach;
    Platform platform;
    bool is_serial;
    const char *own_macros; /* a serial branch that names one is meant for parallel calls too */
    Map of_names[EVIDENCE_COUNT];
} Side;

typedef struct {
    Side parallel, serial;
} Comparison;

static bool condition_names(const Branch *branch, const char *macros)
{
    for (size_t at = branch->directive; at < branch->text.start; at++)
        if (is_one_of(word_at(branch->text.file, at), macros))
            return true;
    return false;
}

/* clang/directives.h reads a lone directive right under a test of _OPENMP, in a macro too. */
static bool is_read_anyway(RawFile *file, size_t at)
{
    const Branch *branch = file->branches[at];
    const Token *tokens = file->source.tokens.items;
    if (!branch || !tokens[at].is_in_directive || !condition_names(branch, "_OPENMP"))
        return false;
    while (!tokens[at].opens_directive)
        at--;
    const TokenRange text = equal(word_at(file, at + 1), "define")
                                ? (TokenRange){file, at + 3, directive_end(&file->source, at)}
                                : branch->text;
    return holds_only_directives(&file->source, text.start, text.end);
}

static bool is_live(const Side *side, RawFile *file, size_t at)
{
    return is_token_live(file, at, side->platform) || (side->is_serial && is_read_anyway(file, at));
}

static bool is_openmp_atomic(const Reach *reach, const RawFile *file, size_t at)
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

static bool is_device_atomic(const char *word)
{
    return *word == '"' ? strstr(word, "atom.") || strstr(word, "\"red.")
                        : is_one_of(word, "atomicAdd* atomicAnd* atomicCAS* atomicDec* atomicExch* "
                                          "atomicInc* atomicMax* atomicMin* atomicOr* atomicSub* "
                                          "atomicXor* unsafeAtomic* kgen_atomic_* __nv_atomic* "
                                          "__hip_atomic_* atomic_ref fetch_add fetch_sub");
}

static bool cooperates(const Side *side, Evidence evidence, const RawFile *file, size_t at)
{
    const char *word = word_at(file, at);
    RawSources *sources = side->reach->sources;
    if (*word != '"' && !is_identifier(word))
        return false;
    if ((side->is_serial || side->platform == WITH_OPENMP) &&
        is_openmp_atomic(side->reach, file, at))
        return true;
    if (side->platform == WITH_OPENMP)
        return false;
    if (side->is_serial && is_one_of(word, "__atomic_* __sync_* __c11_atomic_* atomic atomic_* "
                                           "fetch_* compare_exchange* lock lock_guard scoped_lock "
                                           "unique_lock pthread_mutex_lock omp_set_lock \"lock*"))
        return true;
    /* One vendor's code needs these where the other's does not. */
    if (!side->is_serial && side->platform != AS_READ && sources->unit->options->backend->is_gpu &&
        is_one_of(word, "__syncwarp __builtin_amdgcn_wave_barrier"))
        return false;
    const bool is_called = *word == '"' || is_one_of(word_at(file, at + 1), "( <") ||
                           equal(word_at(file, at - 2), "define");
    const Effects effects = effects_at(sources, file, at);
    if (evidence == EXCHANGE)
        return (is_called && effects & EFFECT(WARP)) ||
               (side->is_serial && equal(word, "__shared__"));
    return is_called && (is_device_atomic(word) || effects & EFFECT(BARRIER) ||
                         (side->is_serial && effects & EFFECT(WARP)));
}

static bool is_thread_index(const Side *side, const RawFile *file, size_t at)
{
    const char *word = word_at(file, at);
    return side->platform != WITH_OPENMP &&
           (effects_at(side->reach->sources, file, at) & EFFECT(THREAD_ID) ||
            is_one_of(word, "hipThreadIdx_* hipBlockIdx_* thread_rank") ||
            (side->is_serial && equal(word, "omp_get_thread_num")));
}

/* Whether the text's first statement stores, apart from giving a variable its first value. */
static bool stores(TokenRange text, bool is_declaration)
{
    bool expects_initialiser = is_declaration;
    int depth = 0;
    for (size_t at = text.start; at < text.end && !is_one_of(word_at(text.file, at), "; { }");
         at++) {
        const char *word = word_at(text.file, at);
        const bool assigns = is_one_of(word, "= += -= /= %= &= |= ^= <<= >>=") || equal(word, "*=");
        if ((assigns && !expects_initialiser) ||
            (!depth && !is_declaration && is_one_of(word, "++ --")))
            return true;
        /* Outside an #if, these mostly write to a local variable. */
        if (is_one_of(word, "frexp* modf* remquo* memcpy memmove memset") &&
            equal(word_at(text.file, at + 1), "(") && branch_around(text.file, at))
            return true;
        depth += equal(word, "(") - equal(word, ")");
        expects_initialiser = equal(word, ",") ? is_declaration : expects_initialiser && !assigns;
    }
    return false;
}

/* Whether the text's first statement does more than declare, test, report or call a helper. */
static bool starts_work(const RawSources *sources, TokenRange text)
{
    const RawFile *file = text.file;
    const size_t at = text.start;
    const char *word = word_at(file, at);
    const char *next = word_at(file, at + 1);
    if (!is_identifier(word))
        return is_one_of(word, "++ -- ::") || equal(word, "*") ||
               (equal(word, "(") && !equal(next, "void"));
    const Name *name = find_name(sources, word);
    const bool is_helper = name && name->declarations.count && is_one_of(next, "( <");
    const bool is_declaration = is_identifier(next) || equal(next, "*") || equal(next, "&");
    if (is_one_of(word, "if else for while do switch return break continue template assert "
                        "static_assert printf abort __trap __syncthreads __launch_bounds__ "
                        "__attribute__ extern"))
        return false;
    return equal(word, "asm") || (!is_helper && !is_declaration) || stores(text, is_declaration);
}

/* The end of the call with which the text starts, if that only reports; else the text's start. */
static size_t end_of_report(TokenRange text)
{
    if (!is_one_of(word_at(text.file, text.start), "printf fprintf assert static_assert"))
        return text.start;
    int depth = 0;
    for (size_t at = text.start + 1; at < text.end; at++) {
        const char *word = word_at(text.file, at);
        if (is_one_of(word, "= += -= ++ --"))
            break;
        depth += equal(word, "(") - equal(word, ")");
        if (!depth)
            return at;
    }
    return text.start;
}

static Finding find_evidence(Side *side, Evidence evidence, TokenRange text);

/* The name's definitions in all branches. A macro's starts at its name, and a class's includes its
 * member functions. */
static TokenRanges definitions_of(const Name *name)
{
    TokenRanges texts = {0};
    EACH(change, name->changes)
        PUSH(texts, {change->body.file, change->body.start - 1, change->body.end});
    EACH(declaration, name->declarations) {
        const TokenRange text = declaration->text;
        if (declaration->kind == DECLARES_FUNCTION)
            PUSH(texts, text);
        else if (declaration->kind == DECLARES_CLASS &&
                 is_one_of(word_at(text.file, text.start), "struct class template"))
            PUSH(texts,
                 extent_from((TokenRange){text.file, text.start, text.file->source.tokens.count}));
    }
    EACH(skipped, name->skipped_declarations) {
        const TokenRange text = skipped->text;
        if (!equal(word_at(text.file, text.start - 2), "__global__"))
            PUSH(texts, extent_from((TokenRange){text.file, text.start + 1, text.end}));
    }
    return texts;
}

static const char *find_in_name(Side *side, Evidence evidence, const Name *name)
{
    Finding *found = map_get(&side->of_names[evidence], name->text);
    if (found)
        return found->what;
    map_put(&side->of_names[evidence], name->text, found = NEW(Finding));
    if (!side->is_serial && is_ambiguous(name))
        return NULL;
    const TokenRanges texts = definitions_of(name);
    EACH(text, texts)
        if (!found->file && is_live(side, text->file, text->start))
            *found = find_evidence(side, evidence, *text);
    return found->what;
}

static Finding find_evidence(Side *side, Evidence evidence, TokenRange text)
{
    const RawSources *sources = side->reach->sources;
    RawFile *file = text.file;
    const Token *tokens = file->source.tokens.items;
    const bool is_macro = equal(word_at(file, text.start - 1), "define");
    bool starts_statement = true;
    bool is_in_header = false; /* of an `if` or a loop */
    size_t report_end = 0;
    int depth = 0;
    for (size_t at = text.start + is_macro; at < text.end; at++) {
        const char *word = word_at(file, at);
        if (!is_macro && tokens[at].opens_directive &&
            (evidence == WORK || !equal(word_at(file, at + 1), "pragma"))) {
            at = directive_end(&file->source, at) - 1;
            continue;
        }
        if (!is_live(side, file, at))
            continue;
        const TokenRange rest = {file, at, text.end};
        if (at >= report_end)
            report_end = end_of_report(rest);
        /* A message is not assembly, and no result depends on the thread that it names. */
        else if (evidence == THREAD_INDEX || *word == '"')
            continue;
        const bool is_evidence =
            evidence == THREAD_INDEX ? is_thread_index(side, file, at)
            : evidence != WORK
                ? cooperates(side, evidence, file, at)
                : is_device_atomic(word) || (starts_statement && starts_work(sources, rest));
        const Name *name = is_evidence ? NULL : used_name(sources, file, at);
        const char *what = is_evidence ? word : name ? find_in_name(side, evidence, name) : NULL;
        if (what)
            return (Finding){file, at, what};
        depth += equal(word, "(") - equal(word, ")");
        is_in_header |= is_one_of(word, "if for while");
        starts_statement =
            depth <= 0 && (is_one_of(word, "; { } : else") || (is_in_header && equal(word, ")")));
        is_in_header &= !starts_statement;
    }
    return (Finding){0};
}

static bool has_stand_in(Comparison *sides, Evidence evidence, TokenRange text)
{
    return find_evidence(&sides->serial, COOPERATION, text).file ||
           (evidence != COOPERATION && find_evidence(&sides->serial, evidence, text).file);
}

static bool tests_architecture(const Branch *branch)
{
    enum { FIRST_WITH_SHUFFLES = 300 }; /* a lower number only tells the device from the host */
    const RawFile *file = branch->text.file;
    for (size_t at = branch->directive; at + 2 < branch->text.start; at++)
        if (equal(word_at(file, at), "__CUDA_ARCH__") &&
            is_one_of(word_at(file, at + 1), "< <= > >=") &&
            strtol(word_at(file, at + 2), NULL, 0) >= FIRST_WITH_SHUFFLES)
            return true;
    return false;
}

/* Whether `code`, in `branch`, is for a GPU that lacks a warp function, and not for a host thread.
 * An older GPU needs memory to pass a value between lanes. */
static bool is_gpu_fallback(const Branch *branch, TokenRange code)
{
    if (!branch || branch->group->branches.count != 2)
        return false;
    const Branch *first = branch->group->branches.items[0];
    const bool tests_vendor = condition_names(first, "__HIP_PLATFORM_* __AMDGCN__") &&
                              !condition_names(first, "__CUDA* __NVCC__");
    const bool tests_age = tests_architecture(first);
    for (size_t at = code.start; at < code.end; at++) {
        const char *word = word_at(code.file, at);
        const bool is_operand = is_identifier(word) && !is_one_of(word, "void do while return") &&
                                !equal(word_at(code.file, at - 2), "void");
        if ((tests_vendor && is_operand) || (tests_age && equal(word, "[")))
            return true;
    }
    return false;
}

/* What follows the name and the parameters in a result of definitions_of(). */
static TokenRange body_of(TokenRange text)
{
    const Token *tokens = text.file->source.tokens.items;
    const bool is_macro = equal(word_at(text.file, text.start - 1), "define");
    const bool is_bare = is_macro && text.file->source.text[tokens[text.start].end] != '(';
    while (!is_bare && text.start < text.end &&
           !equal(tokens[text.start].text, is_macro ? ")" : "{"))
        text.start++;
    text.start++;
    return text;
}

static bool is_deliberate(const Comparison *sides, const Branch *branch)
{
    return branch && is_branch_live(branch, sides->serial.platform) &&
           condition_names(branch, sides->serial.own_macros);
}

static bool is_only_on(const Side *side, const Side *other, const Branch *branch)
{
    return is_branch_live(branch, side->platform) && !is_branch_live(branch, other->platform);
}

static const Branch *branch_opened_at(const RawFile *file, size_t at)
{
    const Branch *branch = file->branches[at + 1];
    return branch && branch->directive == at ? branch : NULL;
}

/* Whether the code that runs in the branch's place has the same evidence. That is another branch of
 * its group, a group with the opposite condition, or the code that it would have jumped over. */
static bool is_replaced(Comparison *sides, Evidence evidence, const Branch *branch,
                        TokenRange function)
{
    const Group *group = branch->group;
    const TokenRange text = branch->text;
    if (has_stand_in(sides, evidence, text))
        return true;
    bool jumps = equal(word_at(text.file, text.end - 1), "else");
    for (size_t at = text.start; at < text.end; at++)
        jumps |= is_one_of(word_at(text.file, at), "return continue");
    for (size_t at = function.start; at < function.end; at++) {
        const Branch *other = branch_opened_at(function.file, at);
        if (other && is_only_on(&sides->serial, &sides->parallel, other) &&
            (other->group == group ||
             (group->branches.count == 1 && other->group->branches.count == 1)) &&
            (is_deliberate(sides, other) || has_stand_in(sides, evidence, other->text) ||
             (evidence == EXCHANGE && other->group == group &&
              is_gpu_fallback(other, other->text))))
            return true;
    }
    return jumps && has_stand_in(sides, evidence, (TokenRange){text.file, text.end, function.end});
}

static Finding lost_in_function(Comparison *sides, Evidence evidence, TokenRange function)
{
    for (size_t at = function.start; at < function.end; at++) {
        const Branch *branch = branch_opened_at(function.file, at);
        if (!branch || !is_only_on(&sides->parallel, &sides->serial, branch))
            continue;
        const Finding found = find_evidence(&sides->parallel, evidence, branch->text);
        if (found.file && !is_replaced(sides, evidence, branch, function))
            return found;
        at = branch->text.end - 1;
    }
    return (Finding){0};
}

static bool is_run(const Reach *reach, TokenRange text)
{
    EACH(function, reach->functions)
        if (function->file == text.file && function->start == text.start)
            return true;
    return false;
}

/* A macro or a helper that has another definition on each side. */
static Finding lost_in_name(Comparison *sides, Evidence evidence, const Name *name)
{
    Side *parallel = &sides->parallel;
    Side *serial = &sides->serial;
    const TokenRanges texts = definitions_of(name);
    bool is_used = name->changes.count;
    EACH(declaration, name->declarations)
        is_used = is_used || declaration->kind == DECLARES_CLASS ||
                  is_run(serial->reach, declaration->text);
    TokenRanges parallel_only = {0};
    Finding stub = {0};
    bool has_serial_form = false;
    EACH(text, texts) {
        const bool is_serial = is_token_live(text->file, text->start, serial->platform);
        const bool is_parallel = is_token_live(text->file, text->start, parallel->platform);
        if (is_serial && is_deliberate(sides, text->file->branches[text->start]))
            return (Finding){0};
        if (evidence == EXCHANGE && is_serial && !is_parallel &&
            is_gpu_fallback(text->file->branches[text->start], body_of(*text)))
            return (Finding){0};
        if (is_parallel && !is_serial)
            PUSH(parallel_only, *text);
        has_serial_form |= is_serial;
        if (is_serial && !is_parallel)
            stub = (Finding){text->file, text->start, name->text};
    }
    Finding found = {0};
    /* As in `#define __syncthreads()` for a compiler that lacks it. */
    if (parallel->platform != WITH_OPENMP &&
        (is_device_atomic(name->text) || is_one_of(name->text, "__syncthreads* __shfl*")))
        found = stub;
    EACH(text, parallel_only)
        if (!found.file && is_used && has_serial_form)
            found = find_evidence(parallel, evidence, *text);
    return found.file && is_used && !find_in_name(serial, COOPERATION, name) &&
                   !find_in_name(serial, evidence, name)
               ? found
               : (Finding){0};
}

/* The outermost branch around the token that only one side takes. */
static const Branch *deciding_branch(const Comparison *sides, Finding found)
{
    const Branch *deciding = NULL;
    for (const Branch *around = found.file->branches[found.at]; around;
         around = around->group->parent)
        if (is_branch_live(around, sides->serial.platform) !=
            is_branch_live(around, sides->parallel.platform))
            deciding = around;
    return deciding;
}

/* `what` is NULL if it is all the work. */
static Finding find_lost(Comparison *sides)
{
    const Reach *reach = sides->serial.reach;
    Finding found = {0};
    for (Evidence evidence = 0; evidence < WORK; evidence++) {
        EACH(function, reach->functions)
            found = found.file ? found : lost_in_function(sides, evidence, *function);
        EACH(name, reach->names)
            found = found.file || !(*name)->text ? found : lost_in_name(sides, evidence, *name);
    }
    if (found.file || sides->parallel.platform == WITH_OPENMP)
        return found;
    EACH(function, reach->functions) {
        for (size_t at = function->start; at < function->end; at++)
            if (is_deliberate(sides, branch_opened_at(function->file, at)))
                return (Finding){0};
        if (find_evidence(&sides->serial, WORK, *function).file)
            return (Finding){0};
    }
    EACH(function, reach->functions) {
        for (size_t at = function->start; !found.file && at < function->end; at++) {
            const Branch *branch = branch_opened_at(function->file, at);
            if (branch && is_only_on(&sides->parallel, &sides->serial, branch))
                found = find_evidence(&sides->parallel, WORK, branch->text);
        }
    }
    return (Finding){found.file, found.at, NULL};
}

static const char *describe(Finding found)
{
    return !found.what          ? "all its work"
           : *found.what == '"' ? "its inline assembly"
                                : format("its use of '%s'", found.what);
}

static void refuse(const Comparison *sides, Finding found, const Kernel *kernel)
{
    const Backend *backend = sides->serial.reach->sources->unit->options->backend;
    const Location where = locate_token(&found.file->source, found.at);
    if (sides->parallel.platform == WITH_OPENMP) {
        error_at(where, "the calls of '%s' would race, because only OpenMP gets this directive",
                 kernel->function);
        note_at(where, "write '#pragma omp atomic' before the update, or call kgen_atomic_add%s",
                backend->is_gpu ? "" : ", or give kgen and the compiler -fopenmp");
        return;
    }
    const Branch *branch = deciding_branch(sides, found);
    error_at(where,
             "'%s' would lose %s, because the %s backend does not take %s's branch of an #if",
             kernel->function, describe(found), backend->name,
             sides->parallel.platform == WITH_CUDA ? "CUDA" : "HIP");
    note_at(branch ? locate_token(&found.file->source, branch->directive) : where,
            "make the backend take that branch, as in '#if defined(%s) || defined(%s)', or give it "
            "one of its own with '#elif defined(%s)'",
            sides->parallel.platform == WITH_CUDA ? "__CUDA_ARCH__" : "__HIP_DEVICE_COMPILE__",
            backend->macro, backend->macro);
}

static void assume_no_emulator(const Comparison *sides, Finding found, Kernel *kernel)
{
    const Branch *branch = deciding_branch(sides, found);
    PUSH(kernel->assumptions,
         {.subject = "this #if",
          .where = locate_token(&found.file->source, branch ? branch->directive : found.at),
          .test = "defined(KGEN_EMULATE)",
          .obstacle = format("it would lose %s on the emulator", describe(found)),
          .fix = "Make the emulator take the device's branch, as in '#if defined(__CUDA_ARCH__) || "
                 "defined(KGEN_EMULATE)'"});
}

bool compiles_with_openmp(const Options *options)
{
    EACH(flag, options->compiler.flags)
        if (is_one_of(flag->name, "-fopenmp -fopenmp=*"))
            return !options->backend->is_gpu;
    return false;
}

void check_serial_branches(const Reach *reach, Kernel *kernel)
{
    static const char *const own_macros[BACKEND_COUNT] = {
        [BACKEND_CUDA] = "KGEN_CUDA __CUDA_ARCH__ __CUDACC__ __NVCC__",
        [BACKEND_HIP] = "KGEN_HIP __HIP* __AMDGCN__",
        [BACKEND_CPU] = "KGEN_CPU"};
    const Options *options = reach->sources->unit->options;
    const Backend *backend = options->backend;
    const bool is_compared[] = {[WITH_OPENMP] = !compiles_with_openmp(options),
                                [WITH_CUDA] = backend->id != BACKEND_CUDA,
                                [WITH_HIP] = backend->id != BACKEND_HIP,
                                [ON_EMULATOR] = backend->is_gpu};
    if (!reach->groups.count || !reach->sources->unit->target.is_first)
        return;
    for (Platform other = 0; other < COUNT_OF(is_compared); other++) {
        if (!is_compared[other] || !replay_directives(reach->sources, other))
            continue;
        const bool is_emulator = other == ON_EMULATOR;
        Comparison sides = {{.reach = reach, .platform = is_emulator ? AS_READ : other},
                            {.reach = reach,
                             .platform = is_emulator ? other : AS_READ,
                             .is_serial = true,
                             .own_macros = is_emulator            ? "KGEN_EMULATE"
                                           : other == WITH_OPENMP ? ""
                                                                  : own_macros[backend->id]}};
        const Finding found = find_lost(&sides);
        if (found.file && !is_emulator) {
            refuse(&sides, found, kernel);
            return;
        }
        if (found.file)
            assume_no_emulator(&sides, found, kernel);
    }
}
