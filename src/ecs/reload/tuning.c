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

static void take_edit(tecs_world *world, const tecs_leaf *leaf, uint8_t *live, const uint8_t *edited)
{
    memcpy(live + leaf->offset, edited + leaf->offset, (size_t)leaf->size * leaf->count);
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
            take_edit(world, leaf, live, edited);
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
