// The maps of a .world file are shown by children of its entity. Unlike pieces, snapshots hold them, since they are the
// parents of their objects.
#include "tiled/instance.h"

static const tecs_types mirrored = TECS_TYPES(TECS_INHERITABLE, Tint, Disabled);

// Takes the child off the list. 0 if none shows that map.
static tecs_entity take_child(tecs_world *world, tecs_map map, tecs_entity *children, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tecs_entity child = children[i];
        const Tilemap *shown = tecs_has(world, child, WorldPart) ? tecs_get(world, child, Tilemap) : NULL;
        if (shown && shown->map.id == map.id) {
            children[i] = 0;
            return child;
        }
    }
    return 0;
}

static bool mirror(tecs_world *world, tecs_entity root, tecs_entity child)
{
    for (const tecs_type *const *type = mirrored.at; *type; type++) {
        const void *value = tecs_get_raw(world, root, *type);
        if (!value)
            tecs_remove_raw(world, child, *type);
        else if (!tecs_set(world, child, (tecs_value){.type = *type, .data = value}))
            return false;
    }
    tecs_get_mut(world, child, Tilemap)->collision = tecs_get(world, root, Tilemap)->collision;
    return true;
}

static bool show_part(const tecs_instance *instance, const tecs_tiled_part *part, tecs_entity *children, size_t count)
{
    tecs_world *world = instance->record->maps->world;
    tecs_map_record *record = tecs_map_named(instance->record->maps, part->path);
    if (!record)
        return false;
    tecs_entity child = take_child(world, record->handle, children, count);
    if (!child)
        child = tecs_spawn(world, TECS(WorldPart), TECS(ChildOf, .target = instance->root),
                           TECS(Tilemap, .map = record->handle));
    Transform2D at = tecs_stage_point(&instance->stage, part->rect.x, part->rect.y);
    return child && mirror(world, instance->root, child) && tecs_set(world, child, TECS_FROM(Transform2D, &at)) &&
           tecs_set(world, child, TECS(RelativeTransform, .x = (float)part->rect.x, .y = (float)part->rect.y));
}

bool tecs_parts_follow(const tecs_instance *instance)
{
    tecs_world *world = instance->record->maps->world;
    const tecs_tiled_map *map = &instance->record->model->map;
    const Tilemap *tilemap = tecs_get(world, instance->root, Tilemap);
    int wanted = tilemap && tilemap->map.id == instance->record->handle.id ? map->part_count : 0;
    size_t count;
    tecs_entity *children = tecs_children_of(world, instance->root, &count);
    bool shown = children != NULL;
    for (int i = 0; shown && i < wanted; i++)
        shown = show_part(instance, &map->parts[i], children, count);
    for (size_t i = 0; shown && i < count; i++)
        if (tecs_has(world, children[i], WorldPart))
            tecs_despawn(world, children[i]);
    free(children);
    return shown;
}
