// One build of the game's code, loaded, with its functions and static variables by name.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <elfutils/libdw.h>
#include <stdio.h>
#include <tecs/base.h>

typedef struct tecs_symbol {
    uint8_t *address;
    size_t size;  // of a variable; 0 for a function
    uint64_t key; // the same in every build: from its file, its function and its name
    Dwarf_Die entry;
    bool is_migrated; // a later build had its match, or it holds nothing to migrate
} tecs_symbol;

typedef struct tecs_memory_span {
    uint8_t *start;
    size_t size;
} tecs_memory_span;

typedef struct tecs_library {
    int (*main)(int argc, char **argv);
    tecs_memory_span code, data; // `data` is the writable segment
    ARRAY(tecs_symbol) symbols;  // by rising address
    tecs_index by_key;

    // Copies of the data: as it was loaded, and as the game's plugin left it.
    uint8_t *loaded, *after_plugin;

    uint8_t *base;
    FILE *file;
    Dwarf *dwarf;
} tecs_library;

bool tecs_library_open(tecs_library *library, const char *path);
void tecs_library_close(tecs_library *library); // its code and data stay mapped, since anything may point into them

const tecs_symbol *tecs_library_find_match(const tecs_library *library,
                                           const tecs_symbol *other);                        // NULL if it has none
const tecs_symbol *tecs_library_symbol_at(const tecs_library *library, const void *address); // includes its end

static inline bool tecs_memory_span_holds(tecs_memory_span span, const void *address)
{
    return (uintptr_t)address - (uintptr_t)span.start < span.size;
}
