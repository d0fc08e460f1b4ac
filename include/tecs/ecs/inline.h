// The inline functions behind the macros of entity.h, which includes this. Nothing here is for direct use.
#pragma once

#include <tecs/ecs/entity.h>
#include <tecs/ecs/lookup.h>

TECS_BEGIN_C

#define TECS_UNROLLED_ _Pragma("GCC unroll 24")
#ifdef __OPTIMIZE__
#define TECS_INLINE_ __attribute__((always_inline)) static inline
#else
#define TECS_INLINE_ static inline
#endif

typedef uint64_t tecs_small_value_[8];

// Word by word, the compiler takes the fields of a small value straight from their registers. A wider load of what
// was just written in pieces would wait for the writes to reach the cache.
TECS_INLINE_ void *tecs_copy_(void *to, const void *from, size_t size)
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

// The library gets a copy of a small value, so that on the fast path the value can stay in registers.
TECS_INLINE_ const void *tecs_hand_over_(const tecs_value *value, tecs_small_value_ copy)
{
    return value->data && value->size_ - 1 < sizeof(tecs_small_value_) ? tecs_copy_(copy, value->data, value->size_)
                                                                       : value->data;
}

// ---- Spawning ----

typedef struct tecs_new_row_ {
    tecs_entity entity; // 0 if the spawn has to take the library's slow path
    uint32_t row;
    uint32_t unfinished; // if not 0, tecs_spawn_finish_ must be called once the values are written
} tecs_new_row_;

tecs_new_row_ tecs_spawn_row_(tecs_world *world, tecs_spawn_cache_ *cache);
void tecs_spawn_finish_(tecs_world *world, tecs_entity entity);

TECS_INLINE_ uint32_t tecs_hash_types_(const tecs_value *values, size_t count)
{
    uint32_t hash = 0;
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++)
        hash = hash * 9 + values[i].type->index;
    return hash;
}

TECS_INLINE_ bool tecs_spawn_cache_fits_(const tecs_spawn_cache_ *cache, const tecs_value *values, size_t count)
{
    if (__builtin_expect(!cache || cache->value_count != count, 0))
        return false;
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++)
        if (__builtin_expect(cache->columns[i].type != values[i].type->index, 0))
            return false;
    return true;
}

TECS_INLINE_ tecs_entity tecs_spawn_(tecs_world *world, const tecs_value *values, size_t count)
{
    if (!__builtin_constant_p(count) || count - 1 >= TECS_INLINE_VALUES_)
        return tecs_spawn_raw(world, values, count);
    tecs_spawn_cache_ *cache =
        ((tecs_world_header_ *)world)->spawn_caches[tecs_hash_types_(values, count) % TECS_SPAWN_CACHES_];
    tecs_new_row_ made = {0, 0, 0};
    if (__builtin_expect(tecs_spawn_cache_fits_(cache, values, count) && (made = tecs_spawn_row_(world, cache)).entity,
                         1)) {
        TECS_UNROLLED_
        for (size_t i = 0; i < count; i++) {
            const tecs_spawn_column_ *column = &cache->columns[i];
            size_t size = values[i].size_ ? values[i].size_ : column->size;
            tecs_copy_(column->cells + made.row * size, values[i].data ? values[i].data : column->fallback, size);
        }
        if (__builtin_expect(made.unfinished, 0))
            tecs_spawn_finish_(world, made.entity);
        return made.entity;
    }

    tecs_value copies[TECS_INLINE_VALUES_];
    tecs_small_value_ bytes[TECS_INLINE_VALUES_];
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++) {
        copies[i].type = values[i].type;
        copies[i].data = tecs_hand_over_(&values[i], bytes[i]);
        copies[i].each = false;
    }
    return tecs_spawn_raw(world, copies, count);
}

// ---- Setting and getting ----

bool tecs_set_living_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data);

// Stages that the entity has a sparse component, or without `data` that it has not. Gives false unless the page is
// already on the barrier's list, which the library sees to at the first change.
TECS_INLINE_ bool tecs_sparse_put_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data,
                                   size_t size)
{
    tecs_slot_ *slot = tecs_living_slot_(world, entity);
    uint8_t *page = slot ? tecs_cached_page_(world, type, (uint32_t)entity) : NULL;
    uint64_t *flipped = page ? (uint64_t *)(page + TECS_PAGE_SLOTS_) : NULL;
    if (__builtin_expect(!flipped || !*flipped, 0))
        return false;
    size_t at = (uint32_t)entity % TECS_PAGE_SLOTS_;
    *flipped |= (uint64_t)1 << at / 8;
    page[at] = (page[at] & TECS_SPARSE_SHOWN_) | TECS_SPARSE_FLIPPED_ | (data ? TECS_SPARSE_HAS_ : 0);
    if (data) {
        slot->stamp |= TECS_STAMP_SPARSE_;
        tecs_copy_(page + TECS_PAGE_CELLS_ + at * size, data, size);
    }
    return true;
}

TECS_INLINE_ bool tecs_set_(tecs_world *world, tecs_entity entity, tecs_value value)
{
    if (value.sparse_ && value.data && tecs_sparse_put_(world, entity, value.type, value.data, value.size_))
        return true;
    const tecs_slot_ *slot = value.size_ && value.data && !value.sparse_ ? tecs_living_slot_(world, entity) : NULL;
    void *cell = tecs_slot_cell_(world, slot, value.type, value.size_, TECS_WRITE_CACHE_);
    if (cell) {
        tecs_copy_(cell, value.data, value.size_);
        return true;
    }
    tecs_small_value_ copy;
    return (slot ? tecs_set_living_ : tecs_set_raw)(world, entity, value.type, tecs_hand_over_(&value, copy));
}

static inline void tecs_remove_(tecs_world *world, tecs_entity entity, const tecs_type *type, bool sparse)
{
    if (!sparse || !tecs_sparse_put_(world, entity, type, NULL, 0))
        tecs_remove_raw(world, entity, type);
}

TECS_INLINE_ void *tecs_find_(tecs_world *world, tecs_entity entity, const tecs_type *type, size_t size, bool sparse,
                              tecs_cache_kind_ kind)
{
    const tecs_slot_ *slot = tecs_living_slot_(world, entity);
    if (!slot)
        return NULL;
    uint8_t *page = sparse ? tecs_cached_page_(world, type, (uint32_t)entity) : NULL;
    size_t at = (uint32_t)entity % TECS_PAGE_SLOTS_;
    if (page)
        return page[at] & TECS_SPARSE_HAS_ ? page + TECS_PAGE_CELLS_ + at * size : NULL;
    void *cell = sparse ? NULL : tecs_slot_cell_(world, slot, type, size, kind);
    if (__builtin_expect(cell != NULL, 1))
        return cell;
    return kind == TECS_WRITE_CACHE_ ? tecs_get_mut_raw(world, entity, type)
                                     : (void *)tecs_get_raw(world, entity, type);
}

#define TECS_FIND_(world, entity, T, kind) \
    tecs_find_(world, entity, TECS_TYPE(T), TECS_SIZE_(T), TECS_IS_SPARSE_(T), kind)

TECS_END_C
