#include "ecs/reload/plug.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/commands/event.h"
#include "ecs/query/query.h"
#include "ecs/reload/merge.h"
#include "ecs/schedule/system.h"
#include "ecs/storage/text.h"

bool tecs_replugging(const tecs_world *world)
{
    return tecs_plug_run(world) > 1;
}

// ---- Spawns ----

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

bool tecs_plug_claim_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                           tecs_entity *out)
{
    tecs_reload_state *reload = world->reload;
    uint64_t signature = signature_of(values, value_count, count);
    while (reload->unclaimed < reload->old_spawns && reload->spawns.at[reload->unclaimed].run == reload->run)
        reload->unclaimed++;
    for (uint32_t i = reload->unclaimed; i < reload->old_spawns; i++) {
        tecs_plugin_spawn *spawn = &reload->spawns.at[i];
        if (spawn->run == reload->run || spawn->signature != signature)
            continue;
        uint64_t digest = i < WATCHED_SPAWNS ? tecs_plug_digest_spawn(values, value_count, count) : 0;
        if (digest != spawn->digest)
            tecs_plug_note_miss(world, TECS_MISS_SPAWNS, the_plugin);
        spawn->digest = digest;
        spawn->run = reload->run;
        if (out)
            memcpy(out, reload->ids.at + spawn->first_id, count * sizeof *out);
        return true;
    }
    return false;
}

void tecs_plug_note_spawn(tecs_world *world, const tecs_value *values, size_t value_count, size_t count,
                          const tecs_entity *ids)
{
    tecs_reload_state *reload = world->reload;
    uint64_t digest = reload->spawns.count < WATCHED_SPAWNS ? tecs_plug_digest_spawn(values, value_count, count) : 0;
    bool ok = ARRAY_PUSH(reload->spawns, (tecs_plugin_spawn){signature_of(values, value_count, count),
                                                             reload->ids.count, reload->run, digest});
    for (size_t i = 0; ok && i < count; i++)
        ok = ARRAY_PUSH(reload->ids, ids[i]) && (reload->run == 1 || tecs_index_add(&reload->new_entities, ids[i], 1));
    if (!ok)
        reload->obstacle = "memory ran out";
}

// If some spawns are gone and others new, the new ones may be the old ones, edited. They must not be there twice.
// A later run that was cut short leaves none of its own either.
static bool settle_spawns(tecs_world *world, bool complete)
{
    tecs_reload_state *reload = world->reload;
    bool some_gone = !complete && reload->run > 1;
    for (uint32_t i = 0; i < reload->old_spawns; i++) {
        some_gone |= reload->spawns.at[i].run != reload->run;
        if (complete && reload->spawns.at[i].run == reload->run - 1)
            tecs_plug_note_miss(world, TECS_MISS_SPAWNS, the_plugin);
    }
    if (!some_gone || reload->spawns.count == reload->old_spawns)
        return true;
    reload->spawns.count = reload->old_spawns;
    while (reload->ids.count > reload->old_ids)
        tecs_despawn(world, reload->ids.at[--reload->ids.count]);
    return !complete || tecs_fail("the plugin spawns entities with other components than before");
}

// ---- Resources ----

// A pointer stays, since the plugin may have allocated anew what the game is using. So does a handle of the game's own.
static void merge_resource(const tecs_schema *schema, const uint8_t *initial, const uint8_t *live, uint8_t *edited)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        size_t at = leaf->offset, whole = (size_t)leaf->size * leaf->count;
        size_t size = leaf->kind == TECS_FIELD_INT && leaf->size == 1 ? whole : leaf->size; // text is one value
        if (leaf->kind == TECS_FIELD_OPAQUE || (leaf->kind == TECS_FIELD_HANDLE && !tecs_is_asset(leaf)))
            memcpy(edited + at, live + at, whole);
        else
            tecs_merge_field(
                &(tecs_merge){initial + at, live + at, edited + at, size, whole / size, size, size, NULL, NULL});
    }
}

bool tecs_plug_set_resource(tecs_world *world, tecs_component *component, const void *value)
{
    const tecs_schema *schema = component->schema;
    uint8_t *given = tecs_alloc_aligned(component->size), *before = component->plugin_resource;
    if (!given || !tecs_adopt_text(world, schema, memcpy(given, value, component->size))) {
        tecs_free(given);
        return false;
    }
    bool is_new = !tecs_resource_is_set(component) || !tecs_replugging(world);
    if (!component->resource && !(component->resource = tecs_alloc_aligned(component->size))) {
        tecs_free(given);
        return false;
    }
    if (is_new) {
        memcpy(component->resource, given, component->size);
    } else if (before) {
        uint8_t *merged = tecs_alloc_aligned(component->size);
        if (!merged) {
            tecs_free(given);
            return false;
        }
        merge_resource(schema, before, component->resource, memcpy(merged, given, component->size));
        memcpy(component->resource, merged, component->size);
        tecs_free(merged);
    }
    tecs_free(before);
    component->plugin_resource = given;
    return true;
}

// ---- Beginning and ending ----

void tecs_plug_note_outsider(tecs_world *world, const char *obstacle)
{
    tecs_phase phase = world->running ? world->running->phase : TECS_NO_PHASE;
    while (world->phases.at[phase]->parent)
        phase = world->phases.at[phase]->parent;
    if (world->reload && phase == TECS_STARTUP_GROUP)
        world->reload->obstacle = obstacle;
}

bool tecs_replug_begin(tecs_world *world)
{
    if (!world->reload && !(world->reload = tecs_calloc(1, sizeof *world->reload)))
        return tecs_out_of_memory(NULL);
    tecs_reload_state *reload = world->reload;
    if (reload->obstacle)
        return tecs_fail("%s", reload->obstacle);
    if (!(reload->run ? tecs_migrate(world) : tecs_plug_check_renames(world)))
        return false;

    // This frees the systems of the run before last, also in phases that never begin again.
    for (uint32_t phase = 1; phase < world->phases.count; phase++)
        if (world->phases.at[phase]->stale && !world->phases.at[phase]->open_cursors)
            tecs_systems_sort(world, (tecs_phase)phase);

    reload->run++;
    reload->old_spawns = reload->spawns.count;
    reload->old_ids = reload->ids.count;
    reload->unclaimed = 0;
    tecs_index_clear(&reload->new_entities);
    reload->system_position = world->systems.count;
    for (uint32_t i = world->systems.count; i--;)
        if (world->systems.at[i]->plugin_run)
            reload->system_position = i;
    ARRAY_EACH (node, world->phases) {
        if (reload->run == 1)
            (*node)->unnamed_before_plugin = (*node)->unnamed;
        (*node)->unnamed = (*node)->unnamed_before_plugin;
    }
    tecs_caches_clear(world);
    world->in_plugin_run = true;
    return true;
}

static void remove_stale_observers(tecs_world *world, tecs_observer_list *list)
{
    for (tecs_observer_node *node = list->first; node; node = node->next)
        if (tecs_plug_is_stale(world, node->plugin_run))
            tecs_observer_remove(world, list, node);
}

static void remove_stale(tecs_world *world)
{
    ARRAY_EACH (system, world->systems)
        if (tecs_plug_is_stale(world, (*system)->plugin_run) && (*system)->status != SYSTEM_REMOVED)
            tecs_system_set_status(world, *system, SYSTEM_REMOVED);
    ARRAY_EACH (component, world->components)
        remove_stale_observers(world, &(*component)->observers);
    ARRAY_EACH (list, world->entity_observers)
        remove_stale_observers(world, list);
    ARRAY_EACH (query, world->queries)
        (*query)->muted = tecs_plug_is_stale(world, (*query)->plugin_run);
}

// The barrier is left to the next system, since it may call the game, which the host has to guard.
bool tecs_replug_end(tecs_world *world, bool complete)
{
    if (!world->in_plugin_run)
        return tecs_fail("tecs_replug_end: there is no tecs_replug_begin to end");
    world->scopes++;
    if (complete)
        remove_stale(world);
    world->in_plugin_run = false;
    bool right = settle_spawns(world, complete);
    world->scopes--;
    return right && (!world->reload->obstacle || tecs_fail("%s", world->reload->obstacle));
}

void tecs_plug_free(tecs_world *world)
{
    if (!world->reload)
        return;
    tecs_free(world->reload->spawns.at);
    tecs_free(world->reload->ids.at);
    tecs_free(world->reload->misses.at);
    tecs_free(world->reload->removed_systems.at);
    tecs_index_free(&world->reload->new_entities);
    tecs_free(world->reload);
}
