// Factories: the game's functions that turn the objects of a class into entities.
#include "tiled/look.h"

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
    if (!factory->class_name || !*factory->class_name || !(factory->call || factory->script))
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
    char *name = strdup(factory->class_name);
    copy.class_name = name;
    if (name && ARRAY_PUSH(maps->factories, copy))
        return true;
    free(name);
    return tecs_report(world, "tecs_tiled_register_object: out of memory");
}

// ---- Making entities ----

static tecs_tiled_point center_of(const tecs_tiled_map *map, const tecs_tiled_object *object)
{
    if (object->gid)
        return tecs_pose_of_object(map, object, tecs_tiled_tile_of(map, object->gid).rect).center;
    return tecs_object_point(map, object, object->width / 2, object->height / 2);
}

static tecs_tiled_placement place(const tecs_map_record *record, tecs_entity root, int layer,
                                  const tecs_tiled_object *object)
{
    tecs_stage stage = tecs_stage_of(record, root);
    Transform2D at = tecs_stage_place(&stage, layer, center_of(&record->model->map, object));
    tecs_stage_turn(&stage, &at, tecs_radians(object->rotation));
    return (tecs_tiled_placement){root, record->handle, layer, object, at};
}

bool tecs_tiled_adopt(tecs_world *world, tecs_entity entity, const tecs_tiled_placement *placement)
{
    if (!tecs_alive(world, entity))
        return tecs_report(world, "the factory for \"%s\" gave an entity that is not alive",
                           placement->object->class_name);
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
    tecs_stage stage = tecs_stage_of(record, placement->root);
    tecs_tiled_look look;
    tecs_look_of_object(&look, &stage, placement->layer, placement->object);
    return tecs_look_apply(&look, world, entity);
}

// Returns false if the factory has unloaded or replaced the map, or despawned the root.
static bool make(const tecs_map_record *record, tecs_entity root, int layer, const tecs_tiled_object *object)
{
    tecs_world *world = record->maps->world;
    const tecs_tiled_factory *factory = tecs_factory_for(record->maps, object);
    if (!factory)
        return true;
    tecs_tiled_placement placement = place(record, root, layer, object);
    if (!factory->call)
        return tecs_request(world, factory->script, &placement, sizeof placement);
    uint32_t reading = record->reading;
    tecs_entity entity = factory->call(world, &placement, factory->user);
    if (record->reading != reading || !tecs_alive(world, root))
        return false;
    if (entity)
        tecs_tiled_adopt(world, entity, &placement);
    return true;
}

void tecs_populate(tecs_map_record *record, tecs_entity root)
{
    const tecs_tiled_map *map = &record->model->map;
    for (int layer = 0; layer < map->layer_count; layer++)
        for (int i = 0; i < map->layers[layer].object_count; i++)
            if (!make(record, root, layer, &map->layers[layer].objects[i]))
                return;
}

bool tecs_depopulate(tecs_maps *maps, tecs_entity root, tecs_map kept)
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
    free(children);
    return any_left;
}

// ---- After a reload ----

static bool same_properties(tecs_tiled_properties a, tecs_tiled_properties b)
{
    for (int i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.at[i].name, b.at[i].name) != 0 || strcmp(a.at[i].text, b.at[i].text) != 0 ||
            !same_properties(a.at[i].members, b.at[i].members))
            return false;
    return a.count == b.count;
}

// Gids shift when a tileset before them grows.
static uint32_t own_tile(const tecs_tiled_map *map, uint32_t gid)
{
    return gid ? gid - tecs_tiled_tileset_of(map, gid)->first_gid + 1 : 0;
}

static bool same_but_for_place(const tecs_tiled_map *map, const tecs_tiled_object *a, const tecs_tiled_map *old_map,
                               const tecs_tiled_object *b)
{
    return strcmp(a->class_name, b->class_name) == 0 && strcmp(a->name, b->name) == 0 && a->shape == b->shape &&
           a->width == b->width && a->height == b->height && own_tile(map, a->gid) == own_tile(old_map, b->gid) &&
           a->point_count == b->point_count &&
           (!a->point_count || memcmp(a->points, b->points, (size_t)a->point_count * sizeof *a->points) == 0) &&
           (!a->label || strcmp(a->label->text, b->label->text) == 0) && same_properties(a->properties, b->properties);
}

typedef struct revision {
    const tecs_map_record *record;
    const tecs_model *old;
    tecs_entity root;
    tecs_entity *children; // 0 for those that are kept
    size_t child_count;
    tecs_index children_by_id;
} revision;

static bool index_first(tecs_index *index, int id, uint32_t number)
{
    return tecs_index_find(index, (uint32_t)id) || tecs_index_add(index, (uint32_t)id, number);
}

static bool list_children(revision *r)
{
    tecs_world *world = r->record->maps->world;
    r->children = tecs_children_of(world, r->root, &r->child_count);
    if (!r->children)
        return false;
    for (uint32_t i = 0; i < r->child_count; i++) {
        const TiledObject *source = tecs_get(world, r->children[i], TiledObject);
        if (!source || source->map.id != r->record->handle.id || !source->id)
            r->children[i] = 0;
        else if (!index_first(&r->children_by_id, source->id, i + 1))
            return false;
    }
    return true;
}

// An entity that the game has moved stays where it is, unless its object was moved too.
static void keep(const revision *r, tecs_entity entity, const tecs_listed_object *old, int layer,
                 const tecs_tiled_object *object)
{
    const tecs_tiled_layer *was = &r->old->map.layers[old->layer], *is = &r->record->model->map.layers[layer];
    bool moved = object->x != old->object->x || object->y != old->object->y ||
                 object->rotation != old->object->rotation || is->offset.x != was->offset.x ||
                 is->offset.y != was->offset.y;
    tecs_world *world = r->record->maps->world;
    tecs_tiled_placement placement = place(r->record, r->root, layer, object);
    if (moved)
        tecs_tiled_adopt(world, entity, &placement);
    else if (is->z != was->z && tecs_has(world, entity, Transform2D))
        tecs_get_mut(world, entity, Transform2D)->z += (float)(is->z - was->z);
    TileSource *source = object->gid ? tecs_get_mut(world, entity, TileSource) : NULL;
    if (source) {
        source->gid = object->gid;
        source->layer = layer;
    }
}

// Objects in files from before Tiled 0.11 have no ids, and are left alone.
static bool revise(revision *r, int layer, const tecs_tiled_object *object)
{
    uint32_t child = tecs_index_find(&r->children_by_id, (uint32_t)object->id);
    const tecs_listed_object *old = tecs_model_object(r->old, object->id);
    if (!old || !same_but_for_place(&r->record->model->map, object, &r->old->map, old->object))
        return !object->id || make(r->record, r->root, layer, object);
    if (child && r->children[child - 1]) {
        keep(r, r->children[child - 1], old, layer, object);
        r->children[child - 1] = 0;
    }
    return true;
}

void tecs_repopulate(tecs_map_record *record, tecs_entity root, const tecs_model *old)
{
    const tecs_tiled_map *map = &record->model->map;
    revision r = {.record = record, .old = old, .root = root};
    bool going = list_children(&r) || tecs_report(record->maps->world, "%s: %s", record->path, tecs_error());
    for (int layer = 0; going && layer < map->layer_count; layer++)
        for (int i = 0; going && i < map->layers[layer].object_count; i++)
            going = revise(&r, layer, &map->layers[layer].objects[i]);
    for (uint32_t i = 0; going && i < r.child_count; i++)
        tecs_despawn(record->maps->world, r.children[i]);
    free(r.children);
    tecs_index_free(&r.children_by_id);
}
