#include "clang/macros/checks.h"

#include "pragma/clauses.h"
#include "support/files.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

/* kgen sets these as the vendor's compiler does, and parses for each architecture that matters. */
static const char architecture_macros[] =
    "__CUDA_ARCH__ __HIP_DEVICE_COMPILE__ __gfx* __GFX* __AMDGCN__ __AMDGCN_WAVEFRONT_SIZE*";
/* Only the device's pass knows these, and kgen does not. */
static const char device_macros[] =
    "__CUDA_ARCH_FEAT* __CUDA_ARCH_SPECIFIC__ __CUDA_ARCH_FAMILY* __CUDA_ARCH_HAS_FEATURE__ "
    "__CUDA_FTZ __CUDA_PREC_* CUDA_DOUBLE_MATH_FUNCTIONS CUB_PTX_* __HIP_ARCH_* __AMDGCN_* "
    "__amdgcn_* __builtin_amdgcn_* FP_FAST_FMA* __FP_FAST_FMA* __LDBL_* __SIZEOF_LONG_DOUBLE__";
static const char on_device[] = "(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__))";

static bool is_architecture_macro(const RawSources *sources, const char *word)
{
    const Backend *backend = sources->unit->options->backend;
    return backend->is_gpu &&
           (is_one_of(word, architecture_macros) || is_one_of(word, backend->host_macros));
}

static bool is_device_macro(const RawSources *sources, const char *word)
{
    return sources->unit->options->backend->is_gpu && is_one_of(word, device_macros) &&
           !is_architecture_macro(sources, word);
}

static MacroOrigin origin_of(const Name *name)
{
    return name ? name->origin : FROM_NOWHERE;
}

static bool is_kgens_own(const Name *name, const char *word)
{
    const MacroOrigin origin = origin_of(name);
    return is_one_of(
               word,
               "KGEN_CUDA KGEN_HIP KGEN_CPU KGEN_ON_* KGEN_PARSE KGEN_NO_CXX KGEN_NO_VERSION") ||
           (starts_with(word, "KGEN_") && (origin == FROM_COMPILER || origin == FROM_LIBRARY));
}

static const char *differently_defined(const Name *name, const char *word)
{
    return format("%sdefined(%s)", origin_of(name) == FROM_NOWHERE ? "" : "!", word);
}

/* The macro's value, if an #if can evaluate it; otherwise NULL. */
static const char *integer_value(const RawSources *sources, const Name *name, int depth)
{
    enum { DEEPEST = 4 };
    if (origin_of(name) == FROM_NOWHERE || depth > DEEPEST ||
        clang_Cursor_isMacroFunctionLike(name->outer_definition))
        return NULL;
    const Strings tokens = tokens_of(sources->unit, name->outer_definition);
    Strings value = {0};
    bool ends_operand = false;
    for (size_t n = 1; n < tokens.count; n++) {
        const char *token = tokens.items[n];
        const char *digits =
            starts_with(token, "0x") ? "0123456789abcdefABCDEFxuUlL" : "0123456789uUlL";
        const bool is_number = isdigit((unsigned char)*token) && !token[strspn(token, digits)];
        const bool is_operator = strlen(token) == 1 && strchr("()+-*/%", *token);
        if (!is_number && !is_operator)
            token = name->origin == FROM_FLAG
                        ? NULL
                        : integer_value(sources, find_name(sources, token), depth + 1);
        /* A flag may hold any text, so only a number with its sign counts there. */
        if (!token || (name->origin == FROM_FLAG &&
                       (is_number ? n + 1 < tokens.count : n > 1 || *token != '-')))
            return NULL;
        ends_operand = !is_operator || *token == ')';
        PUSH(value, token);
    }
    return !ends_operand      ? NULL
           : value.count == 1 ? value.items[0]
                              : format("(%s)", join(value, " "));
}

/* Sets `call` and `expansion`, unless the tokens cannot be a macro's argument. */
static void compare_tokens(const RawSources *sources, const Name *name, Assumption *assumption)
{
    const Strings tokens = tokens_of(sources->unit, name->outer_definition);
    const bool has_parameters = clang_Cursor_isMacroFunctionLike(name->outer_definition);
    size_t body = has_parameters ? 0 : 1;
    int depth = 0;
    for (size_t n = 1; n < tokens.count; n++) {
        const char *token = tokens.items[n];
        const bool is_open_quote =
            strchr("\"'", *token) && (!token[1] || token[strlen(token) - 1] != *token);
        depth += equal(token, "(") - equal(token, ")");
        body = body || depth ? body : n + 1;
        if (depth < 0 || is_open_quote || is_one_of(token, "# ## ... \\ _Pragma __COUNTER__"))
            return;
    }
    if (depth || !body || body > tokens.count)
        return;
    assumption->call = join((Strings){tokens.items, body}, "");
    assumption->expansion = join((Strings){tokens.items + body, tokens.count - body}, " ");
    /* Each has its own check, and might not take this macro's parameters as its arguments. */
    for (size_t n = 1; n < tokens.count; n++)
        if (origin_of(find_name(sources, tokens.items[n])) == FROM_FLAG &&
            !equal(tokens.items[n], name->text))
            strings_add_once(&assumption->unexpanded, tokens.items[n]);
}

static void check_macro(const RawSources *sources, const char *word, bool needs_value,
                        Location where, Assumptions *assumptions)
{
    const Name *name = find_name(sources, word);
    const MacroOrigin origin = origin_of(name);
    const bool is_changed = name && name->changes.count;
    Assumption assumption = {.subject = format("the macro %s", word),
                             .where = where,
                             .test = differently_defined(name, word),
                             .is_early = is_changed || origin == FROM_FLAG};
    const char *value = needs_value ? integer_value(sources, name, 0) : NULL;
    if (is_architecture_macro(sources, word)) {
        assumption.test = format("!defined(%s)", sources->unit->options->backend->compiler_macro);
    } else if (is_device_macro(sources, word)) {
        assumption.test = format("%s && %s", on_device, assumption.test);
        assumption.is_unchecked = true;
    } else if (is_one_of(word, "__has_* __is_*")) {
        assumption.test = "0";
        assumption.is_unchecked = true;
    } else if (origin == FROM_LIBRARY && is_changed) {
        return; /* A stand-in for a standard macro, which means the same. */
    } else if (value) {
        assumption.test = format("%s || (%s) != %s", assumption.test, word, value);
    } else if (needs_value && origin == FROM_FLAG) {
        compare_tokens(sources, name, &assumption);
    }
    PUSH(*assumptions, assumption);
}

void add_checks_of_word(const RawSources *sources, const char *word, Location where,
                        Assumptions *assumptions)
{
    const Name *name = find_name(sources, word);
    const MacroOrigin origin = origin_of(name);
    const bool is_version = origin == FROM_LIBRARY && strstr(word, "VERSION");
    if (is_one_of(word, "NV_PROVIDES_SM* NV_IS_EXACTLY_SM* NV_HAS_FEATURE_SM*"))
        PUSH(*assumptions, {.subject = word, .where = where, .test = "0", .is_unchecked = true});
    else if (equal(word, "assert") && origin == FROM_LIBRARY)
        check_macro(sources, "NDEBUG", false, where, assumptions);
    else if (equal(word, "char"))
        check_macro(sources, "__CHAR_UNSIGNED__", false, where, assumptions);
    else if (origin == FROM_FLAG || ((origin == FROM_COMPILER || is_version) &&
                                     !is_kgens_own(name, word) && integer_value(sources, name, 0)))
        check_macro(sources, word, true, where, assumptions);
}

typedef struct {
    const char *word;
    bool needs_value; /* not only whether it is defined */
    bool is_called;
    bool is_users; /* the user's files have set it before the condition */
} Operand;

/* A condition, with the user's macros in it expanded. */
typedef struct {
    RawSources *sources;
    const Group *group;
    LIST(Operand *) operands;
    Map by_word;
} Condition;

static const MacroChange *change_before(const Name *name, size_t time)
{
    const MacroChange *last = NULL;
    for (size_t n = 0; name && n < name->changes.count; n++)
        if (name->changes.items[n].time < time && !name->changes.items[n].is_skipped)
            last = &name->changes.items[n];
    return last;
}

static void add_operand(Condition *condition, const char *word, bool needs_value, bool is_called)
{
    if (!is_identifier(word) || is_one_of(word, "defined true false and or not"))
        return;
    Operand *operand = map_get(&condition->by_word, word);
    if (!operand) {
        map_put(&condition->by_word, word, operand = NEW(Operand));
        PUSH(condition->operands, operand);
    }
    const Name *name = find_name(condition->sources, word);
    const MacroChange *change = change_before(name, condition->group->time);
    const bool opens = needs_value && !operand->needs_value;
    *operand = (Operand){word, operand->needs_value || needs_value, operand->is_called || is_called,
                         change != NULL};
    if (!opens)
        return;
    Strings body = {0};
    if (change)
        body = texts_between(&change->body.file->source, change->body.start, change->body.end);
    else if (origin_of(name) == FROM_FLAG)
        body = tokens_of(condition->sources->unit, name->outer_definition);
    /* Another compiler's own definition calls only what that has. */
    const bool is_chosen = change && branch_around(change->body.file, change->body.end - 1);
    EACH(token, body)
        add_operand(condition, *token, true, !is_chosen && starts_with(*token, "__has_"));
}

static void add_operands(Condition *condition, const Branch *branch)
{
    RawFile *file = branch->text.file;
    const TokenRange text = operands_of(file, branch->directive);
    bool is_in_query = false; /* as in __has_include(<sys/time.h>), whose words are seldom macros */
    for (size_t at = text.start; at < text.end; at++) {
        const char *word = word_at(file, at);
        is_in_query = is_in_query
                          ? !equal(word, ")")
                          : equal(word, "(") && starts_with(word_at(file, at - 1), "__has_");
        if (is_in_query && !find_name(condition->sources, word) &&
            !is_device_macro(condition->sources, word))
            continue;
        const char *before = word_at(file, at - 1 - equal(word_at(file, at - 1), "("));
        const bool needs_value = !is_one_of(before, "defined ifdef ifndef elifdef elifndef");
        add_operand(condition, word, needs_value,
                    needs_value && at + 1 < text.end && equal(word_at(file, at + 1), "("));
    }
}

/* The condition as written. A __has_include of a header beside the file becomes 1, as it holds for
 * any compiler. */
static const char *text_of(TokenRange text)
{
    const Token *tokens = text.file->source.tokens.items;
    Text result = {0};
    for (size_t at = text.start; at < text.end; at++) {
        const char *quoted = word_at(text.file, at + 2);
        if (at > text.start && tokens[at].start > tokens[at - 1].end)
            text_put(&result, " ");
        const bool is_beside = equal(tokens[at].text, "__has_include") && *quoted == '"' &&
                               strlen(quoted) > 2 &&
                               access(format("%s%s", path_folder(text.file->source.path),
                                             slice(quoted + 1, strlen(quoted) - 2)),
                                      F_OK) == 0;
        text_put(&result, is_beside ? "1" : tokens[at].text);
        at += is_beside ? 3 : 0;
    }
    return text_string(&result);
}

static Assumption repeat_condition(const Condition *condition, const Branch *branch, Location where)
{
    RawFile *file = branch->text.file;
    const char *directive = word_at(file, branch->directive + 1);
    const char *written = text_of(operands_of(file, branch->directive));
    const bool is_negated = ends_with(directive, "ndef") != branch->is_taken;
    const char *first = word_at(file, branch->directive + 2);
    /* Where such a macro is not defined, the condition is no expression at all. */
    Strings absent = {0};
    EACH(operand, condition->operands)
        if ((*operand)->is_called)
            PUSH(absent, format("!defined(%s)", (*operand)->word));
    return (Assumption){.subject = format("'#%s %s'", directive, written),
                        .where = where,
                        .guard = absent.count ? join(absent, " || ") : NULL,
                        .test = ends_with(directive, "def")
                                    ? format("%sdefined(%s)", is_negated ? "!" : "", first)
                                    : format(is_negated ? "!(%s)" : "%s", written)};
}

static bool differs_by_side(const RawSources *sources, const char *word);

static bool has_side_dependent_word(const RawSources *sources, TokenRange text)
{
    for (size_t at = text.start; at < text.end; at++)
        if (differs_by_side(sources, word_at(text.file, at)))
            return true;
    return false;
}

/* Whether the token may be read for only one of the host and the device. */
static bool is_side_dependent_place(const RawSources *sources, RawFile *file, size_t at)
{
    for (Branch *around = branch_around(file, at); around; around = around->group->parent) {
        Group *group = around->group;
        if (!group->side_dependence) {
            group->side_dependence = SAME_ON_BOTH_SIDES;
            EACH(branch, group->branches)
                if (has_side_dependent_word(sources, operands_of(file, (*branch)->directive)))
                    group->side_dependence = DIFFERS_BY_SIDE;
        }
        if (group->side_dependence == DIFFERS_BY_SIDE)
            return true;
    }
    if (!file->side_dependence) {
        file->side_dependence = SAME_ON_BOTH_SIDES;
        EACH(site, file->sites)
            if (is_side_dependent_place(sources, site->file, site->start))
                file->side_dependence = DIFFERS_BY_SIDE;
    }
    return file->side_dependence == DIFFERS_BY_SIDE;
}

/* Whether the macro may differ between host and device, as __CUDA_ARCH__ does, and any that is
 * defined under a test of it. */
static bool differs_by_side(const RawSources *sources, const char *word)
{
    Name *name = find_name(sources, word);
    if (starts_with(word, "KGEN_ON_") || equal(word, "KGEN_PARSE") ||
        is_architecture_macro(sources, word) || is_device_macro(sources, word))
        return true;
    if (name && !name->side_dependence) {
        name->side_dependence = SAME_ON_BOTH_SIDES;
        EACH(change, name->changes)
            if (has_side_dependent_word(sources, change->body) ||
                is_side_dependent_place(sources, change->body.file, change->body.end - 1))
                name->side_dependence = DIFFERS_BY_SIDE;
    }
    return name && name->side_dependence == DIFFERS_BY_SIDE;
}

static bool is_set_under_condition(const Name *name)
{
    EACH(change, name->changes)
        if (branch_around(change->body.file, change->body.end - 1) ||
            change->body.file->sites.count)
            return true;
    return false;
}

/* kgen parses for other architectures only where the user's own files ask for them. */
static bool tells_architectures_apart(const RawSources *sources, const Operand *operand)
{
    return is_architecture_macro(sources, operand->word) &&
           (is_one_of(operand->word, "__gfx* __GFX*") ||
            (operand->needs_value &&
             is_one_of(operand->word, "__CUDA_ARCH__ __AMDGCN_WAVEFRONT_SIZE*")));
}

static void check_branch(RawSources *sources, const Branch *branch, bool varies, Checks *checks)
{
    const RawFile *file = branch->text.file;
    const Location where = locate_token(&file->source, branch->directive);
    Condition condition = {.sources = sources, .group = branch->group};
    add_operands(&condition, branch);
    bool holds_late = !varies;
    bool holds_early = !varies;
    bool is_indirect = false;
    LIST(const Operand *) outer = {0};
    EACH(entry, condition.operands) {
        const Operand *operand = *entry;
        const Name *name = find_name(sources, operand->word);
        const bool is_kgens = is_kgens_own(name, operand->word);
        const bool depends_on_side = is_kgens || differs_by_side(sources, operand->word);
        const bool changes_later =
            name && name->changes.count &&
            name->changes.items[name->changes.count - 1].time > branch->group->time;
        holds_late &= !depends_on_side && !changes_later;
        holds_early &= !depends_on_side && !operand->is_users && origin_of(name) != FROM_LIBRARY;
        is_indirect |= name && is_set_under_condition(name);
        PUSH(checks->tested, operand->word);
        if (file->is_library && tells_architectures_apart(sources, operand))
            PUSH(checks->assumptions, {.subject = format("the macro %s", operand->word),
                                       .where = where,
                                       .test = "0",
                                       .is_unchecked = true});
        if (!operand->is_users && !is_kgens &&
            (operand->needs_value || !equal(operand->word, "__cplusplus")))
            PUSH(outer, operand);
    }
    checks->is_indirect |= is_indirect && !holds_late;
    if (holds_late ? outer.count || is_indirect : holds_early && outer.count) {
        Assumption assumption = repeat_condition(&condition, branch, where);
        assumption.is_early = !holds_late;
        PUSH(checks->assumptions, assumption);
        return;
    }
    EACH(operand, outer)
        check_macro(sources, (*operand)->word, (*operand)->needs_value, where,
                    &checks->assumptions);
}

const Checks *checks_of_group(RawSources *sources, Group *group)
{
    if (group->checks)
        return group->checks;
    group->checks = NEW(Checks);
    bool varies = false; /* from one inclusion to the next */
    EACH(entry, group->branches) {
        const Branch *branch = *entry;
        varies |= branch->is_taken && branch->is_skipped;
        if (!equal(word_at(group->file, branch->directive + 1), "else"))
            check_branch(sources, branch, varies, group->checks);
        if (!branch->is_skipped)
            break;
    }
    return group->checks;
}
