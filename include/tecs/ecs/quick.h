// The inline functions behind the macros of entity.h, which includes this. Nothing here is for direct use.
#pragma once

#include <tecs/ecs/entity.h>
#include <tecs/ecs/lookup.h>

TECS_BEGIN_C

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

// ---- Spawning ----

typedef struct tecs_new_row_ {
    tecs_entity entity; // 0 if there is no room
    size_t row;
} tecs_new_row_;

tecs_new_row_ tecs_follow_recipe_(tecs_world *world, const tecs_recipe_ *recipe);
tecs_entity tecs_spawn_slowly_(tecs_world *world, const tecs_value *values, size_t count);

static inline tecs_recipe_ *tecs_recipe_place_(tecs_world *world, const tecs_value *values, size_t count)
{
    size_t hash = values[0].type->index + values[count - 1].type->index * 9 + count * 21;
    return &((tecs_directory_ *)world)->recipes[hash % TECS_RECIPES_];
}

// NULL if there is none for these values.
TECS_QUICK_ const tecs_recipe_ *tecs_recipe_for_(tecs_world *world, const tecs_value *values, size_t count)
{
    const tecs_recipe_ *recipe = count - 1 < TECS_RECIPE_VALUES_ ? tecs_recipe_place_(world, values, count) : NULL;
    if (__builtin_expect(!recipe || recipe->value_count != count, 0))
        return NULL;
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++)
        if (__builtin_expect(recipe->types[i] != values[i].type->index || !values[i].data, 0))
            return NULL;
    return recipe;
}

TECS_QUICK_ tecs_entity tecs_spawn_(tecs_world *world, const tecs_value *values, size_t count)
{
    if (!__builtin_constant_p(count) || count - 1 >= TECS_RECIPE_VALUES_)
        return tecs_spawn_raw(world, values, count);
    const tecs_recipe_ *recipe = tecs_recipe_for_(world, values, count);
    tecs_new_row_ made = {0, 0};
    if (__builtin_expect(recipe && (made = tecs_follow_recipe_(world, recipe)).entity, 1)) {
        TECS_UNROLLED_
        for (size_t i = 0; i < count; i++) {
            size_t size = values[i].size_ ? values[i].size_ : values[i].type->size;
            tecs_copy_(recipe->columns[i] + made.row * size, values[i].data, size);
        }
        return made.entity;
    }

    tecs_value copies[TECS_RECIPE_VALUES_];
    tecs_small_value_ bytes[TECS_RECIPE_VALUES_];
    TECS_UNROLLED_
    for (size_t i = 0; i < count; i++) {
        copies[i].type = values[i].type;
        copies[i].data = tecs_hand_over_(&values[i], bytes[i]);
        copies[i].each = false;
    }
    return tecs_spawn_slowly_(world, copies, count);
}

// ---- Setting and getting ----

bool tecs_set_living_(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data);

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

TECS_QUICK_ bool tecs_set_(tecs_world *world, tecs_entity entity, tecs_value value)
{
    if (value.sparse_ && value.data && tecs_sparse_put_(world, entity, value.type, value.data, value.size_))
        return true;
    const tecs_slot_ *slot = value.size_ && value.data && !value.sparse_ ? tecs_living_slot_(world, entity) : NULL;
    void *cell = tecs_slot_cell_(world, slot, value.type, value.size_, TECS_WRITE_VIEW_);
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

static inline const void *tecs_get_(tecs_world *world, tecs_entity entity, const tecs_type *type, size_t size)
{
    const void *cell = tecs_slot_cell_(world, tecs_living_slot_(world, entity), type, size, TECS_READ_VIEW_);
    return cell ? cell : tecs_get_raw(world, entity, type);
}

static inline void *tecs_get_mut_(tecs_world *world, tecs_entity entity, const tecs_type *type, size_t size)
{
    void *cell = tecs_slot_cell_(world, tecs_living_slot_(world, entity), type, size, TECS_WRITE_VIEW_);
    return cell ? cell : tecs_get_mut_raw(world, entity, type);
}

TECS_END_C
