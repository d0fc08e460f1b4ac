// Runs the cases whose "name/size" starts with every one of the arguments: bench_render tiles.near/1024
#include "base/array.h"
#include "bench.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const bench_case cases[] = {
    {"tiles.near", "64", 64, 15, tiles_near},
    {"tiles.near", "1024", 1024, 15, tiles_near},
    {"tiles.far", "1024", 1024, 3, tiles_far},
    {"tiles.edit", "1k", 1000, 15, tiles_edit},
    {"tiles.load", "1024", 1024, 1, tiles_load},
    {"tiles.render_command", "256", 256, 1, tiles_render_command},
    {"tiles.isometric", "3", 3, 40, tiles_isometric},
    {"tiles.hexagonal", "3", 3, 40, tiles_hexagonal},
    {"tiles.animated", "16k", 0, 36, tiles_animated},
    {"tiles.tilesets", "8", 8, 30, tiles_tilesets},
    {"tiles.tilesets", "80", 80, 30, tiles_tilesets},
    {"tiles.layers", "10", 10, 30, tiles_layers},
    {"tiles.layers", "100", 100, 30, tiles_layers},
    {"draw.sprites_moving", "10k", 10000, 15, sprites_moving},
    {"draw.sprites_moving", "200k", 200000, 3, sprites_moving},
    {"draw.sprites_cpu", "10k", 10000, 15, sprites_cpu},
    {"draw.sprites_cpu", "200k", 200000, 3, sprites_cpu},
    {"draw.sprites_world", "1M", 1000000, 9, sprites_world},
    {"draw.sprites_millions", "1M", 1000000, 1, sprites_millions},
    {"draw.sprites_millions", "4M", 4000000, 1, sprites_millions},
    {"draw.scene_c", "turned", 5000, 7, scene_c},
    {"draw.scene_c", "translucent", 5000, 7, scene_c},
    {"draw.scene_c", "blends", 5000, 7, scene_c},
    {"draw.scene_c", "materials", 5000, 7, scene_c},
    {"draw.scene_c", "shapes", 5000, 7, scene_c},
    {"draw.scene_c", "text", 5000, 7, scene_c},
    {"draw.scene_lua", "turned", 5000, 7, scene_lua},
    {"draw.scene_lua", "translucent", 5000, 7, scene_lua},
    {"draw.scene_lua", "blends", 5000, 7, scene_lua},
    {"draw.scene_lua", "materials", 5000, 7, scene_lua},
    {"draw.scene_lua", "shapes", 5000, 7, scene_lua},
    {"draw.scene_lua", "text", 5000, 7, scene_lua},
    {"draw.lights", "16", 16, 7, lights},
    {"draw.lights", "1k", 1000, 3, lights},
    {"draw.views", "2", 2, 8, views},
    {"draw.views", "4", 4, 8, views},
    {"draw.lights_crowded", "10k", 10000, 3, lights_crowded},
    {"draw.shadows", "16", 16, 8, shadows},
    {"draw.shadows", "160", 160, 4, shadows},
    {"draw.idle", "1M", 1000000, 60, sprites_idle},
    {"draw.panning", "1M", 1000000, 60, sprites_panning},
    {"draw.text", "100", 100, 40, labels},
    {"draw.text", "1k", 1000, 40, labels},
    {"play.particles", "20k", 20000, 9, particles},
    {"play.particles", "200k", 200000, 3, particles},
};

static bool is_chosen(const bench_case *c, char **prefixes)
{
    char title[64];
    snprintf(title, sizeof title, "%s/%s", c->name, c->size_name);
    for (; *prefixes; prefixes++)
        if (strncmp(title, *prefixes, strlen(*prefixes)) != 0)
            return false;
    return true;
}

int main(int argc, char **argv)
{
    (void)argc;
    require(chdir(WORK_FOLDER) == 0 || tecs_fail("%s: cannot enter it", WORK_FOLDER));
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("QT_QPA_PLATFORM", "offscreen", true);
    setenv("QT_LOGGING_RULES", "default.warning=false", true);
    setenv("LUA_PATH", LUA_FOLDER "/?.lua;;", true);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (is_chosen(&cases[i], argv + 1))
            cases[i].run(&cases[i]);
    return 0;
}
