// The index from a Key's text to its entity.
#include "ecs/commands/key.h"

#include "base/hash.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/slots.h"

#include <inttypes.h>

static const char *key_in(const tecs_world *world, uint32_t slot)
{
    bool alive = slot < world->slots.count && !(world->slots.at[slot].stamp & SLOT_DEAD);
    const Key *key = alive ? tecs_value_of(world, &world->slots.at[slot], world->components.key) : NULL;
    return key ? key->value : NULL;
}

static tecs_entity owner_of(const tecs_world *world, const char *key, tecs_entity except)
{
    uint64_t hash = tecs_hash_text(key);
    for (uint32_t probe = 0, slot; (slot = tecs_index_next(&world->commands.keys, hash, &probe));) {
        const char *held = slot == tecs_slot_of(except) ? NULL : key_in(world, slot);
        if (held && !strcmp(held, key))
            return tecs_entity_in(world, slot);
    }
    return 0;
}

tecs_entity tecs_by_key(tecs_world *world, const char *key)
{
    return key ? owner_of(world, key, 0) : 0;
}

bool tecs_key_free_for(const tecs_world *world, tecs_entity entity, const char *key)
{
    tecs_entity owner = key ? owner_of(world, key, entity) : 0;
    return !owner || tecs_fail("the Key \"%s\" belongs to entity %" PRIu64, key, owner);
}

static bool is_current(const tecs_world *world, uint64_t hash, uint32_t slot)
{
    const char *held = key_in(world, slot);
    return held && tecs_hash_text(held) == hash;
}

static bool drop_stale(tecs_world *world)
{
    tecs_index current = {0};
    for (uint32_t i = 0; i < world->commands.keys.capacity; i++) {
        struct tecs_index_entry entry = world->commands.keys.entries[i];
        if (entry.value && is_current(world, entry.key, entry.value) &&
            !tecs_index_add(&current, entry.key, entry.value)) {
            tecs_index_free(&current);
            return false;
        }
    }
    tecs_index_free(&world->commands.keys);
    world->commands.keys = current;
    world->commands.keys_swept = current.count;
    return true;
}

bool tecs_key_claim(tecs_world *world, tecs_entity entity, const char *key)
{
    if (!key)
        return true;
    if (world->commands.keys.count > 2 * world->commands.keys_swept + 64 && !drop_stale(world))
        return false;
    uint64_t hash = tecs_hash_text(key);
    for (uint32_t probe = 0, slot; (slot = tecs_index_next(&world->commands.keys, hash, &probe));) {
        if (slot == tecs_slot_of(entity))
            return true;
        if (!is_current(world, hash, slot)) {
            tecs_index_remove(&world->commands.keys, hash, slot);
            probe = 0;
        }
    }
    return tecs_index_add(&world->commands.keys, hash, tecs_slot_of(entity));
}
