/* The intermediate representation (IR): each function that a kernel reaches, as a small typed tree.
 *
 * Memory is explicit. A variable's name gives its address, and only IR_LOAD and IR_STORE touch
 * memory; references, members, subscripts and captures are all address arithmetic. `y[i] += 1` is
 *
 *     store + f32
 *       address * 4
 *         load ptr
 *           parameter y
 *         load i32
 *           parameter i
 *       constant f32
 *
 * What the front end does not recognise is IR_OPAQUE, with the effects that it may have. Nothing
 * here refers to libclang, so the IR outlives the parse. */
#ifndef KGEN_IR_H
#define KGEN_IR_H

#include "support/diagnostics.h"

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_OBJECT /* any other run of bytes */
} TypeKind;

typedef struct {
    TypeKind kind;
    int64_t size; /* in bytes; 0 if it is not known */
} Type;

#define VOID_TYPE ((Type){TYPE_VOID, 0})
#define BOOL_TYPE ((Type){TYPE_BOOL, 1})
#define INT_TYPE ((Type){TYPE_SIGNED, 4})
#define OFFSET_TYPE ((Type){TYPE_SIGNED, 8})
#define POINTER_TYPE ((Type){TYPE_POINTER, 8})
#define HALF_TYPE ((Type){TYPE_FLOAT, 2})

typedef enum {
    EFFECT_BARRIER,
    EFFECT_WARP,      /* a warp collective other than kgen_lane_* */
    EFFECT_LANES,     /* kgen_lane_* */
    EFFECT_THREAD_ID, /* threadIdx and the like, or a team's ranks and sizes */
    EFFECT_SHARED,
    EFFECT_ORDERED,   /* atomics, fences, volatile, inline asm: order matters */
    EFFECT_UNSEEN,    /* code that kgen cannot look into */
    EFFECT_MEMORY,    /* may load and store anything, in ways that the IR does not show */
    EFFECT_LOOP,      /* may repeat, in ways that the IR does not show */
    EFFECT_HOST_CODE, /* that the device's compiler would drop with no error */
    EFFECT_HOST_TYPE, /* a type that the device lacks, such as long double */
    EFFECT_C_COMPLEX, /* arithmetic on a built-in complex type, which nvcc drops */
    /* Of cooperative groups */
    EFFECT_GRID_BARRIER,
    EFFECT_GROUP_BARRIER, /* of a group whose kind is not known */
    EFFECT_THIS_GRID,
    EFFECT_GRID_AS_GROUP, /* the grid becomes a group of that kind */
    EFFECT_MULTI_GRID,    /* the grids of several devices */
    EFFECT_COUNT
} Effect;

/* A bit for each Effect. */
typedef unsigned Effects;

#define EFFECT(name) (1U << EFFECT_##name)

typedef enum {
    STORAGE_PARAMETER,
    STORAGE_LOCAL,
    STORAGE_CAPTURES, /* of a lambda; they last as long as any copy of it */
    STORAGE_GLOBAL,
    STORAGE_CONSTANT, /* a global that no kernel can change */
    STORAGE_SHARED
} Storage;

/* Where a variable with static storage lives. */
typedef enum {
    HOME_DEVICE,     /* wherever it is used: a constant, or one that its author marked */
    HOME_OTHER_FILE, /* marked, but only declared here */
    HOME_SYMBOL,     /* on the host, with a copy on the device */
    HOME_FUNCTION,   /* a static local variable */
    HOME_HOST,
    HOME_THREAD /* each host thread has its own */
} Home;

typedef struct Ir Ir;
typedef LIST(Ir *) Irs;

typedef struct {
    const char *name;
    Storage storage;
    Type type;
    bool is_extern;       /* of a shared array: its size is the launch's */
    size_t slot;          /* its number within its function, unless it is a global */
    Ir *default_argument; /* or NULL */
    struct {              /* of a constant table of integers; otherwise empty */
        Type type;
        LIST(int64_t) values;
    } table;
    bool is_real_known; /* it is a floating-point constant, of the value `real` */
    double real;
    Home home; /* these three are of a global */
    Location where;
    const char *symbol; /* its name under `#pragma kgen symbol`, or NULL */
} Variable;

typedef enum {
    OPERATOR_NONE,
    OPERATOR_UNKNOWN, /* one that only computes a value */
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_NEGATE,
    OPERATOR_COMPLEMENT,
    OPERATOR_NOT,
    OPERATOR_COUNT
} Operator;

/* Each comment lists the operands, and then says what the node does. */
typedef enum {
    IR_CONSTANT, /* `number` if it is an integer, `real` if it is floating; else zero or null */
    IR_VARIABLE, /* the address of `variable` */
    IR_DECLARE,  /* the same, of a new instance that lasts to the end of the scope */
    IR_OPERATOR, /* one or two: `operation` */
    IR_CONVERT,  /* value */
    IR_ADDRESS,  /* base, perhaps index: base + index * `stride` + `number` */
    IR_LOAD,     /* address */
    IR_STORE, /* address, value: with an `operation`, combines the value with the old one; the last
               * `number` bytes are padding */
    IR_CALL,  /* arguments, an object's address first: `function` */
    IR_SEQUENCE, /* any number; its value is the last one's */
    IR_SCOPE,    /* the same, and what they declare ends here */
    IR_IF,       /* condition, then, else; also ?:, && and || */
    IR_LOOP,     /* condition, body, step */
    IR_SWITCH,   /* value, then statements and cases */
    IR_CASE,     /* `number` */
    IR_DEFAULT,
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN, /* perhaps value */
    IR_OPAQUE, /* any number: an unknown value, with `effects`, for the `reason` given */
    IR_KIND_COUNT
} IrKind;

/* The value of an IR_STORE. */
typedef enum { YIELDS_ADDRESS, YIELDS_NEW_VALUE, YIELDS_OLD_VALUE } Yields;

typedef struct {
    Location start;
    unsigned end_line, end_column;
} SourceSpan;

/* The places in INPUT where rewrite/lockstep.c can insert a step, which is a point at which the
 * emulator switches threads. An offset of 0 means that there is no such place. */
typedef struct {
    bool loads, stores; /* the node is the address of a volatile access */
    size_t start, end;  /* of that access */
    size_t statement;   /* before the statement that the node is */
    bool is_loop, is_step_in_body;
    size_t round; /* before the loop's condition, or else at the start of its body */
} StepPlace;

typedef struct Function Function;

struct Ir {
    IrKind kind;
    Operator operation;
    Yields yields;
    Effects effects;
    Type type; /* of its value; of a store, what it stores */
    Irs operands;
    int64_t number, stride;
    int64_t length;   /* of the array that an address subscripts; 0 or less if it is not known */
    bool is_modelled; /* of an opaque node: the nodes around it compute what it stands for */
    bool is_jump;     /* of an opaque node: it is a `goto` */
    int lane_part;    /* from 1, among those of its function's LaneCode; or 0 */
    double real;      /* a NaN if it is not known */
    const char *reason;
    const Variable *variable;
    Function *function; /* of an opaque node: the function whose address it is, or NULL */
    SourceSpan span;
    StepPlace *step_place; /* for the cpu backend; or NULL */
};

typedef enum {
    FUNCTION_WRITTEN,
    FUNCTION_DEFAULTED,
    FUNCTION_PRIMITIVE,    /* a vendor's, or one without a body; `body` models its accesses */
    FUNCTION_IMPLICIT,     /* what the compiler adds, such as the destruction of an object's parts;
                            * it is called with no arguments */
    FUNCTION_IMPLICIT_COPY /* the same, for a copy whose bytes the caller has moved already */
} FunctionKind;

/* A node that calls or names a function, or that has effects. */
typedef struct {
    const Ir *node;
    bool is_live; /* false in a branch that is never taken */
} Edge;

/* A set of the widths of narrow integers, in bits. */
enum { WIDTH_8 = 1, WIDTH_16 = 2 };
typedef unsigned Widths;

/* An integer that a switch or an equality tests, or a condition on a byte that may end a loop.
 * clang/narrow_clamps.h says why these matter. */
typedef struct {
    const Ir *value;
    Widths widths; /* of the data that it may come from; analyse/narrow_values.c finds them */
} TestedValue;

struct Function {
    const char *name;
    Location where;
    FunctionKind kind;
    LIST(Variable *) parameters;
    size_t slot_count;
    Ir *body;
    LIST(TestedValue) tested_values;
    Effects effects;   /* of a primitive */
    double arithmetic; /* of a primitive, in floating-point operations */
    /* For inline assembly: the reduction operators that it may perform on a running value.
     * Otherwise NULL. */
    const char *reductions;
    Type chosen_type;          /* of std::min, std::max or std::clamp of numbers; otherwise void */
    const Function *in_floats; /* of a half type's function: see clang/lower/halves.h; or NULL */

    const char *maths_name; /* such as "cos", if <math.h> has it with an f too; otherwise NULL */
    bool is_library;
    bool is_named;          /* `name` is an identifier, and not a description such as "a lambda" */
    bool is_marked_host;    /* by whoever wrote it */
    bool is_device_only;    /* it uses what only a device has */
    bool has_movable_loads; /* through __ldg or a restrict pointer */
    bool follows_caller;    /* it runs on whichever side calls it, as a lambda does */
    bool stays_unmarked;    /* neither its author nor kgen marks it as device code */
    bool is_constexpr;      /* known only where it stays unmarked */

    /* For analyse/call_graph.c */
    LIST(Edge) edges;
    bool may_choose; /* between two values or addresses */
    enum { RECURSION_UNKNOWN, RECURSION_POSSIBLE, RECURSION_NONE } recursion;
    size_t last_search;
};

typedef LIST(Function *) Functions;

bool is_integer_type(Type type);
bool is_same_type(Type a, Type b);
/* Such as i32, u8, f64 and ptr. */
const char *type_name(Type type);
const char *operator_spelling(Operator operation);
bool is_comparison(Operator operation);

/* The operands end at the first NULL. The node takes the span of the first one. */
Ir *new_node(IrKind kind, Type type, Ir *first, Ir *second, Ir *third);
Ir *new_sequence(IrKind kind, Irs operands);
Ir *new_nothing(void);
Ir *new_constant(Type type, int64_t number);
Ir *new_opaque(Type type, Effects effects, const char *reason);
Ir *new_operator(Type type, Operator operation, Ir *left, Ir *right);
/* `value` itself if it has the type. */
Ir *new_conversion(Type type, Ir *value);
Ir *new_member_address(Ir *base, int64_t offset);
Ir *new_element_address(Ir *base, Ir *index, int64_t stride);
Ir *new_variable_address(IrKind kind, const Variable *variable);
Ir *new_load(Type type, Ir *address);
Ir *new_store(Type type, Ir *address, Ir *value);
bool is_same_tree(const Ir *a, const Ir *b);
/* Whether the node's value is a constant integer, whatever else it does on the way. */
bool has_constant_value(const Ir *node, int64_t *value);
/* The node that gives the value, under any conversions and sequences. */
const Ir *without_conversions(const Ir *node);
/* Whether the variable is named anywhere in the tree. */
bool uses_variable(const Ir *node, const Variable *variable);

#endif
