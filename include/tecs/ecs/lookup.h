// The inline part of finding a component. Nothing here is for direct use.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

enum {
    TECS_VIEWS_ = 1024,
    TECS_STAMP_SHIFT_ = 8,
};

// Where an entity is.
typedef struct tecs_slot_ {
    uint32_t stamp; // its generation, above flags
    uint32_t table, row;
} tecs_slot_;

// A column that was looked up before.
typedef struct tecs_view_ {
    uint64_t key;
    uint8_t *data;
} tecs_view_;

// The start of a world.
typedef struct tecs_directory_ {
    tecs_slot_ *at;
    uint32_t count, capacity;
    tecs_view_ views[2][TECS_VIEWS_];
} tecs_directory_;

// A view's key is its type's plus its table's number. One for writing is of a column whose changes no query tracks.
static inline tecs_view_ *tecs_view_at_(const tecs_world *world, uint64_t key, bool writing)
{
    return &((tecs_directory_ *)world)->views[writing][key % TECS_VIEWS_];
}

// These give NULL where the library has to take a closer look.

static inline void *tecs_view_cell_(const tecs_world *world, const tecs_type *type, uint32_t table, uint32_t row, size_t size,
                                    bool writing)
{
    const tecs_view_ *view = tecs_view_at_(world, type->key_ + table, writing);
    if (__builtin_expect(view->key != type->key_ + table, 0))
        return NULL;
    uint8_t *cell = view->data + row * size;
    if (!cell)
        __builtin_unreachable();
    return cell;
}

// A dead entity's table has no views.
static inline void *tecs_entity_cell_(const tecs_world *world, tecs_entity entity, const tecs_type *type, size_t size,
                                      bool writing)
{
    const tecs_directory_ *directory = (const tecs_directory_ *)world;
    if (__builtin_expect((uint32_t)entity >= directory->count, 0))
        return NULL;
    const tecs_slot_ *slot = &directory->at[(uint32_t)entity];
    if (__builtin_expect(slot->stamp >> TECS_STAMP_SHIFT_ != entity >> 32, 0))
        return NULL;
    return tecs_view_cell_(world, type, slot->table, slot->row, size, writing);
}

TECS_END_C
