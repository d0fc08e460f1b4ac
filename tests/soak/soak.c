// A game that never rests holds its memory and its OpenGL objects level.
// usage: test_soak [MINUTES of game time]
#include <setjmp.h>
#include <stdarg.h>

#include "base/array.h"
#include "support/allocations.h"
#include "support/fair.h"
#include "support/opengl.h"

#include <cmocka.h>
#include <stdio.h>
#include <tecs/gfx/host.h>
#include <tecs/tecs.h>

enum {
    FRAMES_ON_A_MAP = 60,
    FEWEST_ROUNDS = 12, // a round visits each map

    SLACK = 256 << 10,       // arrays keep room for the busiest frame so far
    DRIVER_SLACK = 16 << 20, // the driver keeps blocks for the frames that its threads were behind by
};

static const char *const maps[] = {"glimmer/assets/mine.tmx", "demo/assets/town.tmx", "glimmer/assets/deep.tmx"};
static double minutes;

static float up_to(tecs_world *world, float limit)
{
    return (float)tecs_random(world) * limit;
}

static void ignore(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event, (void)user;
}

static tecs_entity make_lamp(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)placement, (void)user;
    return tecs_spawn(world, TECS(PointLight2D, .radius = 12));
}

static void spawn_crowd(tecs_world *world, float dt)
{
    (void)dt;
    const Camera *camera = tecs_camera(world);
    Transform2D at = {camera->x + up_to(world, 200) - 100,
                      camera->y + up_to(world, 100) - 50,
                      .z = 20,
                      .layer = 1,
                      .scale_x = 1,
                      .scale_y = 1};
    TTL life = {.remaining = 0.1F + up_to(world, 0.4F)};
    tecs_value where = TECS_FROM(Transform2D, &at), until = TECS_FROM(TTL, &life);
    char score[32];
    snprintf(score, sizeof score, "%llu", (unsigned long long)up_to(world, 1e9F));

    tecs_entity hero =
        tecs_spawn(world, where, until, TECS(Occluder2D), TECS(Hitbox2D, .senses = 1, .width = 8, .height = 8),
                   TECS(Animation, .sheet = tecs_sheet_load(world, "demo/assets/hero.json"), .speed = 9));
    tecs_observe(world, hero, AnimationLooped, .call = ignore);
    tecs_spawn(world, TECS(ChildOf, .target = hero), TECS(Text, .text = score, .size = 8));
    tecs_spawn(world, where, until, TECS(Circle, .radius = 3), TECS(Unlit));
    tecs_spawn(world, where, until, TECS(PointLight2D, .radius = 12));
    tecs_draw(world, where, TECS(Text, .text = score, .size = 8));
    tecs_input_feed(world, TECS(TextInput, .text = score));
}

static void edit_tiles(tecs_world *world, tecs_map map)
{
    const tecs_tiled_map *data = tecs_tiled_data(world, map);
    for (int layer = 0; layer < data->layer_count; layer++) {
        int x = (int)up_to(world, data->width), y = (int)up_to(world, data->height);
        if (data->layers[layer].kind == TECS_TILED_TILES)
            assert_true(
                tecs_tiled_set_tile(world, map, layer, x, y, tecs_tiled_get_tile(data, layer, data->width - 1 - x, y)));
    }
    tecs_collision_outlines(world, &(tecs_extent){0, 0, 200, 200});
}

// The map is edited in each frame, and the game saved and then restored.
static void visit(tecs_app *app, const char *path, tecs_buffer *save)
{
    tecs_world *world = tecs_app_world(app);
    tecs_map map = tecs_tiled_load(world, path);
    assert_true(tecs_tiled_spawn(world, map, &(tecs_tiled_options){.collision = true}));
    for (int frame = 0; frame < FRAMES_ON_A_MAP; frame++) {
        tecs_camera(world)->x = tecs_camera(world)->y = 100 + 4.0F * frame;
        edit_tiles(world, map);
        if (frame % 10 == 0)
            assert_true(fair_spawn(world, (tecs_vec2){tecs_camera(world)->x, tecs_camera(world)->y}, 0.4F));
        tecs_update(world, tecs_app_begin_frame(app, false));
        tecs_gl.Flush();
        assert_int_equal(tecs_app_end_frame(app), TECS_APP_RUNNING);
        if (frame == FRAMES_ON_A_MAP / 3)
            assert_true(tecs_save(world, save, NULL));
        if (frame == FRAMES_ON_A_MAP * 2 / 3) {
            assert_true(tecs_restore(world, save->data, save->size));
            map = tecs_tiled_load(world, path);
        }
    }
    tecs_render_stats drawn = tecs_gfx_stats(world);
    assert_true(drawn.lit && drawn.chunks_drawn && !tecs_stats(world).errors);
    tecs_tiled_unload(world, map);
}

// One that was in use when it was deleted keeps its name for a while.
static bool is_live_program(GLuint name)
{
    GLint deleted = true;
    if (GL_FUNCTION(IsProgram)(name))
        tecs_gl.GetProgramiv(name, GL_DELETE_STATUS, &deleted);
    return !deleted;
}

// Names count up from 1, and some drivers never use one twice.
static size_t count_gl_objects(void)
{
    static GLuint highest;
    GLuint fresh[3] = {tecs_gl.CreateProgram()};
    tecs_gl.GenBuffers(1, &fresh[1]);
    tecs_gl.GenTextures(1, &fresh[2]);
    tecs_gl.DeleteProgram(fresh[0]);
    tecs_gl.DeleteBuffers(1, &fresh[1]);
    tecs_gl.DeleteTextures(1, &fresh[2]);
    for (size_t i = 0; i < COUNT_OF(fresh); i++)
        highest = fresh[i] > highest ? fresh[i] : highest;
    size_t count = 0;
    for (GLuint name = 1; name < highest + 1000; name++)
        count += GL_FUNCTION(IsTexture)(name) + GL_FUNCTION(IsBuffer)(name) + GL_FUNCTION(IsFramebuffer)(name) +
                 GL_FUNCTION(IsRenderbuffer)(name) + GL_FUNCTION(IsSampler)(name) + GL_FUNCTION(IsVertexArray)(name) +
                 is_live_program(name) + GL_FUNCTION(IsShader)(name) + GL_FUNCTION(IsQuery)(name);
    return count;
}

static tecs_app *start(const tecs_headless *headless)
{
    setenv("TECS_FRAMES", "1000000000", true); // so that no frame waits
    tecs_app *app = tecs_app_create(&(tecs_config){
        .root = TECS_SOURCE_DIR "/examples",
        .render = {.ambient_light = {0.3F, 0.3F, 0.3F, 1}, .shadow_softness = 8, .bloom.enabled = true}});
    assert_non_null(app);
    tecs_world *world = tecs_app_world(app);
    tecs_target target = tecs_headless_target(headless);
    tecs_gfx_set_target(world, &target);
    tecs_tiled_register_object(world, .class_name = "Lamp", .call = make_lamp);
    tecs_add_system(world, .phase = TECS_UPDATE, .run = spawn_crowd);
    assert_true(fair_install(world));
    tecs_startup(world);
    return app;
}

static void memory_and_gl_objects_stay_level(void **state)
{
    (void)state;
    tecs_headless *headless = tecs_headless_open(32, 24); // few pixels, since there may be no GPU
    assert_non_null(headless);
    tecs_app *app = start(headless);
    tecs_buffer save = {0};
    int rounds = (int)(minutes * 3600 / FRAMES_ON_A_MAP) / (int)COUNT_OF(maps);
    rounds = rounds < FEWEST_ROUNDS ? FEWEST_ROUNDS : rounds;

    // The first third warms up, and the last may hold no more than the second did.
    size_t most_bytes[3] = {0}, most_process_bytes[3] = {0}, most_objects[3] = {0};
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < COUNT_OF(maps); i++)
            visit(app, maps[i], &save);
        size_t bytes = live_bytes(), objects = count_gl_objects(), third = (size_t)round * 3 / rounds;
        most_bytes[third] = bytes > most_bytes[third] ? bytes : most_bytes[third];
        size_t all = process_bytes();
        most_process_bytes[third] = all > most_process_bytes[third] ? all : most_process_bytes[third];
        most_objects[third] = objects > most_objects[third] ? objects : most_objects[third];
        if ((round + 1) % (rounds / FEWEST_ROUNDS) == 0)
            print_message("%5zu s: %zu bytes, %zu with the libraries, %zu OpenGL objects\n",
                          (round + 1) * COUNT_OF(maps) * FRAMES_ON_A_MAP / 60, bytes, all, objects);
    }
    tecs_buffer_free(&save);
    tecs_app_destroy(app);
    size_t objects_left = count_gl_objects();
    tecs_headless_close(headless);
    assert_in_range(most_bytes[2], 1, most_bytes[1] + SLACK);
    if (minutes >= 1) // in a shorter run, a library's leak cannot be told from the driver's swings
        assert_in_range(most_process_bytes[2], 1, most_process_bytes[1] + DRIVER_SLACK);
    assert_in_range(most_objects[2], 10, most_objects[1]);
    assert_int_equal(objects_left, 2); // the target's texture and framebuffer
}

int main(int argc, char **argv)
{
    minutes = argc > 1 ? strtod(argv[1], NULL) : 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_and_gl_objects_stay_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
