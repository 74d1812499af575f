#include "clang/lower/assembly.h"

#include "clang/primitives.h"

#include <string.h>

/* Adds a string literal's characters, with a space for each escape. Returns its end. */
static const char *add_literal(Text *instructions, const char *literal)
{
    for (literal++; *literal && *literal != '"'; literal++) {
        const bool is_escape = *literal == '\\' && literal[1];
        text_add(instructions, is_escape ? " " : literal, 1);
        literal += is_escape;
    }
    return literal;
}

static Effects judge_instructions(const Lowering *lowering, const char *instructions)
{
    Function *function = lowering->definition->function;
    function->is_device_only |=
        !function->is_marked_host && instructions[strspn(instructions, "; ")];
    return *instructions ? effects_of_assembly(instructions) : EFFECT(UNSEEN);
}

/* Strings that macros build are whole only in the printed function. */
Effects effects_of_own_assembly(Lowering *lowering)
{
    if (lowering->assembly)
        return lowering->assembly;
    Text instructions = {0};
    const char *text = printed_function(lowering);
    while ((text = strstr(text, "asm ")) && (text = strchr(text, '"'))) {
        text = add_literal(&instructions, text);
        text_put(&instructions, ";");
    }
    lowering->assembly = judge_instructions(lowering, text_string(&instructions));
    return lowering->assembly;
}

/* nvcc takes `%laneid` where clang wants `%%laneid`, and clang then drops the statement. Its
 * tokens remain, and tell all unless a macro is among them. */
void add_rejected_assembly(Lowering *lowering, const CompilerError *error)
{
    const Unit *unit = lowering->table->unit;
    const Strings tokens = tokens_of(unit, lowering->definition->cursor);
    Text instructions = {0};
    bool is_in_assembly = false;
    bool is_hidden = false;
    EACH(token, tokens) {
        const Strings expansion = with_macros(unit, (Strings){token, 1});
        for (size_t n = 1; n < expansion.count; n++)
            is_hidden |= is_one_of(expansion.items[n], "asm __asm __asm__");
        if (is_one_of(*token, "asm __asm __asm__ : :: ;")) {
            is_in_assembly = is_identifier(*token);
            text_put(&instructions, instructions.length ? ";" : "");
        } else if (is_in_assembly && **token == '"') {
            add_literal(&instructions, *token);
        } else if (is_in_assembly) {
            is_hidden |= !is_one_of(*token, "volatile __volatile__ ( )");
        }
    }
    add_fault(lowering,
              judge_instructions(lowering, text_string(&instructions)) |
                  (is_hidden ? EFFECT(UNSEEN) : 0),
              "inline assembly", error);
}
