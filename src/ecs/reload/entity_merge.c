// Merging the difference between two sample entities into a living one.
#include "ecs/reload/entity_merge.h"

#include "base/memory.h"
#include "ecs/world.h"

typedef struct related {
    tecs_entity *at;
    size_t count;
} related;

typedef size_t list_fn(tecs_world *world, tecs_entity entity, const tecs_type *type, tecs_entity *out, size_t capacity);

static bool list_family(tecs_merging *merging, list_fn *list, tecs_entity entity, related *family)
{
    family->count = list(merging->world, entity, TECS_TYPE(ChildOf), NULL, 0);
    family->at = tecs_arena_alloc(&merging->memory, family->count * sizeof(tecs_entity), _Alignof(tecs_entity));
    if (family->at)
        list(merging->world, entity, TECS_TYPE(ChildOf), family->at, family->count);
    return family->at;
}

// ---- Keeping the samples apart ----

static void note_spawn(tecs_world *world, const void *event, void *user)
{
    tecs_merging *merging = user;
    if (!ARRAY_PUSH(merging->spawned, ((const OnSpawn *)event)->entity))
        tecs_report_error(world, "a sample cannot be despawned");
}

bool tecs_merging_spawned(const tecs_merging *merging, tecs_entity entity)
{
    ARRAY_EACH (spawned, merging->spawned)
        if (*spawned == entity)
            return true;
    return false;
}

// Takes the entity's Key away for now, since the next sample will claim the same one.
static bool hide_key(tecs_merging *merging, tecs_entity entity)
{
    const Key *key = tecs_get(merging->world, entity, Key);
    if (!key || !key->value)
        return true;
    const char *copy = tecs_arena_text(&merging->memory, key->value);
    return copy && ARRAY_PUSH(merging->keys, (tecs_hidden_key){entity, copy}) &&
           tecs_set(merging->world, entity, TECS(Key, .value = NULL));
}

static bool keep_resources(tecs_merging *merging)
{
    ARRAY_EACH (each, merging->world->components.all) {
        const tecs_component *component = *each;
        if (!component->resource || !tecs_component_is(component, TECS_TYPE_PERSISTENT))
            continue;
        const void *value = tecs_arena_copy(&merging->memory, component->resource, component->size);
        if (!value || !ARRAY_PUSH(merging->resources, (tecs_kept_resource){&component->schema->type, value}))
            return false;
    }
    return true;
}

static void put_resources_back(const tecs_merging *merging)
{
    ARRAY_EACH (kept, merging->resources) {
        const tecs_component *component = tecs_component_known(merging->world, kept->type);
        if (component->resource)
            memcpy(component->resource, kept->value, component->size);
    }
}

bool tecs_merging_begin(tecs_merging *merging, tecs_world *world, tecs_entity entity)
{
    *merging = (tecs_merging){.world = world};
    related below;
    bool begun = keep_resources(merging) && list_family(merging, tecs_descendants_raw, entity, &below) &&
                 hide_key(merging, entity);
    for (size_t i = 0; begun && i < below.count; i++)
        begun = hide_key(merging, below.at[i]);
    return begun && tecs_observe(world, 0, OnSpawn, .call = note_spawn, .user = merging);
}

bool tecs_merging_sampled(tecs_merging *merging)
{
    put_resources_back(merging);
    for (uint32_t i = 0; i < merging->spawned.count; i++)
        if (!hide_key(merging, merging->spawned.at[i]))
            return false;
    return true;
}

void tecs_merging_despawn(tecs_merging *merging)
{
    for (uint32_t i = 0, count = merging->spawned.count; i < count; i++)
        tecs_despawn(merging->world, merging->spawned.at[i]);
}

// The second round takes what the observers of the first have spawned, such as loot.
void tecs_merging_end(tecs_merging *merging)
{
    tecs_world *world = merging->world;
    tecs_stop_observing(world, 0, OnSpawn, .call = note_spawn, .user = merging);
    tecs_merging_despawn(merging);
    put_resources_back(merging);
    ARRAY_EACH (hidden, merging->keys)
        if (tecs_alive(world, hidden->entity) && !tecs_merging_spawned(merging, hidden->entity))
            tecs_set(world, hidden->entity, TECS(Key, .value = hidden->key));
    tecs_merging_free(merging);
}

void tecs_merging_abandon(tecs_merging *merging)
{
    if (merging->world)
        tecs_stop_observing(merging->world, 0, OnSpawn, .call = note_spawn, .user = merging);
    merging->world = NULL;
}

void tecs_merging_free(tecs_merging *merging)
{
    tecs_free(merging->spawned.at);
    tecs_free(merging->keys.at);
    tecs_free(merging->resources.at);
    tecs_free(merging->sets.at);
    tecs_arena_free(&merging->memory);
    *merging = (tecs_merging){0};
}

// ---- Merging ----

static bool add_set(tecs_merging *merging, tecs_merge_set set)
{
    ARRAY_EACH (known, merging->sets)
        if (known->entity == set.entity || known->before == set.before)
            return true;
    return !tecs_alive(merging->world, set.entity) || !tecs_merging_spawned(merging, set.before) ||
           !tecs_merging_spawned(merging, set.after) || ARRAY_PUSH(merging->sets, set);
}

// A field that names an entity made along with the sample leads to one more set.
static bool merge_fields(tecs_merging *merging, const tecs_schema *schema, uint8_t *value, const uint8_t *before,
                         const uint8_t *after)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        for (size_t i = 0, at = leaf->offset; !leaf->unsaved && i < leaf->count; i++, at += leaf->size) {
            if (leaf->kind == TECS_FIELD_ENTITY && tecs_merging_spawned(merging, *(const tecs_entity *)(after + at))) {
                tecs_merge_set set = {*(tecs_entity *)(value + at), *(const tecs_entity *)(before + at),
                                      *(const tecs_entity *)(after + at)};
                if (!add_set(merging, set))
                    return false;
            } else if (tecs_elements_equal(leaf, value + at, before + at, 1)) {
                memcpy(value + at, after + at, leaf->size);
            }
        }
    }
    return true;
}

static bool merge_component(tecs_merging *merging, tecs_merge_set set, const tecs_type *type)
{
    tecs_world *world = merging->world;
    const tecs_component *component = tecs_component_known(world, type);
    if (component->relationship || component == world->components.key)
        return true;
    const void *value = tecs_get_raw(world, set.entity, type), *before = tecs_get_raw(world, set.before, type),
               *after = tecs_get_raw(world, set.after, type);
    if (!before)
        return value || tecs_set(world, set.entity, (tecs_value){.type = type, .data = after});
    if (value && !after && tecs_values_equal(component->schema, value, before))
        tecs_remove_raw(world, set.entity, type);
    if (!value || !after || tecs_values_equal(component->schema, before, after))
        return true;
    void *merged = tecs_arena_alloc(&merging->memory, component->size, component->schema->type.alignment);
    return merged && merge_fields(merging, component->schema, memcpy(merged, value, component->size), before, after) &&
           tecs_set(world, set.entity, (tecs_value){.type = type, .data = merged});
}

static bool merge_components_of(tecs_merging *merging, tecs_merge_set set, tecs_entity sample)
{
    size_t count = tecs_types_of(merging->world, sample, NULL, 0);
    const tecs_type **types = tecs_arena_alloc(&merging->memory, count * sizeof(void *), _Alignof(void *));
    if (!types)
        return false;
    tecs_types_of(merging->world, sample, types, count);
    for (size_t i = 0; i < count; i++) {
        bool done = sample == set.after && tecs_get_raw(merging->world, set.before, types[i]);
        if (!done && !merge_component(merging, set, types[i]))
            return false;
    }
    return true;
}

static const char *hidden_key_of(const tecs_merging *merging, tecs_entity entity)
{
    const char *key = NULL;
    ARRAY_EACH (hidden, merging->keys)
        key = hidden->entity == entity ? hidden->key : key;
    return key;
}

// Keys are put back in order, so a later entry wins.
static bool merge_key(tecs_merging *merging, tecs_merge_set set)
{
    const char *before = hidden_key_of(merging, set.before), *after = hidden_key_of(merging, set.after);
    return tecs_texts_equal(before, after) || !tecs_texts_equal(hidden_key_of(merging, set.entity), before) ||
           ARRAY_PUSH(merging->keys, (tecs_hidden_key){set.entity, after});
}

// Children are paired oldest first, which holds unless the game has despawned one.
static bool pair_children(tecs_merging *merging, tecs_merge_set set)
{
    related own, before, after;
    if (!list_family(merging, tecs_sources_raw, set.entity, &own) ||
        !list_family(merging, tecs_sources_raw, set.before, &before) ||
        !list_family(merging, tecs_sources_raw, set.after, &after))
        return false;
    if (before.count != after.count || own.count < before.count) {
        merging->partial = true;
        return true;
    }
    for (size_t i = 0; i < before.count; i++)
        if (!add_set(merging, (tecs_merge_set){own.at[i], before.at[i], after.at[i]}))
            return false;
    return true;
}

bool tecs_merging_apply(tecs_merging *merging, tecs_merge_set first)
{
    bool applied = add_set(merging, first);
    for (uint32_t i = 0; applied && i < merging->sets.count; i++) {
        tecs_merge_set set = merging->sets.at[i];
        applied = merge_components_of(merging, set, set.before) && merge_components_of(merging, set, set.after) &&
                  merge_key(merging, set) && pair_children(merging, set);
    }
    merging->partial |= merging->spawned.count > 2 * merging->sets.count;
    return applied;
}
