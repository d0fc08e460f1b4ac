// Tiled maps in a world: loading, showing, editing, objects and collision.
#pragma once

#include <tecs/ecs/builtin.h>
#include <tecs/tiled/map.h>

TECS_BEGIN_C

// These may be the types of a component's fields.
TECS_DESCRIBE_STRUCT_(tecs_tiled_point, (double, x), (double, y));
TECS_DESCRIBE_STRUCT_(tecs_tiled_cell, (int, x), (int, y));
TECS_DESCRIBE_STRUCT_(tecs_tiled_rect, (int, x), (int, y), (int, width), (int, height));

TECS_HANDLE(tecs_map);

// ---- Loading and showing ----

// Reads a map or a .world file, in any of Tiled's formats. Loading a path again gives the same map, edits included.
tecs_map tecs_tiled_load(tecs_world *world, const char *path);
void tecs_tiled_unload(tecs_world *world, tecs_map map); // despawns its instances, and forgets its edits

// NULL if there is no such map. The address holds until the map is unloaded; what it points to, until the map is
// reloaded.
const tecs_tiled_map *tecs_tiled_data(tecs_world *world, tecs_map map);

// Shows a map at the entity's Transform2D: on its layer, with Tiled's layers at z + 1, z + 2 and so on. The chunks and
// sprites come at the barrier, and go with this component. They follow the entity's Transform2D, Tint, Material, Clip,
// Unlit and Paused. `populated` is set once the factories have run.
TECS_COMPONENT(Tilemap, (tecs_map, map), (bool, collision), (bool, populated), TECS_REQUIRES(Transform2D));

// Decides whether a tile is solid on a layer, which then takes its shapes, or its whole cell if it has none. It is
// asked about every tile and layer, at once and whenever the map is read anew. A snapshot holds its answers.
typedef struct tecs_tiled_filter {
    bool (*call)(const tecs_tiled_layer *layer, const tecs_tiled_tile *tile, uint32_t gid, void *user);
    void *user;
    int host_callback; // see below
} tecs_tiled_filter;

typedef struct tecs_tiled_options {
    float x, y, z;
    int layer;                // default 1
    bool collision;           // from the tiles' shapes and from `collides` properties
    tecs_tiled_filter filter; // collision by this instead, for every instance of the map
} tecs_tiled_options;

// Spawns an entity with a Tilemap. `options` may be NULL.
tecs_entity tecs_tiled_spawn(tecs_world *world, tecs_map map, const tecs_tiled_options *options);

// Replaces the map's filter; one without a function leaves it none. It applies where a Tilemap has `collision`.
bool tecs_tiled_set_filter(tecs_world *world, tecs_map map, tecs_tiled_filter filter);

TECS_TAG(MapPiece, TECS_DERIVED); // on every chunk and sprite that a Tilemap makes

// On the sprites of animated tiles, collection tiles and tile objects. `x` and `y` are a tile's cell.
TECS_COMPONENT(TileSource, (tecs_map, map), (uint32_t, gid), (int32_t, local_id), (tecs_string, tileset_name),
               (tecs_string, class_name), (int32_t, layer), (int32_t, x), (int32_t, y));

TECS_TAG(AnimatedTile); // its Sprite shows the frames of its TileSource's tile

TECS_TAG(WorldPart); // on the children of a .world file's entity, which show its maps

// ---- Editing ----

// Changes the map's data, all its instances and their boundaries. A gid of 0 clears the cell.
bool tecs_tiled_set_tile(tecs_world *world, tecs_map map, int layer, int x, int y, uint32_t gid);

// ---- Objects ----

typedef struct tecs_tiled_placement {
    tecs_entity root; // has the Tilemap
    tecs_map map;
    int layer;
    const tecs_tiled_object *object;
    Transform2D at; // the object's centre, in the world
} tecs_tiled_placement;

// Makes the entity for an object, or returns 0. The entity gets a TiledObject, becomes a child of the root, and is
// moved to `at`, keeping its scale.
typedef struct tecs_tiled_factory {
    const char *class_name;
    tecs_entity (*call)(tecs_world *world, const tecs_tiled_placement *placement, void *user);
    void *user;
    int host_callback, host_merge; // see below
} tecs_tiled_factory;

TECS_COMPONENT(TiledObject, (tecs_map, map), (int32_t, id));

// Replaces any factory of that class. Tile objects that have a factory are not drawn by the map.
#define tecs_tiled_register_object(world, ...) \
    tecs_tiled_register_object_raw(world, TECS_OPTIONS_(tecs_tiled_factory, __VA_ARGS__))
bool tecs_tiled_register_object_raw(tecs_world *world, const tecs_tiled_factory *factory);

// For factories: gives an entity the picture, size and animation of a tile object.
bool tecs_tiled_dress(tecs_world *world, tecs_entity entity, const tecs_tiled_placement *placement);

// ---- For hosts ----

bool tecs_tiled_install(tecs_world *world); // once is enough; needed before a snapshot with maps is restored

// Reads anew every map that was made from this file, keeping the game's edits, and returns whether there was one.
// A map that no longer loads is reported, and stays as it was.
bool tecs_tiled_reload(tecs_world *world, const char *path);

// Repeats the game's edits of another world's map, as tecs_tiled_data gives it.
bool tecs_tiled_copy_edits(tecs_world *world, tecs_map map, const tecs_tiled_map *from);

// As tecs_rebind, for factories and filters.
void tecs_tiled_rebind(tecs_world *world, void *(*moved)(void *pointer, void *user), void *user);

// A factory's `host_callback` is requested with a tecs_tiled_placement, calls tecs_tiled_begin_object, and hands its
// entity to tecs_tiled_adopt. A filter's is requested with a tecs_tiled_question, and calls tecs_tiled_affirm if the
// tile is solid.
typedef struct tecs_tiled_question {
    tecs_map map;
    int layer;
    uint32_t gid;
} tecs_tiled_question;

// A factory's `host_merge` is requested with this when a restore finds an object changed, for the values that only
// the host can compare: where `entity` still has what `before` has, it takes what `after` has.
typedef struct tecs_tiled_merge {
    tecs_entity entity, before, after;
} tecs_tiled_merge;

void tecs_tiled_begin_object(tecs_world *world, const tecs_tiled_placement *placement);
bool tecs_tiled_adopt(tecs_world *world, tecs_entity entity, const tecs_tiled_placement *placement);
void tecs_tiled_affirm(tecs_world *world, const tecs_tiled_question *question);
bool tecs_tiled_asks(tecs_world *world, int host_callback); // whether that is still the filter of some map

TECS_END_C
