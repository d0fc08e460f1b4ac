// The renderer beside LÖVE. A case with that peer is written twice, here and in love/, and both sides take turns at it.
#pragma once

#include "../report.h"

#include <sys/types.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>
#include <tecs/tiled.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    TILE = 16,
    ROUNDS = 7,
    WORLD_SCREENS = 10, // on a side
};

typedef struct bench_case {
    const char *name, *size_name;
    int size;
    int frames; // in each round
    void (*run)(const struct bench_case *self);
} bench_case;

// Draws the frame of that number, and returns the seconds that count.
typedef double frame_fn(tecs_world *world, int frame, void *scene);

// ---- duel.c ----

tecs_world *open_world(const tecs_render_config *config); // with a context and maps
void close_world(tecs_world *world);
void look_at(tecs_world *world, double x, double y);
double finish_frame(tecs_world *world, double started); // updates, waits for the GPU, and returns the seconds since

// Two pictures are alike if the means of their squares of `side` pixels agree to within `levels` of 255.
typedef struct likeness {
    int side, levels;
} likeness;

// Times `frame` and its twins in LÖVE, checks that their last pictures are alike, and prints the row with the quickest
// twin. Without a world, our side is a Lua game too.
void duel(const bench_case *c, tecs_world *world, frame_fn *frame, void *scene, likeness wanted);

void run_program(char *const *arguments);
double median(double *times, int count);
void require_alike(const bench_case *c, const uint8_t *ours, const uint8_t *theirs, int width, int height,
                   likeness wanted);
void print_row(const bench_case *c, double ours, double theirs, const char *peer); // which may be NULL

// Park and Miller's generator, which Lua's numbers hold exactly.
static inline int random_below(uint32_t *seed, int limit)
{
    *seed = (uint32_t)(*seed * UINT64_C(16807) % 2147483647);
    return (int)(*seed % (uint32_t)limit);
}

// ---- maps.c: the inputs, which are written to the current folder ----

enum {
    OPAQUE_TILES = 128, // the first of the tileset; as many again are cut out
    SPRITE = 8,         // pixels on a side
    ACTOR = 16,         // likewise, for the sprites of the scenes
    SPRITE_IMAGES = 8,
};

typedef enum map_kind {
    MAP_SPARSE, // an opaque ground, and two layers that are a third full
    MAP_FULL,   // three full layers
    MAP_BUMPY,  // the ground alone, with a normal map
} map_kind;

typedef struct file_name {
    char text[32];
} file_name;

// An opaque ground, and layers of cut-out tiles above it.
typedef struct map_recipe {
    int side, layers;
    int rarity;              // one in so many cells above the ground has a tile; default 3
    int more_tilesets;       // the tiles are spread over these too
    const char *orientation; // as attributes of <map>, with tileheight; default orthogonal
    bool bumpy;              // it has a normal map
    bool animated;           // every tile is, at 10 frames a second
} map_recipe;

file_name write_tmx(const char *name, const map_recipe *recipe);
file_name write_map(map_kind kind, int side);
file_name write_sprite(int index);
file_name write_actor(int index);

// ---- sprites.c ----

TECS_COMPONENT(Speed, (float, x), (float, y)); // pixels a frame

// Spawns an entity with a Transform2D and a Speed, somewhere on a square of so many screens a side.
tecs_entity spawn_mover(tecs_world *world, uint32_t *seed, int screens);
void add_movement(tecs_world *world); // moves all of those, and wraps them round the first screen

// ---- The cases ----

void tiles_near(const bench_case *c);
void tiles_far(const bench_case *c);
void tiles_edit(const bench_case *c);
void tiles_load(const bench_case *c);
void tiles_render_command(const bench_case *c);
void sprites_moving(const bench_case *c);
void sprites_cpu(const bench_case *c);
void sprites_world(const bench_case *c);
void sprites_millions(const bench_case *c);
void scene_c(const bench_case *c);
void scene_lua(const bench_case *c);
void views(const bench_case *c);
void particles(const bench_case *c);
void lights(const bench_case *c);
tecs_world *lit_map(int lights, float radius); // its scene

void sprites_idle(const bench_case *c);
void sprites_panning(const bench_case *c);
void tiles_isometric(const bench_case *c);
void tiles_hexagonal(const bench_case *c);
void tiles_animated(const bench_case *c);
void tiles_tilesets(const bench_case *c);
void tiles_layers(const bench_case *c);
void labels(const bench_case *c);
void shadows(const bench_case *c);
void lights_crowded(const bench_case *c);
