#include "clang/lower/assembly.h"

#include "clang/lower/expressions.h"
#include "clang/lower/models.h"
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
static void read_own_assembly(Lowering *lowering)
{
    Text instructions = {0};
    const char *text = printed_function(lowering);
    while ((text = strstr(text, "asm ")) && (text = strchr(text, '"'))) {
        text = add_literal(&instructions, text);
        text_put(&instructions, ";");
    }
    lowering->assembly = judge_instructions(lowering, text_string(&instructions));
    if (lowering->table->unit->options->backend->is_gpu && lowering->definition->tree)
        lowering->asm_sites =
            read_asm_statements(lowering->definition->tree, printed_function(lowering));
}

/* Adds a step that computes the value once. Returns the variable that holds it. */
static const Variable *store_in_temporary(Lowering *lowering, Irs *steps, const char *name,
                                          Ir *value)
{
    const Variable *held = new_variable(lowering, name, STORAGE_LOCAL, value->type);
    PUSH(*steps, new_store(held->type, new_variable_address(IR_DECLARE, held), value));
    return held;
}

typedef struct {
    Type type;
    const Variable *variable;
    bool is_indirect; /* the variable holds the output's address */
} Output;

/* The address is computed before any output changes, since one may be the subscript of another. */
static Output lower_output(Lowering *lowering, Irs *steps, const Node *node)
{
    const Lowered place = lower(lowering, node);
    if (!place.is_place)
        add_effects(lowering, NOT_FOLLOWED, "inline assembly", node->cursor);
    Ir *address = address_of(lowering, place);
    if (address->kind == IR_VARIABLE)
        return (Output){place.type, address->variable, false};
    return (Output){place.type,
                    store_in_temporary(lowering, steps, "(output)", new_member_address(address, 0)),
                    true};
}

static Ir *address_of_output(Output output)
{
    return output.is_indirect ? load_variable(output.variable)
                              : new_variable_address(IR_VARIABLE, output.variable);
}

/* Each output is an unknown value that is made from its sources. It passes through a primitive,
 * which tells a reduction what the statement may do to its running value. */
static Ir *lower_computation(Lowering *lowering, const AsmSite *site, int instruction_count)
{
    const AsmStatement *statement = &site->statement;
    Node *const *operands = site->node->children.items;
    Irs steps = {0};
    LIST(Output) outputs = {0};
    OperandSet read = 0;
    for (size_t n = 0; n < statement->output_count; n++) {
        const Output output = lower_output(lowering, &steps, operands[n]);
        PUSH(outputs, output);
        read |= statement->operands.items[n].sources;
    }
    LIST(const Variable *) values = {0};
    for (size_t n = 0; n < statement->operands.count; n++) {
        Ir *value = NULL;
        if (n >= outputs.count)
            value = lower_value(lowering, operands[n]);
        else if ((read >> n & 1) || *statement->operands.items[n].constraint == '+')
            value = new_load(outputs.items[n].type, address_of_output(outputs.items[n]));
        const Variable *held =
            value ? store_in_temporary(lowering, &steps, "(input)", value) : NULL;
        PUSH(values, held);
        /* An input counts as used even if no output seems to be made from it. */
        if (held && !(read >> n & 1)) {
            Ir *use = new_opaque(VOID_TYPE, 0, "an input of inline assembly");
            PUSH(use->operands, load_variable(held));
            PUSH(steps, use);
        }
    }
    for (size_t n = 0; n < outputs.count; n++) {
        /* A store to a bit-field is told from one to its whole class by the value's type. */
        const Type type = decayed_type_of(type_of(operands[n]->cursor));
        Ir *value = new_opaque(type, 0, "what inline assembly computes");
        value->span = span_at(lowering, site->node->cursor);
        for (size_t source = 0; source < values.count; source++)
            if (statement->operands.items[n].sources >> source & 1)
                PUSH(value->operands, load_variable(values.items[source]));
        Ir *call = new_node(IR_CALL, type, value, NULL, NULL);
        call->function = model_instructions(type, n ? 0 : instruction_count, statement->reductions);
        Ir *store = new_store(outputs.items[n].type, address_of_output(outputs.items[n]), call);
        store->span = value->span;
        PUSH(steps, store);
    }
    PUSH(steps, new_nothing());
    return new_sequence(IR_SCOPE, steps);
}

Ir *lower_assembly(Lowering *lowering, const Node *node)
{
    if (!lowering->assembly)
        read_own_assembly(lowering);
    EACH(site, lowering->asm_sites) {
        const int count = site->node == node ? count_pure_instructions(&site->statement) : 0;
        if (count)
            return lower_computation(lowering, site, count);
    }
    return lower_unknown(lowering, node, lowering->assembly, "inline assembly").ir;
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
    add_effects_at_error(lowering,
                         judge_instructions(lowering, text_string(&instructions)) |
                             (is_hidden ? EFFECT(UNSEEN) : 0),
                         "inline assembly", error);
}
