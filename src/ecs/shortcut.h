// What a move between two archetypes that differ by one type found out, for the next.
#pragma once

#include <tecs/ecs/lookup.h>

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

// Nothing is found by way of the slot, so the processor need not wait for one move to begin the next.
static inline tecs_shortcut *tecs_shortcut_for(tecs_shortcut all[2][SHORTCUTS], const tecs_type *type, bool adding)
{
    return &all[adding][type->index % SHORTCUTS];
}

// Makes a shortcut from the entity's table, if that is known to differ from another by this type alone.
bool tecs_shortcut_find(tecs_world *world, const tecs_slot_ *slot, const tecs_type *type, bool adding);

// These move an entity at once, and give true. There must be room within the shortcut's `capacity`.
bool tecs_shortcut_add(tecs_slot_ *slots, const tecs_shortcut *way, tecs_slot_ *slot, const void *data);
bool tecs_shortcut_remove(tecs_slot_ *slots, const tecs_shortcut *way, tecs_slot_ *slot);
