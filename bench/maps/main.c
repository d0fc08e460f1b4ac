// usage: bench_maps GROUP PREFIX
#include "base/array.h"
#include "bench.h"
#include "os/os.h"

#include <string.h>
#include <tecs/gfx/host.h>
#include <unistd.h>

static const bench_case cases[] = {
    {"maps.csv", "700", 700, CSV, load_layers, "orthogonal"},
    {"maps.json", "700", 700, JSON, load_layers, "orthogonal"},
    {"maps.zlib", "700", 700, ZLIB, load_layers, "orthogonal"},
    {"maps.infinite", "704", 704, CHUNKS, load_layers, "orthogonal"},
    {"maps.isometric", "700", 700, CSV, load_layers, "isometric"},
    {"maps.hexagonal", "700", 700, CSV, load_layers, "hexagonal"},
    {"maps.tilesets", "100", 100, .run = load_tilesets},
    {"maps.tilesets", "1k", 1000, .run = load_tilesets},
    {"maps.objects", "5k", 5000, .run = load_objects},
    {"maps.objects", "50k", 50000, .run = load_objects},
    {"maps.collection", "300", 300, .run = load_collection},
    {"maps.save", "700", 700, .run = save_map},
    {"maps.rollback", "700", 700, .run = roll_map_back},
    {"maps.restore", "700", 700, .run = restore_map},
    {"collision.ray", "200", 200, .run = cast_rays},
    {"collision.box", "12", 12, .run = test_boxes},
    {"collision.slide", "1k", 1000, .run = slide_bodies},
    {"collision.edit", "300", 300, .run = edit_cave},
    {"collision.outlines", "300", 300, .run = outline_cave},
    {"collision.polygon", "2k", 2000, .run = outline_polygon},
    {"collision.polygon", "20k", 20000, .run = outline_polygon},
    {"collision.triggers", "1k", 1000, .run = move_triggers},
    {"collision.triggers", "10k", 10000, .run = move_triggers},
};

static uint64_t seed;

tecs_world *open_world(void)
{
    tecs_world *world = tecs_world_create();
    require(world && tecs_gfx_install(world, NULL) && tecs_tiled_install(world));
    return world;
}

uint32_t random_below(uint32_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((seed >> 32) * limit >> 32);
}

void start(stopwatch *watch)
{
    watch->started = tecs_os_seconds();
}

void stop(stopwatch *watch)
{
    double taken = tecs_os_seconds() - watch->started;
    watch->best = watch->best > 0 && watch->best < taken ? watch->best : taken;
}

void print_row(const bench_case *c, double ours, double limit, const char *limit_name)
{
    print_figures(c->name, c->size_name, ours, limit, limit_name);
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int main(int argc, char **argv)
{
    require(argc == 3 || tecs_fail("usage: bench_maps GROUP PREFIX"));
    require(!chdir(WORK_FOLDER) || tecs_fail("%s: cannot go there", WORK_FOLDER));
    for (const bench_case *c = cases; c < cases + COUNT_OF(cases); c++) {
        seed = 1;
        if (starts_with(c->name, argv[1]) && starts_with(c->name, argv[2]))
            c->run(c);
    }
}
