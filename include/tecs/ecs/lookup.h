// What the inline functions see of a world, and how they find a component. Nothing here is for direct use.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

enum {
    TECS_CACHE_ENTRIES_ = 1024,
    TECS_STAMP_SHIFT_ = 8,
    TECS_STAMP_SPARSE_ = 1,
    TECS_PAGE_SLOTS_ = 512, // a page of a sparse component starts with a byte for each
    TECS_PAGE_CELLS_ = 576, // where their values start
    TECS_SPAWN_CACHES_ = 256,
    TECS_INLINE_VALUES_ = 24, // a spawn with more values is left to the library
};

// The bits of that byte. An entity has the component by id at once, and is shown with it to queries from the barrier.
enum {
    TECS_SPARSE_HAS_ = 1,
    TECS_SPARSE_SHOWN_ = 2,
    TECS_SPARSE_FLIPPED_ = 4, // the barrier has to bring TECS_SPARSE_SHOWN_ up to date
};

// Where an entity is.
typedef struct tecs_slot_ {
    int32_t stamp; // its generation, above flags; negative if it is dead
    uint32_t table, row;
} tecs_slot_;

// The column caches remember the columns, and the pages of sparse components, that were looked up before. An entry's
// key is its type's `key_` plus the number of its table or page. The key modulo TECS_CACHE_ENTRIES_ is its position.
typedef enum tecs_cache_kind_ {
    TECS_READ_CACHE_,
    TECS_WRITE_CACHE_,
    TECS_PAGE_CACHE_, // only for components whose changes no query has to hear of
} tecs_cache_kind_;

// The rows of one table that one query has yet to visit: a bit for each.
typedef struct tecs_change_bits_ {
    uint64_t *words;
    bool any;          // some bit may be set
    uint32_t capacity; // in rows
    const struct tecs_query *query;
} tecs_change_bits_;

typedef struct tecs_change_trackers_ {
    tecs_change_bits_ **at;
    uint32_t count, capacity;
} tecs_change_trackers_;

// No branch depends on the word that is loaded, so the cache misses of scattered writes overlap.
static inline void tecs_mark_changed_(const tecs_change_trackers_ *trackers, uint32_t row)
{
    for (uint32_t i = trackers->count; i--;) {
        tecs_change_bits_ *changes = trackers->at[i];
        changes->words[row / 64] |= (uint64_t)1 << row % 64;
        changes->any = true;
    }
}

typedef struct tecs_spawn_column_ {
    uint8_t *cells;       // NULL for a sparse component
    const void *fallback; // the value to write if the spawn gives none
    uint32_t type, size;
} tecs_spawn_column_;

// Where the spawns that give one list of types go, and what they write there.
typedef struct tecs_spawn_cache_ {
    uint32_t value_count, column_count;
    uint32_t layout;              // of the archetype when `cells` were looked up
    bool plain;                   // a copy of bytes is all that the values need
    bool derived;                 // one of the types is TECS_DERIVED
    struct tecs_table *root;      // the archetype with only the tag of the state that was on top
    struct tecs_table *archetype; // the root with all the types
    tecs_spawn_column_ columns[]; // one for each value, then one for each column that comes by requirement
} tecs_spawn_cache_;

// The first fields of a world.
typedef struct tecs_world_header_ {
    tecs_slot_ *slots;
    uint32_t slot_count, slot_capacity;
    uint64_t open_scopes;
    void *calls;
    uint32_t call_count, call_capacity;
    uint64_t cache_keys[3][TECS_CACHE_ENTRIES_];
    uint8_t *cached[3][TECS_CACHE_ENTRIES_];
    const tecs_change_trackers_ *trackers[TECS_CACHE_ENTRIES_]; // for each entry of the write cache; NULL for none
    tecs_spawn_cache_ *spawn_caches[TECS_SPAWN_CACHES_]; // plain ones that were used lately, by the hash of their types
} tecs_world_header_;

// These return NULL on a cache miss, and the caller then calls the library.

static inline void *tecs_cached_cell_(const tecs_world *world, const tecs_type *type, uint32_t table, uint32_t row,
                                      size_t size, tecs_cache_kind_ kind)
{
    const tecs_world_header_ *header = (const tecs_world_header_ *)world;
    uint64_t key = type->key_ + table;
    if (__builtin_expect(header->cache_keys[kind][key % TECS_CACHE_ENTRIES_] != key, 0))
        return NULL;
    uint8_t *cell = header->cached[kind][key % TECS_CACHE_ENTRIES_] + row * size;
    if (!cell)
        __builtin_unreachable();
    return cell;
}

static inline const tecs_change_trackers_ *tecs_cached_trackers_(const tecs_world *world, const tecs_type *type,
                                                                 uint32_t table)
{
    return ((const tecs_world_header_ *)world)->trackers[(type->key_ + table) % TECS_CACHE_ENTRIES_];
}

// The page of a sparse component that no query has to be told about.
static inline uint8_t *tecs_cached_page_(const tecs_world *world, const tecs_type *type, uint32_t slot)
{
    const tecs_world_header_ *header = (const tecs_world_header_ *)world;
    uint64_t key = type->key_ + slot / TECS_PAGE_SLOTS_;
    if (__builtin_expect(header->cache_keys[TECS_PAGE_CACHE_][key % TECS_CACHE_ENTRIES_] != key, 0))
        return NULL;
    return header->cached[TECS_PAGE_CACHE_][key % TECS_CACHE_ENTRIES_];
}

static inline tecs_slot_ *tecs_living_slot_(const tecs_world *world, tecs_entity entity)
{
    const tecs_world_header_ *header = (const tecs_world_header_ *)world;
    if (__builtin_expect((uint32_t)entity >= header->slot_count, 0))
        return NULL;
    tecs_slot_ *slot = &header->slots[(uint32_t)entity];
    if (!slot)
        __builtin_unreachable();
    return __builtin_expect((uint64_t)slot->stamp >> TECS_STAMP_SHIFT_ == entity >> 32, 1) ? slot : NULL;
}

static inline void *tecs_slot_cell_(const tecs_world *world, const tecs_slot_ *slot, const tecs_type *type, size_t size,
                                    tecs_cache_kind_ kind)
{
    void *cell = slot ? tecs_cached_cell_(world, type, slot->table, slot->row, size, kind) : NULL;
    if (kind == TECS_WRITE_CACHE_ && cell && tecs_cached_trackers_(world, type, slot->table))
        tecs_mark_changed_(tecs_cached_trackers_(world, type, slot->table), slot->row);
    return cell;
}

TECS_END_C
