// Entities and their components. A dead or stale id is safe everywhere: only tecs_set counts it as an error.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// tecs_spawn(world, TECS(Transform2D, .x = 10), TECS(Boss))
#define tecs_spawn(world, ...) tecs_spawn_(world, TECS_LIST_(__VA_ARGS__))
tecs_entity tecs_spawn_raw(tecs_world *world, const tecs_value *values, size_t value_count);

// Spawns `count` entities, all or none, and writes their ids to `ids` unless it is NULL.
// tecs_spawn_batch(world, 1000, NULL, TECS_EACH(Transform2D, places), TECS(Velocity, .x = 30))
#define tecs_spawn_batch(world, count, ids, ...) tecs_spawn_batch_raw(world, count, ids, TECS_LIST_(__VA_ARGS__))
bool tecs_spawn_batch_raw(tecs_world *world, size_t count, tecs_entity *ids, const tecs_value *values,
                          size_t value_count);

void tecs_despawn(tecs_world *world, tecs_entity entity); // with its children
void tecs_despawn_all(tecs_world *world);
bool tecs_alive(const tecs_world *world, tecs_entity entity);

// Adds or replaces: tecs_set(world, entity, TECS(Health, .points = 3))
#define tecs_set(world, entity, ...) tecs_set_(world, entity, __VA_ARGS__)
bool tecs_set_raw(tecs_world *world, tecs_entity entity, const tecs_type *type, const void *data);

// clang-format off
// The getters give NULL if the entity lacks the component. tecs_get_mut also records a change.
#define tecs_get(world, entity, T)     ((const T *)TECS_FIND_(world, entity, T, TECS_READ_CACHE_))
#define tecs_get_mut(world, entity, T) ((T *)TECS_FIND_(world, entity, T, TECS_WRITE_CACHE_))
#define tecs_has(world, entity, T)     (tecs_get(world, entity, T) != NULL)
#define tecs_remove(world, entity, T)  tecs_remove_(world, entity, TECS_TYPE(T), TECS_IS_SPARSE_(T))
// clang-format on
const void *tecs_get_raw(tecs_world *world, tecs_entity entity, const tecs_type *type);
void *tecs_get_mut_raw(tecs_world *world, tecs_entity entity, const tecs_type *type);
void tecs_remove_raw(tecs_world *world, tecs_entity entity, const tecs_type *type);

// Writes up to `capacity` of the entity's types, and returns how many it has.
size_t tecs_types_of(tecs_world *world, tecs_entity entity, const tecs_type **types, size_t capacity);

// A small number that no other living entity has, for indexing arrays of your own.
static inline uint32_t tecs_slot_of(tecs_entity entity)
{
    return (uint32_t)entity;
}

TECS_END_C

#include <tecs/ecs/inline.h>
