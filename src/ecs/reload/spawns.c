// Matching the plugin's spawns with those of its earlier runs, so that a reload does not spawn the level twice.
#include "base/hash.h"
#include "ecs/reload/state.h"

// A shipped Lua game runs its plugin through here too, so only this many spawns are watched for edits to their values.
enum {
    WATCHED_SPAWNS = 1024
};

static const char the_plugin[] = "the plugin";

static uint64_t signature_of(const tecs_value *values, size_t value_count, size_t count)
{
    uint64_t signature = count;
    for (size_t i = 0; i < value_count; i++)
        signature += tecs_hash_text(values[i].type->name);
    return signature;
}

bool tecs_reload_reuse_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                             tecs_entity *out)
{
    if (!tecs_replugging(world))
        return false;
    tecs_reload_state *reload = world->reload;
    uint64_t signature = signature_of(values, value_count, count);
    while (reload->first_unmatched < reload->old_spawns &&
           reload->spawns.at[reload->first_unmatched].run == reload->run)
        reload->first_unmatched++;
    for (uint32_t i = reload->first_unmatched; i < reload->old_spawns; i++) {
        tecs_plugin_spawn *spawn = &reload->spawns.at[i];
        if (spawn->run == reload->run || spawn->signature != signature)
            continue;
        uint64_t digest = i < WATCHED_SPAWNS ? tecs_reload_digest_spawn(values, value_count, count) : 0;
        if (digest != spawn->digest)
            tecs_reload_note_miss(world, TECS_MISS_SPAWNS, the_plugin);
        spawn->digest = digest;
        spawn->run = reload->run;
        if (count == 1)
            tecs_reload_tune(world, reload->ids.at[spawn->first_id], values, value_count);
        if (out)
            memcpy(out, reload->ids.at + spawn->first_id, count * sizeof *out);
        return true;
    }
    return false;
}

void tecs_reload_record_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                              const tecs_entity *ids)
{
    tecs_reload_state *reload = world->reload;
    uint64_t digest = reload->spawns.count < WATCHED_SPAWNS ? tecs_reload_digest_spawn(values, value_count, count) : 0;
    bool ok = ARRAY_PUSH(reload->spawns, (tecs_plugin_spawn){signature_of(values, value_count, count),
                                                             reload->ids.count, reload->run, digest});
    for (size_t i = 0; ok && i < count; i++)
        ok = ARRAY_PUSH(reload->ids, ids[i]) && (reload->run == 1 || tecs_index_add(&reload->new_entities, ids[i], 1));
    if (!ok || (count == 1 && !tecs_reload_record_tunables(world, ids[0], values, value_count)))
        reload->restart_reason = "memory ran out";
}

// If some spawns are gone and others are new, the new ones may be the old ones after an edit. They are despawned, so
// that nothing is there twice. So are the new spawns of a later run that was cut short.
bool tecs_reload_finish_spawns(tecs_world *world, bool complete)
{
    tecs_reload_state *reload = world->reload;
    bool some_gone = !complete && reload->run > 1;
    for (uint32_t i = 0; i < reload->old_spawns; i++) {
        some_gone |= reload->spawns.at[i].run != reload->run;
        if (complete && reload->spawns.at[i].run == reload->run - 1)
            tecs_reload_note_miss(world, TECS_MISS_SPAWNS, the_plugin);
    }
    if (!some_gone || reload->spawns.count == reload->old_spawns)
        return true;
    reload->spawns.count = reload->old_spawns;
    while (reload->ids.count > reload->old_ids)
        tecs_despawn(world, reload->ids.at[--reload->ids.count]);
    return !complete || tecs_fail("the plugin spawns entities with other components than before");
}
