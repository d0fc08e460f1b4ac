// What a move between two archetypes that differ by one type found out, for the next.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SHORTCUTS = 32,
    SHORTCUT_LANES = 16
};

// A column that both archetypes have.
typedef struct tecs_lane {
    uint8_t *from, *to;
    uint32_t size;
} tecs_lane;

typedef struct tecs_shortcut {
    uint64_t key; // the type's plus the id of `from`; 0 if the shortcut is void
    struct tecs_table *from, *to;
    const struct tecs_column *odd; // the column of the type
    uint32_t capacity;             // of `to`; 0 if a move takes more than a copy of the row
    uint32_t small_size;           // of the type, if all lanes are of words; else UINT32_MAX
    const tecs_lane *words_end, *end;
    tecs_lane lanes[SHORTCUT_LANES]; // the ids, the other columns of 8 bytes, and the rest
} tecs_shortcut;
