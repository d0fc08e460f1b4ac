// Plays Glimmer by a script of keys, and takes stock at the end.
#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PAUSE = 3 // frames before each step, in which a menu opens or closes
};

const char *game_folder;
static const step *next;
static int frame; // of that step
static tecs_system_fn *watcher;
static ending end;
static size_t errors;

static void feed(tecs_world *world, const char *keys, bool down)
{
    char key[16];
    for (int length; sscanf(keys, "%15s%n", key, &length) == 1; keys += length)
        tecs_input_feed(world, down ? TECS(KeyPressed, .key = key, .scancode = key)
                                    : TECS(KeyReleased, .key = key, .scancode = key));
}

static void follow_script(tecs_world *world, float dt)
{
    (void)dt;
    if (++frame == PAUSE && !next->keys) {
        tecs_quit(world, 0);
    } else if (frame == PAUSE) {
        feed(world, next->keys, true);
    } else if (frame == PAUSE + next->frames) {
        feed(world, next->keys, false);
        if (next->call)
            next->call(world);
        next++;
        frame = 0;
    }
}

static void take_stock(tecs_world *world, float dt)
{
    (void)dt;
    const tecs_tiled_map *map = cave_map(world);
    end = (ending){.gold = tecs_resource(world, Quest)->gold,
                   .gems_found = tecs_resource(world, Cave)->gems_found,
                   .gems_left = gems_left(),
                   .seconds = tecs_resource(world, Quest)->seconds};
    snprintf(end.state, sizeof end.state, "%s", tecs_peek_state(world));
    snprintf(end.cave, sizeof end.cave, "%s", map->path);
    for (int i = 0; i < MOST_PLAYERS && hero_of(world, i + 1); i++) {
        const Camera *camera = tecs_camera_named(world, camera_of(i + 1));
        end.cameras[i] = (tecs_vec2){camera->x, camera->y};
        end.heroes[i] = place_of(world, hero_of(world, i + 1));
        end.hearts[i] = tecs_get(world, hero_of(world, i + 1), Health)->points;
    }
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            end.walls += tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, "walls"), x, y) != 0;
    tecs_query *creatures = tecs_query_create(world, .include = TECS_TYPES(Health), .exclude = TECS_TYPES(Hero));
    tecs_each (rows, creatures)
        for (int i = 0; i < rows->count; i++)
            end.creatures += place_of(world, rows->entities[i]).x;
    errors = tecs_stats(world).errors;
}

static void watched(tecs_world *world)
{
    game(world);
    tecs_add_system(world, .phase = TECS_FIRST, .run = watcher);
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = take_stock);
}

ending replay(const char *path, tecs_system_fn *each_frame)
{
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_DATA_HOME", folder, true);
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FAST", "1", true);
    setenv("TECS_FRAMES", *path ? "" : "99999", true);
    setenv("TECS_REPLAY", path, true);
    watcher = each_frame;
    tecs_config config = {
        .game = watched, .identity = SAVE_FOLDER, .root = game_folder, .window = {.width = 426, .height = 240}};
    assert_int_equal(tecs_main(&config, 0, NULL), 0);
    assert_int_equal(errors, 0);
    return end;
}

ending play_script(const step *script)
{
    next = script;
    frame = 0;
    replay("", follow_script);
    assert_null(next->keys);
    return end;
}

int forget_saves(void **state)
{
    (void)state;
    game_folder = TECS_SOURCE_DIR "/examples/glimmer";
    return system("rm -rf " SAVE_FOLDER); // NOLINT(cert-env33-c)
}

tecs_entity entity_of(tecs_world *world, int object)
{
    tecs_entity found = 0;
    tecs_query *objects = tecs_query_create(world, .include = TECS_TYPES(TiledObject));
    tecs_each (rows, objects)
        for (int i = 0; i < rows->count; i++)
            found = tecs_column(rows, TiledObject)[i].id == object ? rows->entities[i] : found;
    return found;
}

void put(tecs_world *world, tecs_entity entity, float x, float y)
{
    Transform2D *at = tecs_get_mut(world, entity, Transform2D);
    at->x = x;
    at->y = y;
}
