#include "clang/lower/vendor_atomics.h"

#include "support/files.h"
#include "clang/includes.h"

#include <ctype.h>

enum {
    OF_INT = 1 << 0,
    OF_UINT = 1 << 1,
    OF_ULONG = 1 << 2,
    OF_LLONG = 1 << 3,
    OF_ULLONG = 1 << 4,
    OF_USHORT = 1 << 5,
    OF_FLOAT = 1 << 6,
    OF_DOUBLE = 1 << 7,
    OF_VECTOR = 1 << 8, /* the half types, float2 and float4 */
    OF_16_BYTES = 1 << 9,
    OF_WORDS = OF_INT | OF_UINT | OF_ULLONG,
    OF_NUMBERS = OF_WORDS | OF_ULONG | OF_FLOAT | OF_DOUBLE
};

typedef struct {
    const char *name;
    unsigned cuda, hip;
    const char *instead; /* NULL if kgen has no such function */
} Atomic;

static const Atomic atomics[] = {
    {"atomicAdd", OF_WORDS | OF_FLOAT | OF_DOUBLE | OF_VECTOR, OF_NUMBERS, "kgen_atomic_add"},
    {"atomicSub", OF_INT | OF_UINT, OF_NUMBERS, "kgen_atomic_add with the negated value"},
    {"atomicMin", OF_WORDS | OF_LLONG, OF_NUMBERS, "kgen_atomic_min"},
    {"atomicMax", OF_WORDS | OF_LLONG, OF_NUMBERS, "kgen_atomic_max"},
    {"atomicAnd", OF_WORDS | OF_LLONG, OF_ULONG, "kgen_atomic_and"},
    {"atomicOr", OF_WORDS | OF_LLONG, OF_ULONG, "kgen_atomic_or"},
    {"atomicXor", OF_WORDS | OF_LLONG, OF_ULONG, "kgen_atomic_xor"},
    {"atomicExch", OF_WORDS | OF_FLOAT | OF_16_BYTES, OF_NUMBERS, "kgen_atomic_exchange"},
    {"atomicCAS", OF_WORDS | OF_USHORT | OF_16_BYTES, OF_NUMBERS, "kgen_atomic_compare_exchange"},
    {"atomicInc", OF_UINT, 0, NULL},
    {"atomicDec", OF_UINT, 0, NULL},
};

static const Atomic *atomic_named(const char *name)
{
    for (size_t n = 0; n < COUNT_OF(atomics); n++)
        if (starts_with(name, atomics[n].name) &&
            (equal(name, atomics[n].name) ||
             is_one_of(without(name, atomics[n].name), "_block _system")))
            return &atomics[n];
    return NULL;
}

static unsigned kind_of(CXType type)
{
    static const struct {
        enum CXTypeKind type;
        unsigned kind;
    } numbers[] = {{CXType_Int, OF_INT},          {CXType_UInt, OF_UINT},
                   {CXType_ULong, OF_ULONG},      {CXType_LongLong, OF_LLONG},
                   {CXType_ULongLong, OF_ULLONG}, {CXType_UShort, OF_USHORT},
                   {CXType_Float, OF_FLOAT},      {CXType_Double, OF_DOUBLE}};
    if (clang_isVolatileQualifiedType(type))
        return 0;
    for (size_t n = 0; n < COUNT_OF(numbers); n++)
        if (numbers[n].type == type.kind)
            return numbers[n].kind;
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const bool is_vector = type.kind == CXType_Record && !equal(name_of(declaration), "kgen_z") &&
                           is_library_cursor(declaration);
    return (is_vector ? OF_VECTOR : 0) | (clang_Type_getSizeOf(type) == 16 ? OF_16_BYTES : 0);
}

/* After a type, as opposed to a call. */
static bool is_declared_in(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++) {
        const char *end = at;
        while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        const char *start = end;
        while (start > text && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
            start--;
        if (start < end && end < at && at[strlen(name)] == '(' &&
            !is_one_of(slice(start, (size_t)(end - start)), "return else do"))
            return true;
    }
    return false;
}

/* A program for HIP may use HIP's overloads. So may one that defines them for CUDA alone. */
static bool may_use_hips(const Unit *unit, const char *name)
{
    if (unit->options->backend->id == BACKEND_CUDA)
        return false;
    const Strings texts = users_texts(unit);
    EACH(text, texts)
        if (is_declared_in(*text, name))
            return true;
    return equal(path_extension(unit->source.path), ".hip");
}

static const char *advice(const Atomic *atomic, CXType type)
{
    const long long size = clang_Type_getSizeOf(type);
    const bool is_bitwise = is_one_of(atomic->name, "atomicAnd atomicOr atomicXor");
    if (!atomic->instead)
        return "make the counter a plain 'unsigned', or use kgen_atomic_add, which has no limit";
    if ((size == 4 || size == 8) && (is_integer(type) || (is_floating(type) && !is_bitwise)))
        return format("use %s, which has this type on every backend", atomic->instead);
    return "use '#pragma omp atomic', which takes integers of any size, float, double and "
           "pointers; update a struct member by member";
}

void check_vendor_atomic(const Lowering *lowering, CXCursor callee, const Node *call)
{
    const char *name = name_of(callee);
    const Atomic *atomic = atomic_named(name);
    if (!atomic || lowering->definition->function->is_library || !is_library_cursor(callee) ||
        !equal(scope_of(callee), "::"))
        return;
    const Unit *unit = lowering->table->unit;
    /* Another library's overload is real on every backend that reads it. */
    CXFile file = file_of_cursor(callee);
    if (!is_embedded_file(file) && !starts_with(path_name(path_of(file)), "amd_"))
        return;
    const CXType type = pointee_of(clang_getCanonicalType(clang_getArgType(type_of(callee), 0)));
    const unsigned kind = kind_of(type) & ~(equal(name, atomic->name) ? 0U : OF_USHORT);
    if ((kind & atomic->cuda) || ((kind & atomic->hip) && may_use_hips(unit, name)))
        return;
    const Location where = span_at(lowering, call->cursor).start;
    error_at(where, "CUDA has no %s for '%s'", name, type_text(type));
    note_at(where, "%s", advice(atomic, type));
}

const char *advice_for_atomic(const char *error)
{
    const char *name = without(error, "no matching function for call to '");
    const Atomic *atomic = equal(name, error) ? NULL : atomic_named(slice(name, strlen(name) - 1));
    return atomic && atomic->instead
               ? format("for a type that this function lacks, use %s, or '#pragma omp atomic'",
                        atomic->instead)
               : NULL;
}
