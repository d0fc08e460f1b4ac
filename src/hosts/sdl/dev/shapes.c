// Walking a variable's type: its members, its elements, and where each lies in the old build and in the new.
#include "hosts/sdl/dev/types.h"

#include <dwarf.h>
#include <string.h>

bool tecs_shape_of(Dwarf_Die entry, tecs_shape *shape)
{
    *shape = (tecs_shape){.entry = entry};
    if (!tecs_dwarf_type(&entry, &shape->type))
        return false;
    shape->size = tecs_dwarf_size(&shape->type);
    return true;
}

int tecs_shape_tag(tecs_shape shape)
{
    return dwarf_tag(&shape.type);
}

bool tecs_shape_is_same(tecs_shape old, tecs_shape edited)
{
    return old.size == edited.size && old.dimension == edited.dimension &&
           tecs_dwarf_same_type(old.entry, edited.entry);
}

// ---- Arrays ----

size_t tecs_shape_elements(tecs_shape array, tecs_shape *element)
{
    Dwarf_Die range;
    int end = dwarf_child(&array.type, &range);
    for (int i = 0; !end && i < array.dimension; i++)
        end = dwarf_siblingof(&range, &range);
    *element = array;
    if (end || !array.size)
        return 0;
    size_t length = dwarf_hasattr(&range, DW_AT_count) ? tecs_dwarf_number(&range, DW_AT_count)
                                                       : tecs_dwarf_number(&range, DW_AT_upper_bound) + 1;
    if (dwarf_siblingof(&range, &range))
        return tecs_shape_of(array.type, element) ? length : 0;
    element->dimension++;
    element->size /= length ? length : 1;
    return length;
}

bool tecs_shape_is_text(tecs_shape shape)
{
    tecs_shape element;
    if (tecs_shape_tag(shape) != DW_TAG_array_type || !tecs_shape_elements(shape, &element))
        return false;
    const char *name = dwarf_diename(&element.type);
    return name && !strcmp(name, "char");
}

// ---- Structs ----

// GCC counts a bit-field's place from the start of the struct. Clang counts it from the top of its storage unit.
static void place_member(tecs_member *member)
{
    Dwarf_Die *entry = &member->shape.entry;
    size_t bit =
        8 * tecs_dwarf_number(entry, DW_AT_data_member_location) + tecs_dwarf_number(entry, DW_AT_data_bit_offset);
    member->shape.bit_count = tecs_dwarf_number(entry, DW_AT_bit_size);
    if (dwarf_hasattr(entry, DW_AT_bit_offset))
        bit += 8 * member->shape.size - tecs_dwarf_number(entry, DW_AT_bit_offset) - member->shape.bit_count;
    member->offset = bit / 8;
    member->shape.first_bit = bit % 8;
}

bool tecs_shape_next_member(tecs_shape whole, tecs_member *member)
{
    Dwarf_Die entry = member->shape.entry;
    int end = entry.addr ? dwarf_siblingof(&entry, &entry) : dwarf_child(&whole.type, &entry);
    while (!end && (dwarf_tag(&entry) != DW_TAG_member || !tecs_shape_of(entry, &member->shape)))
        end = dwarf_siblingof(&entry, &entry);
    if (end)
        return false;
    member->name = dwarf_diename(&entry);
    member->unnamed += !member->name;
    place_member(member);
    return true;
}

bool tecs_shape_find_member(tecs_shape whole, const tecs_member *old, tecs_member *twin)
{
    for (*twin = (tecs_member){0}; tecs_shape_next_member(whole, twin);)
        if (old->name && twin->name ? !strcmp(old->name, twin->name)
                                    : old->name == twin->name && old->unnamed == twin->unnamed)
            return true;
    return false;
}

// A struct and its first member have one address. Only the pointer's type can tell which of them is meant.
static bool is_target(tecs_shape shape, const tecs_shape *target)
{
    return !target || (shape.size == target->size && tecs_shape_tag(shape) == tecs_shape_tag(*target));
}

bool tecs_shape_relocate(tecs_shape old, tecs_shape edited, const tecs_shape *target, size_t *offset)
{
    int tag = tecs_shape_tag(old);
    if ((!*offset && is_target(old, target)) || tecs_shape_is_same(old, edited))
        return true;
    if (*offset == old.size) { // the end, as of an array
        *offset = edited.size;
        return true;
    }
    size_t within = *offset, start = 0;
    if (tag == DW_TAG_array_type && tag == tecs_shape_tag(edited)) {
        size_t index = tecs_shape_elements(old, &old) ? within / old.size : 0;
        if (index >= tecs_shape_elements(edited, &edited))
            return false;
        within -= index * old.size;
        start = index * edited.size;
    } else if (tag == DW_TAG_structure_type && tag == tecs_shape_tag(edited)) {
        tecs_member member = {0}, twin;
        do {
            if (!tecs_shape_next_member(old, &member))
                return false;
        } while (within - member.offset >= member.shape.size);
        if (!tecs_shape_find_member(edited, &member, &twin))
            return false;
        within -= member.offset;
        start = twin.offset;
        old = member.shape;
        edited = twin.shape;
    } else {
        return !within;
    }
    bool found = tecs_shape_relocate(old, edited, target, &within);
    *offset = start + within;
    return found;
}

// ---- Numbers ----

tecs_field_kind tecs_shape_number(tecs_shape shape)
{
    if (tecs_shape_tag(shape) == DW_TAG_enumeration_type)
        return TECS_FIELD_INT;
    if (tecs_shape_tag(shape) != DW_TAG_base_type || shape.size > sizeof(uint64_t))
        return TECS_FIELD_OPAQUE;
    switch (tecs_dwarf_number(&shape.type, DW_AT_encoding)) {
    case DW_ATE_boolean:
        return TECS_FIELD_BOOL;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return TECS_FIELD_INT;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
        return TECS_FIELD_UINT;
    case DW_ATE_float:
        return shape.size >= sizeof(float) ? TECS_FIELD_FLOAT : TECS_FIELD_OPAQUE;
    default:
        return TECS_FIELD_OPAQUE;
    }
}

static size_t width_of(tecs_shape shape)
{
    return shape.bit_count ? shape.bit_count : 8 * shape.size;
}

uint64_t tecs_shape_read(tecs_shape shape, const uint8_t *place)
{
    size_t width = width_of(shape);
    uint64_t value = 0;
    for (size_t i = 0, bit = shape.first_bit; i < width; i++, bit++)
        value |= (uint64_t)(place[bit / 8] >> bit % 8 & 1) << i;
    bool is_signed = tecs_shape_tag(shape) == DW_TAG_base_type && tecs_shape_number(shape) == TECS_FIELD_INT;
    return is_signed && width && value >> (width - 1) ? value | ~(uint64_t)0 << (width - 1) : value;
}

void tecs_shape_write(tecs_shape shape, uint8_t *place, uint64_t value)
{
    for (size_t i = 0, bit = shape.first_bit; i < width_of(shape); i++, bit++)
        place[bit / 8] = (place[bit / 8] & ~(1U << bit % 8)) | (value >> i & 1) << bit % 8;
}

bool tecs_shape_renumber(tecs_shape old, tecs_shape edited, uint64_t *value)
{
    uint64_t mask = old.size < sizeof mask ? ((uint64_t)1 << 8 * old.size) - 1 : ~(uint64_t)0;
    Dwarf_Die a, b;
    for (int a_end = dwarf_child(&old.type, &a); !a_end; a_end = dwarf_siblingof(&a, &a)) {
        if ((tecs_dwarf_number(&a, DW_AT_const_value) & mask) != *value)
            continue;
        for (int b_end = dwarf_child(&edited.type, &b); !b_end; b_end = dwarf_siblingof(&b, &b))
            if (!strcmp(dwarf_diename(&a), dwarf_diename(&b))) {
                *value = tecs_dwarf_number(&b, DW_AT_const_value);
                return true;
            }
    }
    return false;
}
