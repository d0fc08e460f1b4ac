// From a file to the map's entities, with its images already decoded; and to a snapshot and back.
#include "bench.h"
#include "os/os.h"

#include <expat.h>
#include <tecs/ecs.h>

static tecs_map show(tecs_world *world)
{
    tecs_map map = tecs_tiled_load(world, "map");
    require(map.id && tecs_tiled_spawn(world, map, NULL) && !tecs_stats(world).errors);
    return map;
}

// A map's images go when it is unloaded, unless another map uses them.
static void keep_images(tecs_world *world)
{
    tecs_buffer file = {0};
    require(tecs_os_read_file("map", &file) && tecs_os_replace_file("twin", file.data, file.size) &&
            tecs_tiled_load(world, "twin").id);
    tecs_buffer_free(&file);
}

static double time_loading(void)
{
    tecs_world *world = open_world();
    keep_images(world);
    stopwatch watch = {0};
    for (int round = 0; round < ROUNDS; round++) {
        start(&watch);
        tecs_map map = show(world);
        stop(&watch);
        tecs_tiled_unload(world, map);
    }
    tecs_world_destroy(world);
    return watch.best * 1e3;
}

// What expat takes to read the file, with nothing done about it.
static double time_expat(void)
{
    stopwatch watch = {0};
    tecs_buffer file = {0};
    for (int round = 0; round < ROUNDS; round++) {
        start(&watch);
        XML_Parser parser = XML_ParserCreate(NULL);
        require(tecs_os_read_file("map", &file) && XML_Parse(parser, (const char *)file.data, (int)file.size, true));
        XML_ParserFree(parser);
        stop(&watch);
    }
    tecs_buffer_free(&file);
    return watch.best * 1e3;
}

void load_layers(const bench_case *c)
{
    write_layers(c->format, c->orientation, c->size);
    print_row(c, time_loading(), 0, NULL);
}

void load_tilesets(const bench_case *c)
{
    write_tilesets(c->size);
    print_row(c, time_loading(), 0, NULL);
}

void load_objects(const bench_case *c)
{
    write_objects(c->size);
    print_row(c, time_loading(), time_expat(), "expat");
}

void load_collection(const bench_case *c)
{
    write_collection(c->size);
    print_row(c, time_loading(), 0, NULL);
}

// ---- Snapshots ----

typedef enum snapshot_task {
    SAVING,
    ROLLING_BACK, // a few edits
    RESTORING,    // into a world that has the map loaded, but does not show it
} snapshot_task;

// Flips tiles, which gives no region another chunk.
static void edit(tecs_world *world, tecs_map map, int side, int count)
{
    while (count) {
        int x = (int)random_below(side), y = (int)random_below(side);
        uint32_t gid = tecs_tiled_get_tile(tecs_tiled_data(world, map), 0, x, y);
        count -= gid && tecs_tiled_set_tile(world, map, 0, x, y, gid ^ TECS_TILED_FLIP_H);
    }
}

static void time_snapshots(const bench_case *c, snapshot_task task)
{
    write_layers(CSV, "orthogonal", c->size);
    tecs_world *world = open_world();
    tecs_map map = show(world);
    edit(world, map, c->size, 100);
    tecs_buffer snapshot = {0};
    require(tecs_save(world, &snapshot, NULL));
    stopwatch watch = {0};
    for (int round = 0; round < ROUNDS; round++) {
        edit(world, map, c->size, 5);
        if (task == RESTORING)
            tecs_despawn_all(world);
        start(&watch);
        require(task == SAVING ? tecs_save(world, &snapshot, NULL) : tecs_restore(world, snapshot.data, snapshot.size));
        stop(&watch);
    }
    print_row(c, watch.best * 1e3, 0, NULL);
    tecs_buffer_free(&snapshot);
    tecs_world_destroy(world);
}

void save_map(const bench_case *c)
{
    time_snapshots(c, SAVING);
}

void roll_map_back(const bench_case *c)
{
    time_snapshots(c, ROLLING_BACK);
}

void restore_map(const bench_case *c)
{
    time_snapshots(c, RESTORING);
}
