// The cave: a Tiled map whose properties set the mood, and whose tiles of the class Earth can be dug away.
#include "glimmer.h"

#include <string.h>

bool cave_has(tecs_world *world, const char *class_name)
{
    const tecs_tiled_map *map = cave_map(world);
    for (int layer = 0; layer < map->layer_count; layer++)
        for (int i = 0; i < map->layers[layer].object_count; i++)
            if (strcmp(map->layers[layer].objects[i].class_name, class_name) == 0)
                return true;
    return false;
}

bool enter_cave(tecs_world *world, const char *path)
{
    tecs_map map = tecs_tiled_load(world, path);
    tecs_set_resource(world, TECS(Cave, .map = map));
    tecs_camera(world)->following = false;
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

Transform2D in_cave(tecs_world *world, tecs_vec2 at)
{
    const tecs_tiled_map *map = cave_map(world);
    int z = map->layers[tecs_tiled_layer_named(map, "things")].z;
    return (Transform2D){.x = at.x, .y = at.y, .z = z, .layer = 1, .scale_x = 1, .scale_y = 1};
}

bool ground_is(tecs_world *world, tecs_vec2 at, const char *class_name)
{
    const tecs_tiled_map *map = cave_map(world);
    tecs_tiled_cell cell = tecs_tiled_world_to_tile(map, at.x, at.y);
    uint32_t gid = tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, "ground"), cell.x, cell.y);
    return strcmp(tecs_tiled_tile_of(map, gid).class_name, class_name) == 0;
}

// A tile turns into the one that its property `becomes` names, or else is gone and leaves its `gold`.
bool dig(tecs_world *world, tecs_vec2 at)
{
    const tecs_tiled_map *map = cave_map(world);
    int walls = tecs_tiled_layer_named(map, "walls");
    tecs_tiled_cell cell = tecs_tiled_world_to_tile(map, at.x, at.y);
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, tecs_tiled_get_tile(map, walls, cell.x, cell.y));
    if (strcmp(tile.class_name, "Earth") != 0)
        return false;

    tecs_tiled_point middle = tecs_tiled_tile_center(map, cell.x, cell.y);
    scatter(world, (tecs_vec2){middle.x, middle.y}, 6, 70, 0xb87e46);
    drop_coins(world, (tecs_vec2){middle.x, middle.y}, tecs_tiled_number(tile.properties, "gold", 0));
    int next = tecs_tiled_number(tile.properties, "becomes", -1);
    uint32_t gid = tecs_tiled_gid(map, tecs_tiled_tileset_named(map, "cave"), next);
    return tecs_tiled_set_tile(world, tecs_resource(world, Cave)->map, walls, cell.x, cell.y, gid);
}

// Runs for a map that is new, whether it was entered or came with a saved game.
static void set_mood(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    const tecs_tiled_map *map = cave_map(world);
    Tint ambient = tint_of(tecs_tiled_number(map->properties, "ambient", 0xffffff));
    tecs_pipeline(world)->ambient_light = (tecs_color){ambient.r, ambient.g, ambient.b, 1};
    tecs_tiled_rect area = tecs_tiled_bounds(map);
    tecs_camera(world)->bounds = (tecs_bounds){area.x, area.y, area.x + area.width, area.y + area.height};
    tecs_music_play(world, tecs_tiled_text(map->properties, "music", ""), .loop = true, .volume = 0.5F);
}

void cave_plugin(tecs_world *world)
{
    tecs_add_system(world, .name = "set_mood", .phase = TECS_POST_UPDATE, .each = set_mood,
                    .include = TECS_TYPES(Tilemap), .changed = TECS_TYPES(Tilemap));
}
