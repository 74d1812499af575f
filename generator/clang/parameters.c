#include "clang/parameters.h"

#include "clang/class_index.h"
#include "clang/copyable.h"
#include "clang/device_types.h"
#include "clang/layout.h"
#include "clang/number_types.h"
#include "clang/reductions.h"
#include "clang/scans.h"
#include "clang/shared_types.h"
#include "clang/subscripts.h"
#include "clang/types.h"

#include <string.h>

enum { MOST_PARAMETERS = 256 };

static Parameter *parameter_named(Kernel *kernel, const char *name)
{
    EACH(parameter, kernel->parameters)
        if (equal(parameter->name, name))
            return parameter;
    return NULL;
}

static void list_parameters(KernelReading *reading)
{
    Kernel *kernel = &reading->kernel;
    const Unit *unit = reading->reader->unit;
    if (!is_null(reading->object))
        PUSH(kernel->parameters,
             {.name = "kgen_object", .where = kernel->where, .role = ROLE_OBJECT});
    const CXCursor definition = clang_getCursorDefinition(reading->function);
    for (unsigned n = 0; (int)n < clang_Cursor_getNumArguments(reading->function); n++) {
        const CXCursor declared = clang_Cursor_getArgument(reading->function, n);
        const CXCursor defined =
            is_null(definition) ? declared : clang_Cursor_getArgument(definition, n);
        const CXType type = clang_getCanonicalType(referred(type_of(defined)));
        const char *name = *name_of(declared) ? name_of(declared) : name_of(defined);
        /* A wrapper's own variables would hide it. */
        if (starts_with(name, "kgen_"))
            error_at(
                location_of(unit, declared),
                "parameter '%s' has a name that starts with 'kgen_', which is reserved; rename it",
                name);
        /* All the parameters of a pack have one name. */
        if (!*name || parameter_named(kernel, name))
            name = format("kgen_argument%u", n + 1);
        PUSH(kernel->parameters,
             {.name = name,
              .where = location_of(unit, declared),
              .role = equal(plain_type_text(type), "kgen_team") ? ROLE_TEAM : ROLE_VALUE,
              .is_pointer = is_pointer_like(type),
              .is_restrict = clang_isRestrictQualifiedType(type),
              .is_reference = is_reference(type_of(defined))});
    }
}

static Parameter *assign_role(Kernel *kernel, Phrase name, Role role)
{
    Parameter *parameter = parameter_named(kernel, name.text);
    if (!parameter) {
        Strings names = {0};
        EACH(other, kernel->parameters)
            PUSH(names, other->name);
        error_at(name.where, "'%s' has no parameter '%s'%s", kernel->function, name.text,
                 did_you_mean(name.text, names));
    } else if (parameter->role != ROLE_VALUE) {
        error_at(name.where,
                 "parameter '%s' already has a role in this kernel; each index, accumulator, flag "
                 "and kgen_team needs a parameter of its own",
                 name.text);
    } else {
        parameter->role = role;
        return parameter;
    }
    return NULL;
}

static void assign_roles(KernelReading *reading)
{
    Kernel *kernel = &reading->kernel;
    EACH(clause, reading->pragma->clauses) {
        if (clause->id == CLAUSE_ACTIVE)
            assign_role(kernel, clause->arguments.items[0], ROLE_ACTIVE);
        if (clause->id == CLAUSE_FINAL)
            assign_role(kernel, clause->arguments.items[0], ROLE_FINAL);
        for (size_t n = 0; combines(clause) && n < clause->arguments.count; n++) {
            Parameter *accumulator = assign_role(kernel, clause->arguments.items[n], ROLE_REDUCE);
            if (accumulator)
                set_reduction(accumulator, clause, n);
        }
        for (size_t n = 0; clause->id == CLAUSE_INDEX && n < clause->arguments.count; n++) {
            Parameter *index = assign_role(kernel, clause->arguments.items[n], ROLE_INDEX);
            if (index)
                index->position = kernel->rank++;
        }
    }
    if (kernel->kind != KERNEL_RANGE || find_clause(reading->pragma, CLAUSE_INDEX))
        return;
    EACH(parameter, kernel->parameters) {
        if (parameter->role == ROLE_VALUE) {
            parameter->role = ROLE_INDEX;
            kernel->rank = 1;
            return;
        }
    }
    error_at(kernel->where, "'%s' has no parameter to take the index", kernel->function);
    note_at(kernel->where, "add one, as in 'int i', or use '#pragma kgen team'");
}

static bool read_index(KernelReading *reading, Parameter *index, CXType type)
{
    if (type.kind == CXType_Record && !find_integer_behind(reading, index, &type))
        return false;
    const long long bits = 8 * clang_Type_getSizeOf(type);
    if (!is_integer(type) || type.kind == CXType_Bool || bits > 64) {
        error_at(index->where,
                 "the index '%s' has type '%s'; it must be an integer, or a class built from one",
                 index->name, plain_type_text(type));
        if (!find_clause(reading->pragma, CLAUSE_INDEX))
            note_at(reading->kernel.where,
                    "the first parameter is the index unless index(name) names another");
        return false;
    }
    const bool is_signed = type.kind >= CXType_Char_S;
    const int64_t max = INT64_MAX >> (bits == 64 ? 0 : 64 - bits - !is_signed);
    index->limits = (kgen_index_limits){is_signed ? -max - 1 : 0, max};
    index->ir_type = ir_type_of(type);
    index->type = (Declarator){format("%s ", plain_type_text(type)), ""};
    return true;
}

static bool read_value(KernelReading *reading, Parameter *parameter, CXType type)
{
    if (parameter->is_pointer) {
        const CXType element = pointee_of(type);
        const long long size = clang_Type_getSizeOf(element);
        parameter->element = plain_type_text(element);
        parameter->element_size = size > 0 ? (size_t)size : 0;
        parameter->element_padding = padding_at_end(element);
        parameter->has_const_elements = clang_isConstQualifiedType(element);
        return true;
    }
    parameter->members =
        members_within(type, parameter->role == ROLE_OBJECT ? "" : parameter->name);
    /* A copy for each call keeps one call's changes to the object from the next. */
    if (parameter->role == ROLE_OBJECT &&
        (!clang_CXXMethod_isConst(reading->function) || has_mutable_field(type)))
        parameter->wrapped_in = plain_type_text(type);
    return check_copyable(reading, parameter, type);
}

/* Declares the type under its new name too, because the device's copy of INPUT also reads the
 * header. */
static const char *with_both_names(const Unit *unit, const char *declaration)
{
    const char *written = written_text(unit, declaration);
    return equal(written, declaration) ? declaration : format("%s; %s", declaration, written);
}

static void name_for_launcher(KernelReading *reading, Parameter *parameter, CXType written)
{
    ModuleReader *reader = reading->reader;
    TypeNaming naming = {.unit = reader->unit,
                         .parameter = parameter,
                         .is_for_source = reading->kernel.loop != NULL};
    const bool is_address = parameter->is_pointer || parameter->role == ROLE_REDUCE;
    const CXType passed =
        !parameter->is_reference
            ? written
            : clang_getPointeeType(is_reference(written) ? written
                                                         : clang_getCanonicalType(written));
    parameter->type = name_type(&naming, passed);
    if (parameter->role == ROLE_REDUCE && parameter->is_reference)
        parameter->type.before = format("%s*", parameter->type.before);
    const CXType content =
        is_address ? pointee_of(clang_getCanonicalType(parameter->is_pointer ? passed : written))
                   : passed;
    parameter->canonical_type =
        is_address ? format("%s *", type_text(content)) : plain_type_text(content);
    parameter->number = number_type_of(content);
    parameter->fortran = is_address ? "type(c_ptr)" : fortran_type(passed);
    parameter->size = is_address ? sizeof(void *) : (size_t)clang_Type_getSizeOf(passed);
    if (naming.is_for_source)
        return;
    const int *rank = map_get(&reader->unit->preparation.row_ranks,
                              format("%s %s", name_of(reading->function), parameter->name));
    const Declarator as_written = {written_text(reader->unit, parameter->type.before),
                                   parameter->type.after};
    if (rank || !equal(as_written.before, parameter->type.before))
        parameter->type_in_c = rank ? pointer_to_rows(as_written, *rank) : as_written;
    reading->kernel.needs_cxx |= naming.needs_cxx;
    note_shared_types(reading, passed, is_address, &naming);
    EACH(needed, naming.prerequisites) {
        if (needed->declaration && reader->module->is_c)
            needed->declaration = with_both_names(reader->unit, needed->declaration);
        const char *key = needed->include
                              ? needed->include
                              : format("%s %s", join(needed->namespaces, " "), needed->declaration);
        if (!map_get(&reader->prerequisites, format("%d%s", needed->needs_cxx, key)))
            PUSH(reader->module->prerequisites, *needed);
        map_put(&reader->prerequisites, format("%d%s", needed->needs_cxx, key), needed);
    }
}

/* Pointed-to types are checked where the function uses them; see lower/unsupported_types.h. */
static bool check_device_type(KernelReading *reading, const Parameter *parameter, CXType declared)
{
    Unit *unit = reading->reader->unit;
    const Backend *backend = unit->options->backend;
    CXType innermost = referred(declared);
    while (is_pointer_like(innermost))
        innermost = pointee_of(innermost);
    unit->complex.is_reached |= innermost.kind == CXType_Complex;
    if (innermost.kind == CXType_Complex && backend->lacks_gnu_types) {
        error_at(parameter->where, "nvcc cannot pass '%s', whose complex type kgen cannot replace",
                 parameter->name);
        note_at(parameter->where, "spell the type out on one line, as in 'double _Complex'");
        return false;
    }
    const bool is_accumulator = parameter->role == ROLE_REDUCE;
    const char *found =
        backend->is_gpu && (is_accumulator || !parameter->is_pointer)
            ? long_double_in(unit, is_accumulator ? pointee_of(declared) : referred(declared))
            : NULL;
    if (!found)
        return true;
    error_at(parameter->where, "'%s' holds a %s, which the %s backend's devices do not have",
             parameter->role == ROLE_OBJECT ? reading->kernel.function : parameter->name, found,
             backend->name);
    note_at(parameter->where,
            "a GPU would take it for a double, which has another size; use double");
    return false;
}

static bool read_parameter(KernelReading *reading, Parameter *parameter, CXCursor cursor)
{
    const CXType declared = type_of(cursor);
    const CXType type = clang_getCanonicalType(referred(declared));
    if (is_reference(declared) && parameter->role != ROLE_REDUCE &&
        (declared.kind == CXType_RValueReference || !clang_isConstQualifiedType(type) ||
         is_array(type))) {
        error_at(
            parameter->where,
            "parameter '%s' is a reference to the caller's object, which a kernel cannot reach",
            parameter->name);
        note_at(parameter->where,
                "take it by value or by const reference, or take a pointer to device memory");
        return false;
    }
    parameter->ir_type = parameter->is_pointer ? POINTER_TYPE : ir_type_of(type);
    if (parameter->role == ROLE_TEAM)
        return true;
    if (parameter->role == ROLE_INDEX)
        return read_index(reading, parameter, type);
    if (parameter->role == ROLE_ACTIVE || parameter->role == ROLE_FINAL) {
        parameter->type = (Declarator){format("%s ", plain_type_text(type)), ""};
        if (!is_integer(type))
            error_at(parameter->where, "'%s' is named by %s(), so it must be a bool",
                     parameter->name, parameter->role == ROLE_FINAL ? "final" : "active");
        return is_integer(type);
    }
    if (!check_device_type(reading, parameter, declared))
        return false;
    const bool is_sound = parameter->role == ROLE_REDUCE
                              ? read_reduction(reading, parameter, declared)
                              : read_value(reading, parameter, type);
    if (is_sound)
        name_for_launcher(reading, parameter, clang_getCursorType(cursor));
    return is_sound;
}

static void check_total_size(const KernelReading *reading)
{
    const Kernel *kernel = &reading->kernel;
    const Options *options = reading->reader->unit->options;
    const size_t piece =
        kernel->rank > KGEN_MAX_RANK ? sizeof(kgen_folded_piece) : sizeof(kgen_piece);
    size_t bytes = kernel->kind == KERNEL_RANGE ? piece : 0;
    const Parameter *largest = NULL;
    EACH(parameter, kernel->parameters) {
        /* An upper bound on its alignment: the lowest set bit of its size. */
        const size_t lowest_bit = parameter->size & -parameter->size;
        const size_t alignment =
            lowest_bit < _Alignof(max_align_t) ? lowest_bit : _Alignof(max_align_t);
        bytes += (alignment ? -bytes % alignment : 0) + parameter->size;
        largest = !largest || parameter->size > largest->size ? parameter : largest;
    }
    if (!largest || bytes <= (size_t)options->backend->parameter_bytes)
        return;
    error_at(location_of(reading->reader->unit, reading->function),
             "the parameters of '%s' take %zu bytes, and a launch carries at most %d",
             kernel->function, bytes, options->backend->parameter_bytes);
    note_at(largest->where, "'%s' takes %zu bytes; pass a pointer to device memory instead",
            largest->name, largest->size);
}

bool read_parameters(KernelReading *reading)
{
    const size_t mark = diagnostics_mark();
    Kernel *kernel = &reading->kernel;
    if (clang_Cursor_getNumArguments(reading->function) > MOST_PARAMETERS) {
        error_at(location_of(reading->reader->unit, reading->function),
                 "'%s' has more than the limit of %d parameters; put some in a struct",
                 kernel->function, MOST_PARAMETERS);
        return false;
    }
    list_parameters(reading);
    assign_roles(reading);
    if (!read_scan_clauses(reading))
        return false;
    bool is_complete = true;
    unsigned position = 0;
    EACH(parameter, kernel->parameters)
        is_complete &=
            read_parameter(reading, parameter,
                           parameter->role == ROLE_OBJECT
                               ? reading->object
                               : clang_Cursor_getArgument(reading->function, position++));
    EACH(parameter, kernel->parameters)
        if (parameter->brackets.subscript && !has_errors_since(mark))
            is_complete &= read_subscript(reading, parameter);
    check_total_size(reading);
    if (is_complete)
        check_reduced_size(kernel);
    return is_complete && !has_errors_since(mark);
}
