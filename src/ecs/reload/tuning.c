// Applying edits to the TECS_TUNABLE components that the plugin spawns. It goes by the rule of merge.h, but compares
// digests, because the texts of an earlier run's values are gone with its code.
#include "ecs/reload/state.h"

#include <tecs/ecs/entity.h>

static const uint8_t *bytes_of(const tecs_value *value, const tecs_schema *schema)
{
    return value->data ? value->data : schema->type.defaults;
}

bool tecs_reload_record_tunables(tecs_world *world, tecs_entity entity, const tecs_value *values, size_t value_count)
{
    tecs_reload_state *reload = world->reload;
    for (const tecs_value *value = values; value < values + value_count; value++) {
        const tecs_schema *schema = value->type->flags & TECS_TYPE_TUNABLE ? tecs_schema_of(value->type) : NULL;
        if (!schema)
            continue;
        tecs_tuned_value tuned = {schema, entity, reload->tuned_digests.count};
        for (uint32_t i = 0; i < schema->leaf_count; i++)
            if (!ARRAY_PUSH(reload->tuned_digests,
                            tecs_reload_digest_leaf(&schema->leaves[i], bytes_of(value, schema))))
                return false;
        if (!ARRAY_PUSH(reload->tuned, tuned))
            return false;
    }
    return true;
}

static void take_edit(tecs_world *world, const tecs_leaf *leaf, uint8_t *live, const uint8_t *field)
{
    memcpy(live + leaf->offset, field, (size_t)leaf->size * leaf->count);
    for (uint32_t i = 0; leaf->kind == TECS_FIELD_STRING && i < leaf->count; i++) {
        tecs_string *text = (tecs_string *)(live + leaf->offset) + i;
        *text = *text ? tecs_intern(world, *text) : NULL;
    }
}

static void tune(tecs_world *world, const tecs_tuned_value *tuned, const tecs_value *value)
{
    const uint8_t *edited = bytes_of(value, tuned->schema);
    uint64_t *initial = &world->reload->tuned_digests.at[tuned->first_digest];
    for (uint32_t i = 0; i < tuned->schema->leaf_count; i++) {
        const tecs_leaf *leaf = &tuned->schema->leaves[i];
        uint64_t digest = tecs_reload_digest_leaf(leaf, edited);
        uint8_t *live = digest != initial[i] ? tecs_get_mut_raw(world, tuned->entity, value->type) : NULL;
        if (live && tecs_reload_digest_leaf(leaf, live) == initial[i])
            take_edit(world, leaf, live, edited + leaf->offset);
        if (digest != initial[i])
            tecs_reload_note_retuning(
                world, (tecs_retuning){tuned->entity, tecs_component_known(world, value->type), leaf, initial[i], NULL},
                edited);
        initial[i] = digest;
    }
}

void tecs_reload_tune(tecs_world *world, tecs_entity entity, const tecs_value *values, size_t value_count)
{
    for (const tecs_value *value = values; value < values + value_count; value++) {
        if (!(value->type->flags & TECS_TYPE_TUNABLE))
            continue;
        const tecs_schema *schema = tecs_schema_of(value->type);
        const tecs_tuned_value *found = NULL;
        ARRAY_EACH (tuned, world->reload->tuned)
            found = tuned->entity == entity && tuned->schema == schema ? tuned : found;
        if (found)
            tune(world, found, value);
        else if (!tecs_reload_record_tunables(world, entity, value, 1)) // its type has other fields now
            world->reload->restart_reason = "memory ran out";
    }
}

// ---- Applying edits again, to a world from before them ----

// If memory runs out, the edit is only not applied again.
void tecs_reload_note_retuning(tecs_world *world, tecs_retuning retuning, const uint8_t *edited)
{
    const tecs_leaf *leaf = retuning.leaf;
    uint8_t *field = tecs_arena_copy(&world->lasting, edited + leaf->offset, (size_t)leaf->size * leaf->count);
    if (!field || !retuning.component)
        return;
    retuning.value = field;
    for (uint32_t i = 0; leaf->kind == TECS_FIELD_STRING && i < leaf->count; i++) {
        tecs_string *text = (tecs_string *)field + i;
        *text = *text ? tecs_arena_text(&world->lasting, *text) : NULL;
    }
    (void)ARRAY_PUSH(world->reload->retunings, retuning);
}

uint32_t tecs_reload_retuning_count(const tecs_world *world)
{
    return world->reload ? world->reload->retunings.count : 0;
}

static const tecs_leaf *same_leaf_in(const tecs_schema *schema, const tecs_leaf *old)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        if (!strcmp(leaf->path, old->path) && leaf->kind == old->kind && leaf->size == old->size &&
            leaf->count == old->count)
            return leaf;
    return NULL;
}

void tecs_reload_retune(tecs_world *world, uint32_t since)
{
    for (uint32_t i = since; i < tecs_reload_retuning_count(world); i++) {
        const tecs_retuning *edit = &world->reload->retunings.at[i];
        const tecs_type *type = &edit->component->schema->type;
        const tecs_leaf *leaf = same_leaf_in(edit->component->schema, edit->leaf);
        uint8_t *live = !edit->entity                     ? tecs_resource_raw(world, type)
                        : tecs_alive(world, edit->entity) ? tecs_get_mut_raw(world, edit->entity, type)
                                                          : NULL;
        if (leaf && live && tecs_reload_digest_leaf(leaf, live) == edit->old_digest)
            take_edit(world, leaf, live, edit->value);
    }
}
