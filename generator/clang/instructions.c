#include "clang/instructions.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *mnemonics;
    const char *constraints; /* of registers that one thread has to itself, and of constants */
    const char *modifiers;   /* what else may stand among an instruction's operands */
    const char *ends;        /* of an instruction */
} Dialect;

static const Dialect ptx = {
    .mnemonics =
        "add.* addc.* sub.* subc.* mul.* mad.* madc.* mul24.* mad24.* sad.* div.* rem.* abs.* "
        "neg.* min.* max.* popc.* clz.* bfind.* fns.* brev.* bfe.* bfi.* szext.* bmsk.* dp2a.* "
        "dp4a.* testp.* copysign.* fma.* rcp.* sqrt.* rsqrt.* sin.* cos.* lg2.* ex2.* tanh.* set.* "
        "setp.* selp.* slct.* and.* or.* xor.* not.* cnot.* lop3.* shf.* shl.* shr.* mov.* prmt.* "
        "cvt.* vadd* vsub* vavrg* vabsdiff* vmin* vmax* vshl.* vshr.* vmad.* vset*",
    .constraints = "h r l q f d n",
    .modifiers = "_ - + ! |",
    .ends = ";"};

/* Not those that use vcc without naming it, such as v_add_co_u32 and v_cndmask_b32. */
static const Dialect amd = {
    .mnemonics =
        "v_mov_b* v_add_f* v_add_u* v_add_nc_* v_add3_* v_add_lshl_* v_sub_f* v_sub_u* v_sub_nc_* "
        "v_mul_* v_mad_* v_mac_* v_fma* v_min* v_max* v_med3_* v_exp_* v_log_* v_rcp_* v_rsq_* "
        "v_sqrt_* v_sin_* v_cos_* v_tanh_* v_fract_* v_floor_* v_ceil_* v_trunc_* v_rndne_* "
        "v_ldexp_* v_frexp_* v_cvt_* v_pk_* v_pack_* v_dot* v_sad_* v_and_* v_or* v_xor* v_not_* "
        "v_lshl* v_lshr* v_ashr* v_bfe_* v_bfi_* v_bfrev_* v_bcnt_* v_ffb* v_perm_b32 v_align* "
        "s_nop",
    .constraints = "v n i",
    .modifiers = "- | ( ) [ ] : abs neg clamp mul div op_sel op_sel_hi neg_lo neg_hi",
    .ends = ";\n"};

typedef struct {
    const char *name;
    int depth;
    OperandSet sources;
} Register;

typedef struct {
    AsmStatement *statement;
    const Dialect *dialect;
    const char *rest;
    const char *token; /* "" at the end; ";" for any end of an instruction */
    int depth;         /* in braces */
    LIST(Register) registers;
    bool has_carry; /* an instruction has set the flag, for a later one to use */
    OperandSet carry_sources;
    OperandSet updated; /* the outputs that have a value which an instruction may keep */
    int count;
} Parser;

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || (letter && strchr("_$%.", letter));
}

static void next_token(Parser *parser)
{
    const char *at = parser->rest;
    while (isspace((unsigned char)*at) && !strchr(parser->dialect->ends, *at))
        at++;
    size_t length = starts_with(at, "%[") ? strcspn(at, "]") : 0;
    length += length && at[length];
    while (is_in_word(at[length]))
        length++;
    length += !length && *at;
    parser->token = *at && strchr(parser->dialect->ends, *at) ? ";" : slice(at, length);
    parser->rest = at + length;
}

static bool accept_token(Parser *parser, const char *token)
{
    if (!equal(parser->token, token))
        return false;
    next_token(parser);
    return true;
}

static bool is_at_end(const Parser *parser)
{
    return !*parser->token || equal(parser->token, ";");
}

/* As in %1, %1.b0 and %[name]; NULL for any other word. */
static AsmOperand *operand_named(const AsmStatement *statement, const char *word)
{
    EACH(operand, statement->operands)
        if (*operand->name && equal(word, format("%%[%s]", operand->name)))
            return operand;
    if (*word != '%' || !isdigit((unsigned char)word[1]))
        return NULL;
    char *end = NULL;
    const size_t number = strtoul(word + 1, &end, 10);
    const bool is_whole = !*end || (*end == '.' && !strchr(end, '%'));
    return is_whole && number < statement->operands.count ? &statement->operands.items[number]
                                                          : NULL;
}

/* The sources of the operand or the register that the token names; NULL if it names neither. */
static OperandSet *sources_of_token(const Parser *parser)
{
    for (size_t n = parser->registers.count; n-- > 0;)
        if (equal(parser->registers.items[n].name, parser->token))
            return &parser->registers.items[n].sources;
    AsmOperand *operand = operand_named(parser->statement, parser->token);
    return operand ? &operand->sources : NULL;
}

/* Reads a .reg declaration. It must be inside braces: otherwise other statements would see the
 * registers, and a second copy of this one would declare them again. */
static bool parse_registers(Parser *parser)
{
    while (*parser->token == '.')
        next_token(parser);
    do {
        const char *name = parser->token + (starts_with(parser->token, "%%") ? 2 : 0);
        if (!is_in_word(*name) || strchr(name, '%'))
            return false;
        PUSH(parser->registers, {.name = parser->token, .depth = parser->depth});
        next_token(parser);
    } while (accept_token(parser, ","));
    return parser->depth > 0 && is_at_end(parser);
}

typedef struct {
    bool is_predicated;
    OperandSet sources;
    LIST(OperandSet *) destinations;
} Instruction;

/* The old value may stay: under a predicate, or in an instruction such as v_fmac_f32. */
static bool add_destination(Parser *parser, Instruction *instruction, OperandSet *destination)
{
    const AsmOperand *operand = operand_named(parser->statement, parser->token);
    const size_t number = operand ? (size_t)(operand - parser->statement->operands.items) : 0;
    const bool may_keep = operand && parser->dialect == &amd && (parser->updated >> number & 1);
    if (instruction->is_predicated || may_keep)
        instruction->sources |= *destination;
    parser->updated |= operand ? (OperandSet)1 << number : 0;
    PUSH(instruction->destinations, destination);
    return number < parser->statement->output_count;
}

/* The destination is what stands before the first comma, and may be a list in braces. */
static bool parse_operands(Parser *parser, Instruction *instruction)
{
    bool is_destination = true;
    bool is_in_list = false;
    for (; !is_at_end(parser); next_token(parser)) {
        const char *token = parser->token;
        OperandSet *sources = sources_of_token(parser);
        const bool is_number = isdigit((unsigned char)*token) && !strchr(token, '%');
        if (sources && is_destination) {
            if (!add_destination(parser, instruction, sources))
                return false;
        } else if (sources) {
            instruction->sources |= *sources;
        } else if (equal(token, is_in_list ? "}" : "{")) {
            is_in_list = !is_in_list;
        } else if (equal(token, ",")) {
            is_destination &= is_in_list;
        } else if (!is_number && !is_one_of(token, parser->dialect->modifiers)) {
            return false;
        }
    }
    return !is_in_list;
}

/* An instruction that is not listed, such as lop3, may perform any reduction. So may several. */
static const char *reductions_by(const char *mnemonic)
{
    static const struct {
        const char *names, *reductions;
    } known[] = {{"minmax* maxmin*", "*"},
                 {"add* sub* sad* dp* dot*", "add"},
                 {"fma* mad* mac*", "add multiply"},
                 {"mul* div* ldexp*", "multiply"},
                 {"max*", "maximum bit_or"},
                 {"min*", "minimum bit_and"},
                 {"and.* and_b*", "bit_and minimum"},
                 {"or.* or_b* or3*", "bit_or maximum"},
                 {"xor*", "bit_xor"},
                 {"sqrt* rsq* sin* cos* lg2* log* ex2* exp* tanh*", ""}};
    for (size_t n = 0; n < COUNT_OF(known); n++)
        if (is_one_of(without(without(mnemonic, "v_"), "pk_"), known[n].names))
            return known[n].reductions;
    return "*";
}

static bool parse_instruction(Parser *parser)
{
    Instruction instruction = {.is_predicated = accept_token(parser, "@")};
    if (instruction.is_predicated) {
        accept_token(parser, "!");
        const OperandSet *predicate = sources_of_token(parser);
        if (!predicate)
            return false;
        instruction.sources = *predicate;
        next_token(parser);
    }
    const char *mnemonic = parser->token;
    /* With dpp, the operands are those of other lanes. */
    if (!is_one_of(mnemonic, parser->dialect->mnemonics) || strchr(mnemonic, '%') ||
        strstr(mnemonic, "dpp"))
        return false;
    const bool takes_carry = is_one_of(mnemonic, "addc.* subc.* madc.*");
    const bool gives_carry = strstr(mnemonic, ".cc");
    if ((takes_carry && !parser->has_carry) || (gives_carry && instruction.is_predicated))
        return false;
    parser->has_carry = gives_carry || (parser->has_carry && !takes_carry);
    instruction.sources |= takes_carry ? parser->carry_sources : 0;
    if (gives_carry)
        PUSH(instruction.destinations, &parser->carry_sources);
    next_token(parser);
    if (!parse_operands(parser, &instruction))
        return false;
    EACH(destination, instruction.destinations)
        **destination = instruction.sources;
    parser->count++;
    parser->statement->reductions = parser->count == 1 ? reductions_by(mnemonic) : "*";
    return true;
}

static bool parse_step(Parser *parser)
{
    if (accept_token(parser, "{")) {
        parser->depth++;
        return true;
    }
    if (accept_token(parser, "}")) {
        while (parser->registers.count &&
               parser->registers.items[parser->registers.count - 1].depth == parser->depth)
            parser->registers.count--;
        return parser->depth-- > 0;
    }
    if (is_one_of(parser->token, ".reg .reg.*"))
        return parse_registers(parser);
    return accept_token(parser, ";") || parse_instruction(parser);
}

/* Each operand starts as its own source. An input such as "0"(x) is the first value of that
 * output. */
static bool read_constraints(Parser *parser)
{
    const AsmStatement *statement = parser->statement;
    if (!statement->output_count || statement->operands.count > CHAR_BIT * sizeof(OperandSet))
        return false;
    OperandSet own = 1;
    EACH(operand, statement->operands) {
        const char *kind = operand->constraint + strspn(operand->constraint, "=+&");
        AsmOperand *shared = operand_named(statement, format("%%%s", kind));
        if (!shared && !is_one_of(kind, parser->dialect->constraints))
            return false;
        operand->sources = own;
        parser->updated |= *operand->constraint == '+' ? own : 0;
        if (shared) {
            shared->sources = own;
            parser->updated |= (OperandSet)1 << (shared - statement->operands.items);
        }
        own <<= 1;
    }
    return true;
}

int count_pure_instructions(AsmStatement *statement)
{
    const char *start = statement->code + strspn(statement->code, " \t\n");
    Parser parser = {.statement = statement,
                     .dialect = is_one_of(start, "v_* s_*") ? &amd : &ptx,
                     .rest = start};
    if (!read_constraints(&parser))
        return 0;
    next_token(&parser);
    while (*parser.token)
        if (!parse_step(&parser))
            return 0;
    return parser.depth || parser.has_carry ? 0 : parser.count;
}
