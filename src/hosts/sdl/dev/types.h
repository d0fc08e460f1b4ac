// The types of a game's variables and functions, as its debug information describes them.
#pragma once

#include <elfutils/libdw.h>
#include <tecs/ecs/type.h>

bool tecs_dwarf_type(Dwarf_Die *entry, Dwarf_Die *type); // without typedefs and qualifiers; false if it is void
size_t tecs_dwarf_size(Dwarf_Die *type);                 // 0 if it has none
Dwarf_Word tecs_dwarf_number(Dwarf_Die *entry, unsigned attribute); // 0 if it is absent

// Whether the bytes of the old variable mean the same to the new one, and so does all that they point to.
bool tecs_dwarf_same_type(Dwarf_Die old_variable, Dwarf_Die new_variable);

// Whether a call that is meant for the old function suits the new one.
bool tecs_dwarf_same_call(Dwarf_Die old_function, Dwarf_Die new_function);

// ---- type_layout.c ----

// The type of a variable, or of a part of one.
typedef struct tecs_type_layout {
    Dwarf_Die entry, type; // the variable or member, and its type without typedefs and qualifiers
    size_t size;
    int dimension;               // of an array that has several: how many of them are already indexed
    size_t first_bit, bit_count; // of a bit-field
} tecs_type_layout;

typedef struct tecs_member {
    const char *name; // NULL for an anonymous struct or union
    int unnamed;      // how many anonymous members there are up to this one
    size_t offset;
    tecs_type_layout layout;
} tecs_member;

bool tecs_layout_of(Dwarf_Die entry, tecs_type_layout *layout); // false if it is void
int tecs_layout_tag(tecs_type_layout layout);                   // a DW_TAG
bool tecs_layout_is_same(tecs_type_layout old, tecs_type_layout edited);

size_t tecs_layout_elements(tecs_type_layout array, tecs_type_layout *element); // returns their count
bool tecs_layout_is_text(tecs_type_layout layout);                              // an array of char

bool tecs_layout_next_member(tecs_type_layout whole, tecs_member *member); // `member` starts as {0}
bool tecs_layout_find_member(tecs_type_layout whole, const tecs_member *old, tecs_member *match);

// Turns a place in the old type into the same field's place in the edited one; false if that has none. `target` is the
// type of what is meant, or NULL for the outermost thing at that place.
bool tecs_layout_relocate(tecs_type_layout old, tecs_type_layout edited, const tecs_type_layout *target,
                          size_t *offset);

tecs_field_kind tecs_layout_number(tecs_type_layout layout);              // TECS_FIELD_OPAQUE if it is none
uint64_t tecs_layout_read(tecs_type_layout layout, const uint8_t *place); // of up to 8 bytes, which may be a bit-field
void tecs_layout_write(tecs_type_layout layout, uint8_t *place, uint64_t value);
bool tecs_layout_renumber(tecs_type_layout old, tecs_type_layout edited,
                          uint64_t *value); // of an enum; false if its name is gone
