// The maps of a .world file are shown by children of its entity. Unlike layer entities, snapshots hold them, since they
// are the parents of their objects.
#include "base/memory.h"
#include "tiled/entities/instance.h"

static const tecs_types mirrored = TECS_TYPES(TECS_INHERITABLE, Tint, Disabled);

// The root's children that already show a map of the .world. Each is taken off the list when it is used again.
typedef struct old_children {
    tecs_entity *children;
    size_t count;
    tecs_index first; // from a map to the first child that shows it, plus one
    uint32_t *next;   // from a child to the next that shows the same map, plus one
} old_children;

static bool list_old_children(old_children *s, tecs_world *world, tecs_entity root)
{
    s->children = tecs_children_of(world, root, &s->count);
    if (!s->children || !(s->next = tecs_calloc(s->count + 1, sizeof *s->next)))
        return tecs_out_of_memory(NULL);
    for (uint32_t i = (uint32_t)s->count; i--;) {
        const Tilemap *shown =
            tecs_has(world, s->children[i], WorldPart) ? tecs_get(world, s->children[i], Tilemap) : NULL;
        if (!shown)
            continue;
        s->next[i] = tecs_index_find(&s->first, shown->map.id);
        tecs_index_remove(&s->first, shown->map.id, s->next[i]);
        if (!tecs_index_add(&s->first, shown->map.id, i + 1))
            return false;
    }
    return true;
}

// 0 if none shows that map. The index cannot fail to take an entry where it has just lost one.
static tecs_entity take_old_child(old_children *s, tecs_map map)
{
    uint32_t found = tecs_index_find(&s->first, map.id);
    if (!found)
        return 0;
    tecs_index_remove(&s->first, map.id, found);
    if (s->next[found - 1])
        tecs_index_add(&s->first, map.id, s->next[found - 1]);
    tecs_entity child = s->children[found - 1];
    s->children[found - 1] = 0;
    return child;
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
    Tilemap *tilemap = tecs_get_mut(world, child, Tilemap);
    if (tilemap)
        tilemap->collision = tecs_get(world, root, Tilemap)->collision;
    return tilemap;
}

// Objects are placed once and then left to the game, so they have to be told when the file moves their map.
static bool move_objects(const tecs_map_space *space, tecs_entity child, tecs_rect to)
{
    tecs_world *world = space->record->maps->world;
    const RelativeTransform *from = tecs_get(world, child, RelativeTransform);
    if (!from || (from->x == (float)to.x && from->y == (float)to.y))
        return true;
    Transform2D before = tecs_map_space_point(space, from->x, from->y), after = tecs_map_space_point(space, to.x, to.y);
    size_t count;
    tecs_entity *objects = tecs_children_of(world, child, &count);
    if (!objects)
        return false;
    for (size_t i = 0; i < count; i++) {
        Transform2D *at =
            tecs_has(world, objects[i], TiledObject) ? tecs_get_mut(world, objects[i], Transform2D) : NULL;
        if (at) {
            at->x += after.x - before.x;
            at->y += after.y - before.y;
        }
    }
    tecs_free(objects);
    return true;
}

static bool show_world_map(const tecs_map_instance *instance, const tecs_tiled_part *part, old_children *s)
{
    tecs_world *world = instance->record->maps->world;
    tecs_map_record *record = tecs_map_named(instance->record->maps, part->path);
    if (!record)
        return false;
    tecs_entity child = take_old_child(s, record->handle);
    if (child && !move_objects(&instance->space, child, part->rect))
        return false;
    if (!child)
        child = tecs_spawn(world, TECS(WorldPart), TECS(ChildOf, .target = instance->root),
                           TECS(Tilemap, .map = record->handle));
    Transform2D at = tecs_map_space_point(&instance->space, part->rect.x, part->rect.y);
    // Another state may be on top by now, and the child must survive the end of that state.
    if (!child || !tecs_share_state(world, child, instance->root) || !mirror(world, instance->root, child) ||
        !tecs_set(world, child, TECS_FROM(Transform2D, &at)) ||
        !tecs_set(world, child, TECS(RelativeTransform, .x = (float)part->rect.x, .y = (float)part->rect.y)))
        return false;
    tecs_map_instance_sync(record->maps, child);
    return true;
}

static void remove_world_map(const tecs_map_record *world_file, tecs_entity child)
{
    const tecs_maps *maps = world_file->maps;
    const Tilemap *tilemap = tecs_get(maps->world, child, Tilemap);
    const tecs_map_record *part = tilemap ? tecs_map_known(maps, tilemap->map) : NULL;
    if (maps->restoring && part)
        tecs_restore_note(maps->world, "%s: %s is no longer among its maps, and is despawned with its objects",
                          world_file->path, part->path);
    tecs_despawn(maps->world, child);
}

bool tecs_world_maps_sync(const tecs_map_instance *instance)
{
    tecs_world *world = instance->record->maps->world;
    const tecs_tiled_map *map = &instance->record->model->map;
    const Tilemap *tilemap = tecs_get(world, instance->root, Tilemap);
    int wanted = tilemap && tilemap->map.id == instance->record->handle.id ? map->part_count : 0;
    old_children s = {0};
    bool shown = list_old_children(&s, world, instance->root);
    for (int i = 0; shown && i < wanted; i++)
        shown = show_world_map(instance, &map->parts[i], &s);
    for (size_t i = 0; shown && i < s.count; i++)
        if (tecs_has(world, s.children[i], WorldPart))
            remove_world_map(instance->record, s.children[i]);
    tecs_free(s.children);
    tecs_free(s.next);
    tecs_index_free(&s.first);
    return shown;
}

bool tecs_world_maps_sync_disabled(tecs_map_record *record)
{
    tecs_world *world = record->maps->world;
    bool followed = true;
    tecs_each (rows, record->maps->roots) {
        for (int i = 0; i < rows->count; i++) {
            tecs_entity root = rows->entities[i];
            const Tilemap *tilemap = tecs_get(world, root, Tilemap);
            if (tilemap && tilemap->map.id == record->handle.id && tilemap->populated &&
                tecs_has(world, root, Disabled))
                followed &= tecs_world_maps_sync(
                    &(tecs_map_instance){.root = root, .record = record, .space = tecs_map_space_of(record, root)});
        }
    }
    return followed;
}

// ---- Unloading ----

static void mark_world_maps(const tecs_map_record *world_file, bool in_use)
{
    for (int i = 0; world_file->model && i < world_file->model->map.part_count; i++) {
        tecs_map_record *part = tecs_map_named(world_file->maps, world_file->model->map.parts[i].path);
        if (part)
            part->in_use = in_use;
    }
}

static void mark_maps_shown_alone(const tecs_maps *maps)
{
    tecs_each (rows, maps->roots) {
        for (int i = 0; i < rows->count; i++) {
            const Tilemap *tilemap = tecs_get(maps->world, rows->entities[i], Tilemap);
            tecs_map_record *record = tilemap ? tecs_map_known(maps, tilemap->map) : NULL;
            if (record && !tecs_has(maps->world, rows->entities[i], WorldPart))
                record->in_use = true;
        }
    }
}

void tecs_world_maps_unload(const tecs_map_record *world_file)
{
    tecs_maps *maps = world_file->maps;
    if (!world_file->model || !world_file->model->map.part_count)
        return;
    mark_world_maps(world_file, false);
    mark_maps_shown_alone(maps);
    for (uint32_t i = 0; i < maps->records.count; i++)
        if (maps->records.at[i] != world_file)
            mark_world_maps(maps->records.at[i], true);

    for (int i = 0; i < world_file->model->map.part_count; i++) {
        const tecs_map_record *part = tecs_map_named(maps, world_file->model->map.parts[i].path);
        if (part && !part->in_use && !(part->model && part->model->map.part_count))
            tecs_tiled_unload(maps->world, part->handle);
    }
}
