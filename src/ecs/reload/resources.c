// Merging a resource that the plugin sets again with what the game has made of it since.
#include "base/memory.h"
#include "ecs/reload/merge.h"
#include "ecs/reload/state.h"
#include "ecs/storage/text.h"

// A pointer or a handle of the game's own keeps its live value: the plugin may have just allocated a second object,
// while the game goes on using the first.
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

static void note_edits(tecs_world *world, const tecs_component *resource, const uint8_t *initial, const uint8_t *edited)
{
    const tecs_schema *schema = resource->schema;
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        uint64_t digest = tecs_reload_digest_leaf(leaf, initial);
        if (digest != tecs_reload_digest_leaf(leaf, edited))
            tecs_reload_note_retuning(world, (tecs_retuning){0, resource, leaf, digest, NULL}, edited);
    }
}

bool tecs_reload_merge_resource(tecs_world *world, tecs_component *component, const void *value)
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
        note_edits(world, component, before, given);
    }
    tecs_free(before);
    component->plugin_resource = given;
    return true;
}
