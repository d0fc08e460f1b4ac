// The cave: a Tiled map whose properties set the mood, and whose tiles of the class Earth can be dug away.
#include "glimmer.h"

#include <string.h>

bool enter_cave(tecs_world *world, const char *path)
{
    tecs_map map = tecs_tiled_load(world, path);
    tecs_set_resource(world, TECS(Cave, .map = map));
    return map.id && tecs_tiled_spawn(world, map, &(tecs_tiled_options){.collision = true});
}

void leave_cave(tecs_world *world)
{
    if (cave_map(world))
        tecs_tiled_unload(world, tecs_resource(world, Cave)->map); // which fills in what was dug
}

const tecs_tiled_map *cave_map(tecs_world *world)
{
    return tecs_tiled_data(world, tecs_resource(world, Cave)->map);
}

const tecs_tiled_object *cave_object(tecs_world *world, const char *class_name)
{
    const tecs_tiled_map *map = cave_map(world);
    for (int layer = 0; layer < map->layer_count; layer++)
        for (int i = 0; i < map->layers[layer].object_count; i++)
            if (strcmp(map->layers[layer].objects[i].class_name, class_name) == 0)
                return &map->layers[layer].objects[i];
    return NULL;
}

float cave_gravity(tecs_world *world)
{
    return tecs_tiled_number(cave_map(world)->properties, "gravity", 0);
}

Transform2D in_cave(tecs_world *world, tecs_vec2 at)
{
    const tecs_tiled_map *map = cave_map(world);
    int z = map->layers[tecs_tiled_layer_named(map, "things")].z;
    return (Transform2D){.x = at.x, .y = at.y, .z = z, .layer = 1, .scale_x = 1, .scale_y = 1};
}

uint32_t gid_at(tecs_world *world, const char *layer, tecs_vec2 at)
{
    const tecs_tiled_map *map = cave_map(world);
    tecs_tiled_cell cell = tecs_tiled_world_to_tile(map, at.x, at.y);
    return tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, layer), cell.x, cell.y);
}

bool ground_is(tecs_world *world, tecs_vec2 at, const char *class_name)
{
    return strcmp(tecs_tiled_tile_of(cave_map(world), gid_at(world, "ground", at)).class_name, class_name) == 0;
}

// A tile turns into the one that its property `becomes` names, or else is gone and leaves its `gold`.
bool dig(tecs_world *world, tecs_vec2 at)
{
    const tecs_tiled_map *map = cave_map(world);
    int walls = tecs_tiled_layer_named(map, "walls");
    tecs_tiled_cell cell = tecs_tiled_world_to_tile(map, at.x, at.y);
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid_at(world, "walls", at));
    if (strcmp(tile.class_name, "Earth") != 0)
        return false;

    tecs_tiled_point middle = tecs_tiled_tile_center(map, cell.x, cell.y);
    scatter(world, "rubble", (tecs_vec2){middle.x, middle.y}, 8, 0xb87e46);
    drop_coins(world, (tecs_vec2){middle.x, middle.y}, tecs_tiled_number(tile.properties, "gold", 0));
    int next = tecs_tiled_number(tile.properties, "becomes", -1);
    uint32_t gid = tecs_tiled_gid(map, tecs_tiled_tileset_named(map, "cave"), next);
    return tecs_tiled_set_tile(world, tecs_resource(world, Cave)->map, walls, cell.x, cell.y, gid);
}

// This runs in every frame, so it also follows a loaded game and an edit of the map. A new piece of music crossfades.
static void set_mood(tecs_world *world, float dt)
{
    (void)dt;
    if (!cave_map(world))
        return;
    tecs_tiled_properties cave = cave_map(world)->properties;
    tecs_pipeline(world)->ambient_light = color_of(tecs_tiled_number(cave, "ambient", 0xffffff));
    tecs_physics_set_gravity(world, 0, cave_gravity(world));

    const Boss *boss = tecs_get(world, roused_boss(), Boss);
    const char *music = boss && boss->music ? boss->music : tecs_tiled_text(cave, "music", NULL);
    if (music)
        tecs_music_play(world, music, .loop = true, .volume = 0.5F, .fade = 2);
}

void cave_plugin(tecs_world *world)
{
    tecs_add_system(world, .name = "set_mood", .phase = TECS_POST_UPDATE, .run = set_mood);
}
