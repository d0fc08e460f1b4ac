// Decides whether a restore can keep a map's entities, and updates their tiles if so.
#include "tiled/snapshot/rollback.h"

#include "tiled/snapshot/saved_instances.h"

bool tecs_rollback_fits(const tecs_saved_map *saved)
{
    const tecs_map_record *record = saved->record;
    if (!record->instances.count)
        return !saved->instances.left;
    ARRAY_EACH (instance, record->instances)
        if ((*instance)->style != tecs_style_of(*instance))
            return false;
    tecs_buffer now = {0};
    bool fits = tecs_span_equal(saved->changes.summary, tecs_span_of(&record->summary)) &&
                tecs_map_instances_write(record, &now) && tecs_span_equal(saved->instances, tecs_span_of(&now));
    tecs_buffer_free(&now);
    return fits;
}

// The query is made at the first restore, so a game without any pays nothing for it.
static bool list_changed(tecs_maps *maps, tecs_index *changed)
{
    if (!maps->changed_layer_entities)
        maps->changed_layer_entities =
            tecs_query_create(maps->world, .include = TECS_TYPES(MapPiece), .any = TECS_TYPES(MapPiece, Disabled),
                              .changed = TECS_TYPES(Transform2D, Tint, Sprite, TileChunk, TileSource, DrawOrder,
                                                    Parallax, Blend, Repeat, Pivot, Occluder2D, Material, Clip));
    if (!maps->changed_layer_entities)
        return false;
    tecs_each (rows, maps->changed_layer_entities)
        for (int i = 0; i < rows->count; i++)
            if (!tecs_index_add(changed, rows->entities[i], 1))
                return false;
    return true;
}

// Returns how many of the changed entities are layer entities of the instance that are as the map would make them.
static size_t count_untouched(const tecs_map_instance *instance, const tecs_index *changed)
{
    size_t count = 0;
    ARRAY_EACH (entry, instance->entities)
        count += tecs_index_find(changed, entry->entity) && tecs_layer_entity_is_untouched(instance, entry);
    return count;
}

// Edits and animations change layer entities too, so those that have changed are compared with the map.
bool tecs_rollback_untouched(tecs_maps *maps)
{
    tecs_index changed = {0};
    bool listed = list_changed(maps, &changed);
    size_t untouched = 0;
    for (uint32_t i = 0; listed && changed.count && i < maps->records.count; i++)
        ARRAY_EACH (instance, maps->records.at[i]->instances)
            untouched += count_untouched(*instance, &changed);
    bool all = listed && untouched == changed.count;
    tecs_index_free(&changed);
    return all;
}

static bool refresh_block(const tecs_map_record *record, int layer, const tecs_cell_block *block)
{
    ARRAY_EACH (instance, record->instances)
        if (!tecs_layer_entities_refresh(*instance, layer, block))
            return false;
    return true;
}

bool tecs_rollback_refresh(const tecs_map_record *record)
{
    ARRAY_EACH (instance, record->instances) {
        (*instance)->restored = true;
        (*instance)->collides = (*instance)->objects_are_new = false;
    }
    return tecs_changes_visit_blocks(record, refresh_block);
}
