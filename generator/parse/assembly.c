/* Inline assembly. libclang shows no instructions, so they are read from the function's text. */
#include "parse/call_graph.h"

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

static void add_instructions(Walk walk, const char *instructions, CXSourceLocation where)
{
    add_effects(walk, *instructions ? effects_of_assembly(instructions) : EFFECT(UNSEEN),
                "inline assembly", where);
    walk.function->is_device_only |=
        !walk.function->is_marked_host && instructions[strspn(instructions, "; ")];
}

/* Strings that macros build are whole only in the printed function. */
void walk_assembly(Walk walk, CXSourceLocation where)
{
    if (walk.function->has_assembly)
        return;
    walk.function->has_assembly = walk.times > 0;
    Text instructions = {0};
    const char *text = printed(walk.function->cursor);
    while ((text = strstr(text, "asm ")) && (text = strchr(text, '"'))) {
        text = add_literal(&instructions, text);
        text_put(&instructions, ";");
    }
    add_instructions(walk, text_string(&instructions), where);
}

/* nvcc takes `%laneid` where clang wants `%%laneid`, and clang then drops the statement. Its
 * tokens remain, and tell all unless a macro is among them. */
void walk_rejected_assembly(Walk walk, const CompilerError *error)
{
    const Unit *unit = walk.graph->unit;
    const CXSourceLocation where = clang_getDiagnosticLocation(error->diagnostic);
    const Strings tokens = tokens_of(unit, walk.function->cursor);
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
    add_instructions(walk, text_string(&instructions), where);
    if (is_hidden)
        add_effects(walk, EFFECT(UNSEEN), "inline assembly", where);
}
