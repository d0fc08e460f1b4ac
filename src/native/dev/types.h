// The types of a game's variables and functions, as its debug information describes them.
#pragma once

#include <elfutils/libdw.h>
#include <stdbool.h>

bool tecs_dwarf_type(Dwarf_Die *entry, Dwarf_Die *type); // without typedefs and qualifiers; false if it is void
size_t tecs_dwarf_size(Dwarf_Die *type);                 // 0 if it has none
Dwarf_Word tecs_dwarf_number(Dwarf_Die *entry, unsigned attribute); // 0 if it is absent

// Whether the bytes of the old variable mean the same to the new one, and so does all that they point to.
bool tecs_dwarf_same_type(Dwarf_Die old_variable, Dwarf_Die new_variable);

// Whether a call that is meant for the old function suits the new one.
bool tecs_dwarf_same_call(Dwarf_Die old_function, Dwarf_Die new_function);
