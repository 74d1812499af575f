#include "clang/lower/conditions.h"

#include "clang/primitives.h"

#include <ctype.h>
#include <string.h>

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Up to the end of the line or a comment. */
static void add_words(Strings *words, const char *at)
{
    while (*at && *at != '\n' && !starts_with(at, "//") && !starts_with(at, "/*")) {
        size_t length = 0;
        while (is_word_byte(at[length]))
            length++;
        if (length)
            PUSH(*words, slice(at, length));
        at += length ? length : *at == '\\' ? 1 + strspn(at + 1, "\r\n") : 1;
    }
}

static Strings words_of_conditions(const char *code)
{
    Strings words = {0};
    for (const char *at = code; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (starts_with(at, "if") || starts_with(at, "elif"))
            add_words(&words, at + strspn(at, "defiln"));
    }
    return words;
}

static bool is_certain(const Unit *unit, const char *word)
{
    static const char modelled[] =
        "defined true false KGEN_* __cplusplus __CUDA_ARCH__ __CUDACC__ __NVCC__ __HIP__ __HIPCC__ "
        "__HIP_DEVICE_COMPILE__ __gfx* __GFX* __AMDGCN*";
    const Strings flags = unit->options->parse_flags;
    return !is_identifier(word) || is_one_of(word, modelled) ||
           map_get(&unit->parsed.macros, word) || strings_contain(flags, format("-U%s", word)) ||
           strings_contain(flags, word);
}

void add_unsure_conditions(Lowering *lowering)
{
    const Unit *unit = lowering->table->unit;
    const CXCursor cursor = lowering->definition->cursor;
    const char *text =
        lowering->definition->function->is_library ? NULL : text_of_file(unit, cursor);
    if (!text)
        return;
    const Span span = span_of(unit, cursor);
    const char *code = slice(text + span.start, span.end > span.start ? span.end - span.start : 0);
    const Strings words = with_macros(unit, words_of_conditions(code));
    /* libcu++'s macros answer for the one architecture that the toolkit is parsed for. */
    const bool asks_target = strstr(code, "NV_PROVIDES_SM") || strstr(code, "NV_IS_EXACTLY_SM");
    const char *unsure = asks_target ? "the target" : NULL;
    EACH(word, words)
        unsure = unsure || is_certain(unit, *word) ? unsure : *word;
    if (!unsure)
        return;
    Effects effects = EFFECT(ORDERED) | EFFECT(MEMORY);
    const Strings tokens = with_macros(unit, tokens_of(unit, cursor));
    EACH(token, tokens)
        if (effects_of_primitive(*token) & (EFFECT(BARRIER) | EFFECT(WARP)))
            effects |= EFFECT(UNSEEN);
    add_effects(lowering, effects,
                format("an #if on %s, which the compiler may read otherwise", unsure), cursor);
}
