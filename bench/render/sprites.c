// The draw.sprites_ cases. Their twins are in love/sprites.lua.
#include "bench.h"
#include "gpu/gl/functions.h"
#include "os/os.h"

#include <stdlib.h>

enum {
    // Positions are odd multiples of half a step: exact in a float, and never on a pixel's centre.
    STEPS_PER_PIXEL = 64,
};

typedef struct scene {
    tecs_entity *entities;
    int count;
    uint32_t seed;
    double render_began;
} scene;

static float random_place(uint32_t *seed, int pixels)
{
    return (random_below(seed, pixels * STEPS_PER_PIXEL) + 0.5F) / STEPS_PER_PIXEL;
}

static float random_speed(uint32_t *seed)
{
    return (float)random_below(seed, 4 * STEPS_PER_PIXEL) / STEPS_PER_PIXEL - 2;
}

tecs_entity spawn_mover(tecs_world *world, uint32_t *seed, int screens)
{
    float x = random_place(seed, WIDTH * screens), y = random_place(seed, HEIGHT * screens);
    float speed_x = random_speed(seed), speed_y = random_speed(seed);
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(Speed, .x = speed_x, .y = speed_y));
}

static void populate(tecs_world *world, scene *s, int screens)
{
    tecs_image images[SPRITE_IMAGES];
    for (int i = 0; i < SPRITE_IMAGES; i++)
        images[i] = tecs_image_load(world, write_sprite(i).text);
    s->entities = calloc(s->count, sizeof *s->entities);
    require(s->entities || tecs_fail("out of memory"));
    for (int i = 0; i < s->count; i++) {
        s->entities[i] = spawn_mover(world, &s->seed, screens);
        tecs_set(world, s->entities[i], TECS(Sprite, .image = images[i % SPRITE_IMAGES]));
    }
    tecs_camera(world)->x = WIDTH * screens / 2.0F;
    tecs_camera(world)->y = HEIGHT * screens / 2.0F;
}

static float wrap(float value, float limit)
{
    return value < 0 ? value + limit : value >= limit ? value - limit : value;
}

static void move_all(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    const Speed *speed = tecs_column(rows, Speed);
    for (int i = 0; i < rows->count; i++) {
        at[i].x = wrap(at[i].x + speed[i].x, WIDTH);
        at[i].y = wrap(at[i].y + speed[i].y, HEIGHT);
    }
}

void add_movement(tecs_world *world)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .each = move_all, .include = TECS_TYPES(Transform2D, Speed));
}

static void move_some(tecs_world *world, float dt)
{
    (void)dt;
    scene *s = tecs_user(world);
    for (int i = 0; i < s->count / 100; i++) {
        tecs_entity entity = s->entities[random_below(&s->seed, s->count)];
        Transform2D *at = tecs_get_mut(world, entity, Transform2D);
        const Speed *speed = tecs_get(world, entity, Speed);
        at->x += speed->x;
        at->y += speed->y;
    }
    tecs_camera(world)->x += 1;
}

static void note_render(tecs_world *world, float dt)
{
    (void)dt;
    scene *s = tecs_user(world);
    s->render_began = tecs_os_seconds();
}

static double whole_frame(tecs_world *world, int frame, void *user)
{
    (void)frame, (void)user;
    return finish_frame(world, tecs_os_seconds());
}

// All that comes before the scene is drawn, and the renderer's share of reading changes, sorting and uploading.
static double processor_share(tecs_world *world, int frame, void *user)
{
    (void)frame;
    const scene *s = user;
    double started = tecs_os_seconds();
    finish_frame(world, started);
    return s->render_began - started + tecs_gfx_stats(world).prepare_seconds;
}

static void duel_with_sprites(const bench_case *c, int screens, frame_fn *frame)
{
    scene s = {.count = c->size, .seed = 1};
    tecs_world *world = open_world(NULL);
    populate(world, &s, screens);
    if (screens == 1)
        add_movement(world);
    else
        tecs_add_system(world, .phase = TECS_UPDATE, .run = move_some, .user = &s);
    tecs_add_system(world, .phase = TECS_DRAW, .run = note_render, .user = &s);
    duel(c, world, frame, &s, (likeness){1, 0});
    close_world(world);
    free(s.entities);
}

void sprites_moving(const bench_case *c)
{
    duel_with_sprites(c, 1, whole_frame);
}

void sprites_cpu(const bench_case *c)
{
    duel_with_sprites(c, 1, processor_share);
}

void sprites_world(const bench_case *c)
{
    duel_with_sprites(c, WORLD_SCREENS, whole_frame);
}

// Has no peer, and needs a GPU. A game of this size moves its sprites on all cores. The second row is the processor's
// share.
void sprites_millions(const bench_case *c)
{
    scene s = {.count = c->size, .seed = 1};
    tecs_world *world = open_world(NULL);
    if (!tecs_gl_is_software()) {
        populate(world, &s, 1);
        tecs_add_system(world, .phase = TECS_UPDATE, .each = move_all, .include = TECS_TYPES(Transform2D, Speed),
                        .parallel = true);
        tecs_add_system(world, .phase = TECS_DRAW, .run = note_render, .user = &s);
        double whole[ROUNDS], share[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            whole[i] = whole_frame(world, i, &s);
            share[i] = processor_share(world, i, &s);
        }
        require(tecs_gfx_stats(world).quads_drawn == (uint32_t)c->size || tecs_fail("%s: some are missing", c->name));
        print_row(c, median(whole, ROUNDS), 0, NULL);
        print_figures("draw.sprites_millions_cpu", c->size_name, median(share, ROUNDS) * 1e3, 0, NULL);
    }
    close_world(world);
    free(s.entities);
}
