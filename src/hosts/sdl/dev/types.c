// Comparing types across two builds.
#include "hosts/sdl/dev/types.h"

#include "base/index.h"

#include <dwarf.h>
#include <string.h>

bool tecs_dwarf_type(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type) && !dwarf_peel_type(type, type);
}

size_t tecs_dwarf_size(Dwarf_Die *type)
{
    Dwarf_Word size;
    return dwarf_aggregate_size(type, &size) ? 0 : size;
}

Dwarf_Word tecs_dwarf_number(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr_integrate(entry, attribute, &found), &number) ? 0 : number;
}

static bool same_name(Dwarf_Die *a, Dwarf_Die *b)
{
    const char *first = dwarf_diename(a), *second = dwarf_diename(b);
    return first && second ? !strcmp(first, second) : first == second;
}

static bool same_number(Dwarf_Die *a, Dwarf_Die *b, unsigned attribute)
{
    return tecs_dwarf_number(a, attribute) == tecs_dwarf_number(b, attribute);
}

// ---- Variables ----

// `met` holds the pairs of types that are being compared or have been, since a struct may point to itself.
static bool same_type(tecs_index *met, Dwarf_Die *old_entry, Dwarf_Die *new_entry);

// The members of a struct or a union, or the dimensions of an array.
static bool same_parts(tecs_index *met, Dwarf_Die *old_type, Dwarf_Die *new_type)
{
    static const unsigned places[] = {DW_AT_data_member_location, DW_AT_data_bit_offset,
                                      DW_AT_bit_offset,           DW_AT_bit_size,
                                      DW_AT_upper_bound,          DW_AT_count};
    Dwarf_Die a, b;
    int a_end = dwarf_child(old_type, &a), b_end = dwarf_child(new_type, &b);
    for (; !a_end && !b_end; a_end = dwarf_siblingof(&a, &a), b_end = dwarf_siblingof(&b, &b)) {
        if (!same_name(&a, &b) || (dwarf_tag(&a) == DW_TAG_member && !same_type(met, &a, &b)))
            return false;
        for (size_t i = 0; i < sizeof places / sizeof *places; i++)
            if (!same_number(&a, &b, places[i]))
                return false;
    }
    return a_end && b_end;
}

// An enum may gain names, as long as none that it keeps changes its value.
static bool same_values(Dwarf_Die *old_type, Dwarf_Die *new_type)
{
    Dwarf_Die a, b;
    for (int a_end = dwarf_child(old_type, &a); !a_end; a_end = dwarf_siblingof(&a, &a))
        for (int b_end = dwarf_child(new_type, &b); !b_end; b_end = dwarf_siblingof(&b, &b))
            if (same_name(&a, &b) && !same_number(&a, &b, DW_AT_const_value))
                return false;
    return true;
}

static bool same_type(tecs_index *met, Dwarf_Die *old_entry, Dwarf_Die *new_entry)
{
    Dwarf_Die a, b;
    bool has_a = tecs_dwarf_type(old_entry, &a), has_b = tecs_dwarf_type(new_entry, &b);
    if (!has_a || !has_b || dwarf_tag(&a) != dwarf_tag(&b))
        return !has_a && !has_b;
    if (dwarf_hasattr(&a, DW_AT_declaration) || dwarf_hasattr(&b, DW_AT_declaration))
        return same_name(&a, &b);
    uint64_t pair = dwarf_dieoffset(&a) << 32 | dwarf_dieoffset(&b);
    if (tecs_index_find(met, pair))
        return true;
    if (!tecs_index_add(met, pair, 1) || tecs_dwarf_size(&a) != tecs_dwarf_size(&b))
        return false;

    switch (dwarf_tag(&a)) {
    case DW_TAG_pointer_type:
        return same_type(met, &a, &b);
    case DW_TAG_array_type:
        return same_parts(met, &a, &b) && same_type(met, &a, &b);
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
        return same_parts(met, &a, &b);
    case DW_TAG_enumeration_type:
        return same_values(&a, &b);
    case DW_TAG_subroutine_type:
        return tecs_dwarf_same_call(a, b);
    default:
        return same_number(&a, &b, DW_AT_encoding);
    }
}

bool tecs_dwarf_same_type(Dwarf_Die old_variable, Dwarf_Die new_variable)
{
    tecs_index met = {0};
    bool same = same_type(&met, &old_variable, &new_variable);
    tecs_index_free(&met);
    return same;
}

// ---- Functions ----

static uint64_t shape_of(Dwarf_Die *entry)
{
    Dwarf_Die type;
    if (!tecs_dwarf_type(entry, &type))
        return 0;
    return tecs_dwarf_size(&type) << 24 | tecs_dwarf_number(&type, DW_AT_encoding) << 16 | (unsigned)dwarf_tag(&type);
}

static uint64_t signature_of(Dwarf_Die *function)
{
    uint64_t signature = shape_of(function);
    Dwarf_Die part;
    for (int end = dwarf_child(function, &part); !end; end = dwarf_siblingof(&part, &part))
        if (dwarf_tag(&part) == DW_TAG_formal_parameter)
            signature = signature * 1000003 + shape_of(&part);
    return signature;
}

bool tecs_dwarf_same_call(Dwarf_Die old_function, Dwarf_Die new_function)
{
    return signature_of(&old_function) == signature_of(&new_function);
}
