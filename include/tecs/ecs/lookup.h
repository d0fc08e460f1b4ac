// The inline part of finding a component, and of spawning. Nothing here is for direct use.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

enum {
    TECS_VIEWS_ = 1024,
    TECS_STAMP_SHIFT_ = 8,
    TECS_STAMP_SPARSE_ = 1,
    TECS_PAGE_SLOTS_ = 512, // a page of a sparse component starts with a byte for each
    TECS_PAGE_CELLS_ = 576, // where their values start
    TECS_PRESENT_ = 3,
    TECS_RECIPES_ = 64,
    TECS_RECIPE_VALUES_ = 16,
};

// Where an entity is.
typedef struct tecs_slot_ {
    int32_t stamp; // its generation, above flags; negative if it is dead
    uint32_t table, row;
} tecs_slot_;

// A view is a column, or a page of a sparse component, that was looked up before. Its key is its type's plus the number
// of its table or page, and also says where it is kept.
typedef enum tecs_view_kind_ {
    TECS_READ_VIEW_,
    TECS_WRITE_VIEW_,
    TECS_PAGE_VIEW_, // of a page that no query has to be told about
} tecs_view_kind_;

// The rows of one table that one query has yet to visit: a bit for each.
typedef struct tecs_changes_ {
    uint64_t *words;
    bool any;          // some bit may be set
    uint32_t capacity; // in rows
    const struct tecs_query *query;
} tecs_changes_;

typedef struct tecs_watchers_ {
    tecs_changes_ **at;
    uint32_t count, capacity;
} tecs_watchers_;

// Nothing here waits for a word to arrive, so the cache misses of scattered writes overlap.
static inline void tecs_mark_(const tecs_watchers_ *watchers, uint32_t row)
{
    for (uint32_t i = watchers->count; i--;) {
        tecs_changes_ *changes = watchers->at[i];
        changes->words[row / 64] |= (uint64_t)1 << row % 64;
        changes->any = true;
    }
}

// What a spawn found out, for the next with the same types in the same order.
typedef struct tecs_recipe_ {
    uint32_t value_count; // 0 if the recipe is void
    bool staged;
    struct tecs_table *table;
    uint64_t unwritten; // a bit for each column that takes its defaults
    uint32_t types[TECS_RECIPE_VALUES_];
    uint8_t *columns[TECS_RECIPE_VALUES_];
} tecs_recipe_;

typedef struct tecs_new_row_ {
    tecs_entity entity; // 0 if there is no room
    size_t row;
} tecs_new_row_;

tecs_new_row_ tecs_follow_recipe_(tecs_world *world, const tecs_recipe_ *recipe);
tecs_entity tecs_spawn_slowly_(tecs_world *world, const tecs_value *values, size_t count);

// The start of a world.
typedef struct tecs_directory_ {
    tecs_slot_ *slots;
    uint32_t slot_count, slot_capacity;
    uint64_t open_scopes;
    void *calls;
    uint32_t call_count, call_capacity;
    uint64_t view_keys[3][TECS_VIEWS_];
    uint8_t *views[3][TECS_VIEWS_];
    const tecs_watchers_ *watchers[TECS_VIEWS_]; // of each write view; NULL for none
    tecs_recipe_ recipes[TECS_RECIPES_];
} tecs_directory_;

#define TECS_UNROLLED_ _Pragma("GCC unroll 16")
#ifdef __OPTIMIZE__
#define TECS_QUICK_ __attribute__((always_inline)) static inline
#else
#define TECS_QUICK_ static inline
#endif

typedef uint64_t tecs_small_value_[8];

// Word by word, the compiler takes the fields of a small value straight from their registers. A wider load of what
// was just written in pieces would wait for the writes to reach the cache.
TECS_QUICK_ void *tecs_copy_(void *to, const void *from, size_t size)
{
    if (!__builtin_constant_p(size) || size > sizeof(tecs_small_value_) || size % 4)
        return size ? __builtin_memmove(to, from, size) : to;
    uint32_t words[sizeof(tecs_small_value_) / 4];
    TECS_UNROLLED_
    for (size_t i = 0; i < size / 4; i++)
        __builtin_memcpy(&words[i], (const uint8_t *)from + 4 * i, 4);
    TECS_UNROLLED_
    for (size_t i = 0; i < size / 4; i++)
        __builtin_memcpy((uint8_t *)to + 4 * i, &words[i], 4);
    return to;
}

// The library gets a copy of a small value, so that on the quick ways it need never lie in memory.
TECS_QUICK_ const void *tecs_hand_over_(const tecs_value *value, tecs_small_value_ copy)
{
    return value->data && value->size_ - 1 < sizeof(tecs_small_value_) ? tecs_copy_(copy, value->data, value->size_)
                                                                       : value->data;
}

// These give NULL where the library has to take a closer look.

static inline void *tecs_view_cell_(const tecs_world *world, const tecs_type *type, uint32_t table, uint32_t row,
                                    size_t size, tecs_view_kind_ kind)
{
    const tecs_directory_ *directory = (const tecs_directory_ *)world;
    uint64_t key = type->key_ + table;
    if (__builtin_expect(directory->view_keys[kind][key % TECS_VIEWS_] != key, 0))
        return NULL;
    uint8_t *cell = directory->views[kind][key % TECS_VIEWS_] + row * size;
    if (!cell)
        __builtin_unreachable();
    return cell;
}

static inline const tecs_watchers_ *tecs_view_watchers_(const tecs_world *world, const tecs_type *type, uint32_t table)
{
    return ((const tecs_directory_ *)world)->watchers[(type->key_ + table) % TECS_VIEWS_];
}

static inline tecs_slot_ *tecs_living_slot_(const tecs_world *world, tecs_entity entity)
{
    const tecs_directory_ *directory = (const tecs_directory_ *)world;
    if (__builtin_expect((uint32_t)entity >= directory->slot_count, 0))
        return NULL;
    tecs_slot_ *slot = &directory->slots[(uint32_t)entity];
    if (!slot)
        __builtin_unreachable();
    return __builtin_expect((uint64_t)slot->stamp >> TECS_STAMP_SHIFT_ == entity >> 32, 1) ? slot : NULL;
}

static inline void *tecs_slot_cell_(const tecs_world *world, const tecs_slot_ *slot, const tecs_type *type, size_t size,
                                    tecs_view_kind_ kind)
{
    void *cell = slot ? tecs_view_cell_(world, type, slot->table, slot->row, size, kind) : NULL;
    if (kind == TECS_WRITE_VIEW_ && cell && tecs_view_watchers_(world, type, slot->table))
        tecs_mark_(tecs_view_watchers_(world, type, slot->table), slot->row);
    return cell;
}

// Adds a sparse component, or without `data` removes it, if that is all there is to do.
TECS_QUICK_ bool tecs_sparse_put_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data,
                                  size_t size)
{
    tecs_directory_ *directory = (tecs_directory_ *)world;
    uint32_t at = (uint32_t)entity;
    uint64_t key = type->key_ + at / TECS_PAGE_SLOTS_;
    tecs_slot_ *slot = tecs_living_slot_(world, entity);
    if (__builtin_expect(!slot || directory->view_keys[TECS_PAGE_VIEW_][key % TECS_VIEWS_] != key ||
                             (directory->open_scopes | directory->call_count),
                         0))
        return false;
    uint8_t *page = directory->views[TECS_PAGE_VIEW_][key % TECS_VIEWS_];
    if (data) {
        slot->stamp |= TECS_STAMP_SPARSE_;
        tecs_copy_(page + TECS_PAGE_CELLS_ + at % TECS_PAGE_SLOTS_ * size, data, size);
    }
    page[at % TECS_PAGE_SLOTS_] = data ? TECS_PRESENT_ : 0;
    return true;
}

static inline tecs_recipe_ *tecs_recipe_place_(tecs_world *world, const tecs_value *values, size_t count)
{
    size_t hash = values[0].type->index + values[count - 1].type->index * 9 + count * 21;
    return &((tecs_directory_ *)world)->recipes[hash % TECS_RECIPES_];
}

TECS_QUICK_ tecs_entity tecs_spawn_by_recipe_(tecs_world *world, const tecs_value *values, size_t count,
                                              void (*copy)(uint8_t *column, size_t row, const tecs_value *value))
{
    const tecs_recipe_ *recipe = count - 1 < TECS_RECIPE_VALUES_ ? tecs_recipe_place_(world, values, count) : NULL;
    if (__builtin_expect(!recipe || recipe->value_count != count, 0))
        return 0;
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++)
        if (__builtin_expect(recipe->types[i] != values[i].type->index || !values[i].data, 0))
            return 0;
    tecs_new_row_ made = tecs_follow_recipe_(world, recipe);
    if (__builtin_expect(!made.entity, 0))
        return 0;
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++)
        copy(recipe->columns[i], made.row, &values[i]);
    return made.entity;
}

TECS_QUICK_ void tecs_copy_value_(uint8_t *column, size_t row, const tecs_value *value)
{
    size_t size = value->size_ ? value->size_ : value->type->size;
    tecs_copy_(column + row * size, value->data, size);
}

TECS_END_C
