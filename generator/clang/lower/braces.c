#include "clang/lower/braces.h"

#include "clang/lower/expressions.h"
#include "clang/lower/implicit_calls.h"

/* Where in the object an item goes. */
typedef struct {
    CXType type;
    int64_t offset; /* unknown for a part whose value is not followed */
} Part;

typedef struct {
    Lowering *lowering;
    const Node *list;
    size_t next;
    Part *parts; /* one for each item; its type is invalid until it is paired */
} Filling;

static bool has_member(CXType type, enum CXCursorKind kind)
{
    if (type.kind != CXType_Record)
        return false;
    const Cursors members = members_of(clang_getTypeDeclaration(type));
    EACH(member, members)
        if ((member->kind == kind || clang_getTemplateCursorKind(*member) == kind) &&
            !clang_CXXMethod_isDefaulted(*member))
            return true;
    return false;
}

static bool may_have_member(CXType type, enum CXCursorKind kind)
{
    return has_member(type, kind) || has_member(type, CXCursor_CXXBaseSpecifier);
}

/* False if the item cannot become the part, and so begins the part's own list. */
static bool convert(Lowering *lowering, CXType part, const Node *item)
{
    const CXType type = type_of(item->cursor);
    Types arguments = {0};
    if (item->kind == CXCursor_InitListExpr && type.kind == CXType_Void) {
        EACH(child, item->children)
            PUSH(arguments, type_of((*child)->cursor));
    } else if (item->kind == CXCursor_InitListExpr || (is_array(part) && is_array(type)) ||
               (is_reference(part) && is_same_class(pointee_of(part), type))) {
        return true;
    } else if (is_same_class(part, type)) {
        add_implicit_call(lowering, IMPLICIT_COPY, part, item->cursor);
        return true;
    } else if (may_have_member(part, CXCursor_Constructor) ||
               may_have_member(type, CXCursor_ConversionFunction)) {
        PUSH(arguments, type);
    } else {
        return part.kind != CXType_Record && !is_array(part);
    }
    if (!is_array(part) && add_construction(lowering, part, arguments, item->cursor))
        return true;
    if (item->kind != CXCursor_InitListExpr && !has_member(part, CXCursor_Constructor) &&
        (part.kind == CXType_Record || is_array(part)))
        return false;
    add_effects(lowering, EFFECT(UNSEEN), "a constructor in a braced initialiser", item->cursor);
    return true;
}

/* As in `.x = 1` and `[2] = 1`. */
static bool is_designated(const Node *item)
{
    return item->kind == CXCursor_UnexposedExpr && item->children.count > 1 &&
           type_of(item->cursor).kind == CXType_Void;
}

static bool has_items_left(const Filling *filling)
{
    return filling->next < filling->list->children.count &&
           !is_designated(filling->list->children.items[filling->next]);
}

static Part part_at(Part whole, CXType type, int64_t offset)
{
    const bool is_known = whole.offset != UNKNOWN_OFFSET && offset != UNKNOWN_OFFSET;
    return (Part){type, is_known ? whole.offset + offset : UNKNOWN_OFFSET};
}

static Part field_of(Lowering *lowering, Part whole, CXCursor field)
{
    if (clang_Cursor_isBitField(field))
        return (Part){type_of(field), UNKNOWN_OFFSET};
    const int64_t offset = offset_of_field(whole.type, field);
    if (offset == UNKNOWN_OFFSET)
        add_effects(lowering, NOT_FOLLOWED, "a member at an unknown offset", field);
    return part_at(whole, type_of(field), offset);
}

static void fill(Filling *filling, Part whole);

static void fill_part(Filling *filling, Part part)
{
    if (!has_items_left(filling))
        return;
    const size_t before = filling->next;
    if (convert(filling->lowering, part.type, filling->list->children.items[before]))
        filling->parts[before] = part;
    else
        fill(filling, part);
    filling->next += filling->next == before;
}

static void fill(Filling *filling, Part whole)
{
    const CXType element = pointee_of(whole.type);
    for (int64_t n = 0; n < clang_getArraySize(whole.type) && has_items_left(filling); n++)
        fill_part(filling, part_at(whole, element, n * ir_type_of(element).size));
    if (whole.type.kind != CXType_Record)
        return;
    const CXCursor declaration = clang_getTypeDeclaration(whole.type);
    const Cursors members = members_of(declaration);
    EACH(member, members) {
        if (member->kind != CXCursor_CXXBaseSpecifier || !has_items_left(filling))
            continue;
        const CXType base = type_of(*member);
        if (base.kind != CXType_Record)
            add_effects(filling->lowering, EFFECT(UNSEEN), "a base class in a braced initialiser",
                        filling->list->cursor);
        fill_part(filling, part_at(whole, base, offset_of_base(whole.type, base)));
    }
    const Cursors fields = fields_of(whole.type);
    EACH(field, fields) {
        if (clang_Cursor_isBitField(*field) && !*name_of(*field))
            continue;
        fill_part(filling, field_of(filling->lowering, whole, *field));
        if (declaration.kind == CXCursor_UnionDecl)
            break;
    }
}

static void fill_designated(Filling *filling, Part whole, size_t position)
{
    const Node *item = filling->list->children.items[position];
    const Node *designator = item->children.items[item->children.count - 2];
    const CXCursor field = clang_getCursorReferenced(designator->cursor);
    const bool is_field = designator->kind == CXCursor_MemberRef;
    if (convert(filling->lowering, is_field ? type_of(field) : innermost_element(whole.type),
                last_child(item)) &&
        is_field && item->children.count == 2)
        filling->parts[position] = field_of(filling->lowering, whole, field);
}

/* The item as a value of the type, with the conversion that libclang does not show. */
static Ir *converted_item(Lowering *lowering, const Node *item, CXType type)
{
    const Lowered lowered = lower(lowering, item);
    const CXType from = type_of(item->cursor);
    const Type wanted = ir_type_of(referred(type));
    const bool changes_class = is_pointer_like(from) && pointee_of(from).kind == CXType_Record &&
                               pointee_of(type).kind == CXType_Record &&
                               !is_same_class(pointee_of(from), pointee_of(type));
    if (changes_class || (is_reference(type) && !is_similar(from, pointee_of(type))))
        add_effects(lowering, NOT_FOLLOWED, "a conversion in a braced initialiser", item->cursor);
    if (is_reference(type))
        return address_of(lowering, lowered);
    if (wanted.kind == TYPE_ARRAY && lowered.is_place)
        return new_load(wanted, lowered.ir);
    return new_conversion(wanted, value_of(lowered));
}

/* Lowers braces around one number, one pointer, or what a reference binds to. */
static Lowered lower_single(Lowering *lowering, const Node *list, CXType type)
{
    if (!list->children.count)
        return as_value(new_constant(ir_type_of(type), 0));
    const Node *item = last_child(list);
    convert(lowering, type, item);
    return is_similar(type_of(item->cursor), type) ? lower(lowering, item)
                                                   : as_value(converted_item(lowering, item, type));
}

Lowered lower_braces(Lowering *lowering, const Node *list)
{
    const CXType type = type_of(list->cursor);
    const size_t count = list->children.count;
    add_implicit_call(lowering, IMPLICIT_CONSTRUCT, type, list->cursor);
    add_implicit_call(lowering, IMPLICIT_DESTROY, type, list->cursor);
    if (type.kind == CXType_Void) /* a constructor's, which the braces around them have found */
        return lower_unknown(lowering, list, NOT_FOLLOWED, "a constructor in a braced initialiser");
    const Type made = ir_type_of(type);
    if (count == 1 && is_same_class(type, type_of(last_child(list)->cursor)))
        return lower_single(lowering, list, type);
    if (count <= 1 && made.kind != TYPE_OBJECT && made.kind != TYPE_ARRAY)
        return lower_single(lowering, list, type);

    Filling filling = {lowering, list, 0, arena_alloc(count * sizeof(Part))};
    fill(&filling, (Part){type, 0});
    for (size_t n = 0; n < count; n++)
        if (is_designated(list->children.items[n]))
            fill_designated(&filling, (Part){type, 0}, n);
    const Variable *object = new_variable(lowering, "(braces)", STORAGE_LOCAL, made);
    Irs steps = {0};
    PUSH(steps, new_variable_address(IR_DECLARE, object));
    for (size_t n = 0; n < count; n++) {
        const Node *item = list->children.items[n];
        const Part part = filling.parts[n];
        if (part.type.kind == CXType_Invalid) {
            /* The lanes of a vector are numbers, whose values are not followed. */
            Ir *unpaired =
                new_opaque(made, type.kind == CXType_Record || is_array(type) ? NOT_FOLLOWED : 0,
                           "an item of a braced initialiser");
            PUSH(unpaired->operands, load_variable(object));
            PUSH(unpaired->operands, lower_value(lowering, item));
            PUSH(steps, new_store(made, new_variable_address(IR_VARIABLE, object), unpaired));
            continue;
        }
        Ir *value =
            converted_item(lowering, is_designated(item) ? last_child(item) : item, part.type);
        Ir *address = new_member_address(new_variable_address(IR_VARIABLE, object), part.offset);
        PUSH(steps, part.offset == UNKNOWN_OFFSET
                        ? new_conversion(VOID_TYPE, value)
                        : new_store(ir_type_of(part.type), address, value));
    }
    PUSH(steps, made.kind == TYPE_ARRAY ? new_variable_address(IR_VARIABLE, object)
                                        : load_variable(object));
    Ir *whole = new_sequence(IR_SEQUENCE, steps);
    return made.kind == TYPE_ARRAY ? as_place(whole, made) : as_value(whole);
}
