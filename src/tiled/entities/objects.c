// Factories: the game's functions that turn the objects of a class into entities.
#include "base/memory.h"
#include "ecs/commands/callback_queue.h"
#include "ecs/schedule/state.h"
#include "tiled/entities/components.h"
#include "tiled/model/object_list.h"
#include "tiled/reload/reconcile.h"

#include <tecs/ecs/embed.h>

static tecs_tiled_factory *factory_named(const tecs_maps *maps, const char *class_name)
{
    ARRAY_EACH (factory, maps->factories)
        if (strcmp(factory->class_name, class_name) == 0)
            return factory;
    return NULL;
}

const tecs_tiled_factory *tecs_factory_for(const tecs_maps *maps, const tecs_tiled_object *object)
{
    return factory_named(maps, object->class_name);
}

bool tecs_tiled_register_object_raw(tecs_world *world, const tecs_tiled_factory *factory)
{
    if (!factory->class_name || !*factory->class_name || !(factory->call || factory->host_callback))
        return tecs_report(world, "tecs_tiled_register_object: a factory needs a class name and a function");
    tecs_maps *maps = tecs_maps_of(world);
    if (!maps)
        return false;
    tecs_tiled_factory copy = *factory, *known = factory_named(maps, factory->class_name);
    if (known) {
        copy.class_name = known->class_name;
        *known = copy;
        return true;
    }
    char *name = tecs_strdup(factory->class_name);
    copy.class_name = name;
    if (name && ARRAY_PUSH(maps->factories, copy))
        return true;
    tecs_free(name);
    return tecs_out_of_memory("tecs_tiled_register_object") || tecs_report_error(world, NULL);
}

// ---- The state of what a factory spawns ----

// Factories run at the barrier or in a restore, when a menu's state may be on top. Their entities join the root's
// state, so that they survive the end of the menu.
static void join_root(tecs_world *world, const void *event, void *user)
{
    const tecs_maps *maps = user;
    tecs_entity entity = ((const OnSpawn *)event)->entity;
    if (tecs_alive(world, entity) && tecs_alive(world, maps->covered_root) && !tecs_has(world, entity, MapPiece))
        tecs_share_state(world, entity, maps->covered_root);
}

static void end_object(tecs_world *world, uint64_t unused)
{
    (void)unused;
    tecs_maps *maps = tecs_maps_of(world);
    if (maps->covered_root)
        tecs_stop_observing(world, 0, OnSpawn, .call = join_root, .user = maps);
    maps->covered_root = 0;
}

void tecs_tiled_begin_object(tecs_world *world, const tecs_tiled_placement *placement)
{
    tecs_maps *maps = tecs_maps_of(world);
    if (!maps)
        return;
    end_object(world, 0); // of a factory that crashed
    if (!tecs_state_on_top_has(world, placement->root) &&
        tecs_observe(world, 0, OnSpawn, .call = join_root, .user = maps))
        maps->covered_root = placement->root;
}

// ---- Making entities ----

tecs_tiled_placement tecs_place_object(const tecs_map_record *record, tecs_entity root, int layer,
                                       const tecs_tiled_object *object)
{
    tecs_map_space space = tecs_map_space_of(record, root);
    Transform2D at = tecs_map_space_layer_point(&space, layer, tecs_object_center(&record->model->map, object));
    tecs_map_space_rotate(&space, &at, tecs_radians(object->rotation));
    return (tecs_tiled_placement){root, record->handle, layer, object, at};
}

bool tecs_tiled_adopt(tecs_world *world, tecs_entity entity, const tecs_tiled_placement *placement)
{
    if (!tecs_alive(world, entity))
        return tecs_report(world, "the factory for \"%s\" gave an entity that is not alive",
                           placement->object->class_name);
    if (!tecs_reconcile_admits(tecs_maps_of(world), entity))
        return true;
    Transform2D at = placement->at;
    const Transform2D *own = tecs_get(world, entity, Transform2D);
    if (own) {
        at.scale_x = own->scale_x;
        at.scale_y = own->scale_y;
    }
    if (tecs_set(world, entity, TECS_FROM(Transform2D, &at)) &&
        tecs_set(world, entity, TECS(TiledObject, .map = placement->map, .id = placement->object->id)) &&
        tecs_set(world, entity, TECS(ChildOf, .target = placement->root)) &&
        tecs_share_state(world, entity, placement->root))
        return true;
    tecs_despawn(world, entity); // or it would outlast its map
    return false;
}

bool tecs_tiled_dress(tecs_world *world, tecs_entity entity, const tecs_tiled_placement *placement)
{
    const tecs_map_record *record = tecs_map_required(world, placement->map, __func__);
    if (!record)
        return false;
    if (!placement->object->gid)
        return tecs_report(world, "%s: object %d of %s shows no tile", __func__, placement->object->id, record->path);
    tecs_map_space space = tecs_map_space_of(record, placement->root);
    tecs_map_components components;
    tecs_object_components(&components, &space, placement->layer, placement->object);
    return tecs_map_components_apply(&components, world, entity);
}

bool tecs_run_factory(const tecs_map_record *record, const tecs_tiled_placement *placement)
{
    tecs_world *world = record->maps->world;
    const tecs_tiled_factory *factory = tecs_factory_for(record->maps, placement->object);
    if (!factory)
        return true;
    if (!factory->call)
        return tecs_request(world, factory->host_callback, placement, sizeof *placement) &&
               tecs_step_queue(world, end_object, 0);
    uint32_t version = record->version;
    tecs_tiled_begin_object(world, placement);
    tecs_entity entity = factory->call(world, placement, factory->user);
    end_object(world, 0);
    if (record->version != version || !tecs_alive(world, placement->root))
        return false;
    if (entity)
        tecs_tiled_adopt(world, entity, placement);
    return true;
}

void tecs_spawn_objects(tecs_map_record *record, tecs_entity root)
{
    const tecs_tiled_map *map = &record->model->map;
    for (int layer = 0; layer < map->layer_count; layer++) {
        for (int i = 0; i < map->layers[layer].object_count; i++) {
            const tecs_tiled_object *object = &map->layers[layer].objects[i];
            if (!tecs_factory_for(record->maps, object))
                continue;
            tecs_tiled_placement placement = tecs_place_object(record, root, layer, object);
            if (!tecs_run_factory(record, &placement))
                return;
        }
    }
}

bool tecs_despawn_objects(tecs_maps *maps, tecs_entity root, tecs_map kept)
{
    size_t count;
    tecs_entity *children = tecs_children_of(maps->world, root, &count);
    bool any_left = false;
    for (size_t i = 0; children && i < count; i++) {
        const TiledObject *source = tecs_get(maps->world, children[i], TiledObject);
        if (source && source->map.id != kept.id)
            tecs_despawn(maps->world, children[i]);
        else if (source)
            any_left = true;
    }
    tecs_free(children);
    return any_left;
}
