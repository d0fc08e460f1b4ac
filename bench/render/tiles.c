// The tiles. cases. Their twins are in love/tiles.lua.
#include "bench.h"
#include "os/os.h"

#include <sys/stat.h>

enum {
    EDITED_SIDE = 256,
    // At an odd zoom, pixels' centres fall on texels' centres, so both sides pick the same texels.
    FAR_TEXELS_PER_PIXEL = 23,
};

typedef struct scene {
    file_name file;
    tecs_map map;
    int side, edits;
    uint32_t seed;
} scene;

static void show_map(tecs_world *world, scene *s)
{
    s->map = tecs_tiled_load(world, s->file.text);
    require(s->map.id && tecs_tiled_spawn(world, s->map, NULL));
}

static double scroll(tecs_world *world, int frame, void *user)
{
    const scene *s = user;
    double started = tecs_os_seconds();
    look_at(world, s->side * 6 + frame * 3 % (s->side * 4), s->side * 6 + frame * 2 % (s->side * 4));
    return finish_frame(world, started);
}

static double scroll_far(tecs_world *world, int frame, void *user)
{
    const scene *s = user;
    double started = tecs_os_seconds();
    tecs_camera(world)->zoom = 1.0F / FAR_TEXELS_PER_PIXEL;
    look_at(world, s->side * TILE / 2.0 + frame * 3, s->side * TILE / 2.0 + frame * 2);
    return finish_frame(world, started);
}

// Every edit is in view.
static double edit(tecs_world *world, int frame, void *user)
{
    (void)frame;
    scene *s = user;
    double started = tecs_os_seconds();
    look_at(world, WIDTH / 2.0, HEIGHT / 2.0);
    for (int i = 0; i < s->edits; i++) {
        int x = random_below(&s->seed, WIDTH / TILE);
        int y = random_below(&s->seed, HEIGHT / TILE);
        tecs_tiled_set_tile(world, s->map, 0, x, y, 1 + random_below(&s->seed, OPAQUE_TILES));
    }
    return finish_frame(world, started);
}

static double load(tecs_world *world, int frame, void *user)
{
    (void)frame;
    scene *s = user;
    tecs_tiled_unload(world, s->map);
    tecs_image_release(tecs_image_find("tiles.png"));
    finish_frame(world, 0);

    double started = tecs_os_seconds();
    show_map(world, s);
    look_at(world, WIDTH / 2.0, HEIGHT / 2.0);
    return finish_frame(world, started);
}

static void duel_on_map(const bench_case *c, map_kind kind, int side, frame_fn *frame)
{
    scene s = {.file = write_map(kind, side), .side = side, .edits = c->size, .seed = 1};
    tecs_world *world = open_world(NULL);
    show_map(world, &s);
    duel(c, world, frame, &s, (likeness){1, 2});
    close_world(world);
}

void tiles_near(const bench_case *c)
{
    duel_on_map(c, MAP_SPARSE, c->size, scroll);
}

void tiles_far(const bench_case *c)
{
    duel_on_map(c, MAP_SPARSE, c->size, scroll_far);
}

void tiles_edit(const bench_case *c)
{
    duel_on_map(c, MAP_SPARSE, EDITED_SIDE, edit);
}

void tiles_load(const bench_case *c)
{
    duel_on_map(c, MAP_FULL, c->size, load);
}

static double time_program(char *const *arguments)
{
    double started = tecs_os_seconds();
    run_program(arguments);
    return tecs_os_seconds() - started;
}

static double file_size(const char *path)
{
    struct stat status = {0};
    require(stat(path, &status) == 0 || tecs_fail("%s was not written", path));
    return (double)status.st_size;
}

void tiles_render_command(const bench_case *c)
{
    enum {
        RUNS = 3
    };
    file_name map = write_map(MAP_SPARSE, c->size);
    double ours[RUNS], theirs[RUNS];
    for (int i = 0; i < RUNS; i++) {
        ours[i] = time_program((char *[]){TECS_COMMAND, "map", "render", map.text, "-o", "ours.png", NULL});
        theirs[i] = time_program((char *[]){"tmxrasterizer", map.text, "peer.png", NULL});
    }

    double growth = file_size("ours.png") / file_size("peer.png");
    require(growth <= 1.5 || tecs_fail("%s: our PNG is %.2f times as large", c->name, growth));
    tecs_image_info our = tecs_image_describe(tecs_image_load(NULL, "ours.png"));
    tecs_image_info their = tecs_image_describe(tecs_image_load(NULL, "peer.png"));
    require(our.pixels && their.pixels);
    require((our.width == their.width && our.height == their.height) || tecs_fail("%s: the sizes differ", c->name));
    require_alike(c, our.pixels, their.pixels, our.width, our.height, (likeness){1, 2});
    print_row(c, median(ours, RUNS), median(theirs, RUNS), "tmxrasterizer");
}
