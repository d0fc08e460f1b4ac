// Walking a variable's type: its members, its elements, and where each lies in the old build and in the new.
#include "hosts/sdl/dev/types.h"

#include <dwarf.h>
#include <string.h>

bool tecs_layout_of(Dwarf_Die entry, tecs_type_layout *layout)
{
    *layout = (tecs_type_layout){.entry = entry};
    if (!tecs_dwarf_type(&entry, &layout->type))
        return false;
    layout->size = tecs_dwarf_size(&layout->type);
    return true;
}

int tecs_layout_tag(tecs_type_layout layout)
{
    return dwarf_tag(&layout.type);
}

bool tecs_layout_is_same(tecs_type_layout old, tecs_type_layout edited)
{
    return old.size == edited.size && old.dimension == edited.dimension &&
           tecs_dwarf_same_type(old.entry, edited.entry);
}

// ---- Arrays ----

size_t tecs_layout_elements(tecs_type_layout array, tecs_type_layout *element)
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
        return tecs_layout_of(array.type, element) ? length : 0;
    element->dimension++;
    element->size /= length ? length : 1;
    return length;
}

bool tecs_layout_is_text(tecs_type_layout layout)
{
    tecs_type_layout element;
    if (tecs_layout_tag(layout) != DW_TAG_array_type || !tecs_layout_elements(layout, &element))
        return false;
    const char *name = dwarf_diename(&element.type);
    return name && !strcmp(name, "char");
}

// ---- Structs ----

// GCC counts a bit-field's place from the start of the struct. Clang counts it from the top of its storage unit.
static void place_member(tecs_member *member)
{
    Dwarf_Die *entry = &member->layout.entry;
    size_t bit =
        8 * tecs_dwarf_number(entry, DW_AT_data_member_location) + tecs_dwarf_number(entry, DW_AT_data_bit_offset);
    member->layout.bit_count = tecs_dwarf_number(entry, DW_AT_bit_size);
    if (dwarf_hasattr(entry, DW_AT_bit_offset))
        bit += 8 * member->layout.size - tecs_dwarf_number(entry, DW_AT_bit_offset) - member->layout.bit_count;
    member->offset = bit / 8;
    member->layout.first_bit = bit % 8;
}

bool tecs_layout_next_member(tecs_type_layout whole, tecs_member *member)
{
    Dwarf_Die entry = member->layout.entry;
    int end = entry.addr ? dwarf_siblingof(&entry, &entry) : dwarf_child(&whole.type, &entry);
    while (!end && (dwarf_tag(&entry) != DW_TAG_member || !tecs_layout_of(entry, &member->layout)))
        end = dwarf_siblingof(&entry, &entry);
    if (end)
        return false;
    member->name = dwarf_diename(&entry);
    member->unnamed += !member->name;
    place_member(member);
    return true;
}

bool tecs_layout_find_member(tecs_type_layout whole, const tecs_member *old, tecs_member *match)
{
    for (*match = (tecs_member){0}; tecs_layout_next_member(whole, match);)
        if (old->name && match->name ? !strcmp(old->name, match->name)
                                     : old->name == match->name && old->unnamed == match->unnamed)
            return true;
    return false;
}

// A struct and its first member have one address. Only the pointer's type can tell which of them is meant.
static bool is_target(tecs_type_layout layout, const tecs_type_layout *target)
{
    return !target || (layout.size == target->size && tecs_layout_tag(layout) == tecs_layout_tag(*target));
}

bool tecs_layout_relocate(tecs_type_layout old, tecs_type_layout edited, const tecs_type_layout *target, size_t *offset)
{
    int tag = tecs_layout_tag(old);
    if ((!*offset && is_target(old, target)) || tecs_layout_is_same(old, edited))
        return true;
    if (*offset == old.size) { // the end, as of an array
        *offset = edited.size;
        return true;
    }
    size_t within = *offset, start = 0;
    if (tag == DW_TAG_array_type && tag == tecs_layout_tag(edited)) {
        size_t index = tecs_layout_elements(old, &old) ? within / old.size : 0;
        if (index >= tecs_layout_elements(edited, &edited))
            return false;
        within -= index * old.size;
        start = index * edited.size;
    } else if (tag == DW_TAG_structure_type && tag == tecs_layout_tag(edited)) {
        tecs_member member = {0}, match;
        do {
            if (!tecs_layout_next_member(old, &member))
                return false;
        } while (within - member.offset >= member.layout.size);
        if (!tecs_layout_find_member(edited, &member, &match))
            return false;
        within -= member.offset;
        start = match.offset;
        old = member.layout;
        edited = match.layout;
    } else {
        return !within;
    }
    bool found = tecs_layout_relocate(old, edited, target, &within);
    *offset = start + within;
    return found;
}

// ---- Numbers ----

tecs_field_kind tecs_layout_number(tecs_type_layout layout)
{
    if (tecs_layout_tag(layout) == DW_TAG_enumeration_type)
        return TECS_FIELD_INT;
    if (tecs_layout_tag(layout) != DW_TAG_base_type || layout.size > sizeof(uint64_t))
        return TECS_FIELD_OPAQUE;
    switch (tecs_dwarf_number(&layout.type, DW_AT_encoding)) {
    case DW_ATE_boolean:
        return TECS_FIELD_BOOL;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return TECS_FIELD_INT;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
        return TECS_FIELD_UINT;
    case DW_ATE_float:
        return layout.size >= sizeof(float) ? TECS_FIELD_FLOAT : TECS_FIELD_OPAQUE;
    default:
        return TECS_FIELD_OPAQUE;
    }
}

static size_t width_of(tecs_type_layout layout)
{
    return layout.bit_count ? layout.bit_count : 8 * layout.size;
}

uint64_t tecs_layout_read(tecs_type_layout layout, const uint8_t *place)
{
    size_t width = width_of(layout);
    uint64_t value = 0;
    for (size_t i = 0, bit = layout.first_bit; i < width; i++, bit++)
        value |= (uint64_t)(place[bit / 8] >> bit % 8 & 1) << i;
    bool is_signed = tecs_layout_tag(layout) == DW_TAG_base_type && tecs_layout_number(layout) == TECS_FIELD_INT;
    return is_signed && width && value >> (width - 1) ? value | ~(uint64_t)0 << (width - 1) : value;
}

void tecs_layout_write(tecs_type_layout layout, uint8_t *place, uint64_t value)
{
    for (size_t i = 0, bit = layout.first_bit; i < width_of(layout); i++, bit++)
        place[bit / 8] = (place[bit / 8] & ~(1U << bit % 8)) | (value >> i & 1) << bit % 8;
}

bool tecs_layout_renumber(tecs_type_layout old, tecs_type_layout edited, uint64_t *value)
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
