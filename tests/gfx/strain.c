// Numbers that are none, memory that runs out, a target without pixels, and worlds that grow.
#include "fixture.h"

#include "base/array.h"
#include "support/allocations.h"

#include <float.h>

static const float WILD[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e20F, 3e11F, -3e9F, 1e-30F, 0, -1};

static tecs_entity spawn_chunk(float x, float y)
{
    TileChunk chunk = {.tileset = gradient(32, 32), .tile_width = 8, .tile_height = 8, .columns = 4};
    for (int i = 1; i <= 40; i++)
        chunk.tiles[i] = 1 + i % 16;
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS_FROM(TileChunk, &chunk));
}

// Puts each wild number into each float of the value in turn, and then the old one back.
static void try_floats(void *(*value)(tecs_entity), tecs_entity entity, size_t first, size_t end, void (*check)(void))
{
    frame();
    uint64_t before = picture_hash();
    for (size_t offset = first; offset < end; offset += sizeof(float)) {
        float old;
        memcpy(&old, (char *)value(entity) + offset, sizeof old);
        for (size_t i = 0; i < COUNT_OF(WILD); i++) {
            memcpy((char *)value(entity) + offset, &WILD[i], sizeof old);
            frame();
            check();
        }
        memcpy((char *)value(entity) + offset, &old, sizeof old);
        frame();
        assert_true(picture_hash() == before);
    }
}

static const tecs_type *tried;

static void *component_of(tecs_entity entity)
{
    return tecs_get_mut_raw(world, entity, tried);
}

#define TRY_FIELDS(entity, T, first, last, check) \
    (tried = TECS_TYPE(T),                        \
     try_floats(component_of, entity, offsetof(T, first), offsetof(T, last) + sizeof(float), check))

static void witness_is_whole(void)
{
    assert_int_equal(count_of(BLUE), 64);
    assert_pixel(96, 76, BLUE);
}

static void a_wild_drawable_harms_no_other(void **state)
{
    (void)state;
    tecs_get_mut(world, spawn_box(BLUE, 100, 80, 8), Transform2D)->layer = 3;
    tecs_entity all = spawn_chunk(20, 20);
    tecs_set(world, all, TECS(Sprite, .image = solid(RED, 8, 8)));
    tecs_set(world, all, TECS(Rectangle, .width = 9, .height = 5, .line_width = 1));
    tecs_set(world, all, TECS(Circle, .radius = 6));
    tecs_set(world, all, TECS(Line, .x2 = 9));
    tecs_set(world, all, TECS(Text, .text = "a b"));
    tecs_set(world, all, TECS(Pivot));
    tecs_set(world, all, TECS(Parallax));
    tecs_set(world, all, TECS(DrawOrder));
    for (int endless = 0; endless < 2; endless++) {
        TRY_FIELDS(all, Transform2D, x, z, witness_is_whole);
        TRY_FIELDS(all, Transform2D, rotation, scale_y, witness_is_whole);
        tecs_set(world, all, TECS(Repeat, .x = true));
    }
    TRY_FIELDS(all, Tint, r, r, witness_is_whole);
    TRY_FIELDS(all, Tint, a, a, witness_is_whole);
    TRY_FIELDS(all, Rectangle, height, corner_radius, witness_is_whole);
    TRY_FIELDS(all, Circle, radius, radius, witness_is_whole);
    TRY_FIELDS(all, Line, y2, width, witness_is_whole);
    TRY_FIELDS(all, Text, size, size, witness_is_whole);
    TRY_FIELDS(all, Text, wrap_width, wrap_width, witness_is_whole);
    TRY_FIELDS(all, Pivot, x, x, witness_is_whole);
    TRY_FIELDS(all, Parallax, y, origin_x, witness_is_whole);
    TRY_FIELDS(all, DrawOrder, y, y, witness_is_whole);
    TRY_FIELDS(all, TileChunk, offset_x, offset_x, witness_is_whole);

    tecs_get_mut(world, all, TileChunk)->grid.row_y = NAN;
    frame();
    assert_error("must be numbers");
    witness_is_whole();
}

static void a_wild_parallax_leaves_other_planes_in_view(void **state)
{
    (void)state;
    tecs_set(world, spawn_box(BLUE, 1000, 80, 8), TECS(Parallax, .x = 100, .origin_x = 64));
    tecs_set(world, spawn_box(RED, 0, 0, 8), TECS(Parallax, .x = NAN));
    spawn_box(RED, 0, 0, 8);
    frame();
    tecs_camera(world)->x += 9;
    frame();
    witness_is_whole();
}

static void the_floor_is_lit(void)
{
    assert_true(channel(pixel(20, 20), 2) >= 200);
}

static void a_wild_light_spoils_no_other(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    spawn_box(WHITE, 64, 48, 128);
    tecs_entity post = spawn_box(WHITE, 100, 80, 4);
    tecs_set(world, post, TECS(Occluder2D));
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), TECS(PointLight2D, .r = 0, .g = 0));
    tecs_entity wild =
        tecs_spawn(world, TECS(Transform2D, .x = 20.5F, .y = 20.5F), TECS(PointLight2D, .b = 0), TECS(SpotLight2D));
    TRY_FIELDS(wild, Transform2D, x, x, the_floor_is_lit);
    TRY_FIELDS(wild, Transform2D, rotation, rotation, the_floor_is_lit);
    TRY_FIELDS(wild, PointLight2D, height, r, the_floor_is_lit);
    TRY_FIELDS(wild, PointLight2D, intensity, intensity, the_floor_is_lit);
    TRY_FIELDS(wild, SpotLight2D, direction, inner_angle, the_floor_is_lit);
    TRY_FIELDS(post, Occluder2D, height, height, the_floor_is_lit);
}

static void *the_camera(tecs_entity unused)
{
    (void)unused;
    return tecs_camera(world);
}

static void *the_pipeline(tecs_entity unused)
{
    (void)unused;
    return pipeline;
}

#define TRY_SETTING(name)                                                                                   \
    try_floats(the_pipeline, 0, offsetof(tecs_render_config, name), offsetof(tecs_render_config, name) + 1, \
               witness_is_whole)

static void a_wild_camera_or_setting_passes(void **state)
{
    (void)state;
    pipeline->layers[2].space = TECS_SPACE_SCREEN;
    tecs_get_mut(world, spawn_box(BLUE, 100, 80, 8), Transform2D)->layer = 2;
    spawn_chunk(0, 0);
    tecs_spawn(world, TECS(Text, .text = "a"), TECS(Occluder2D));
    tecs_spawn(world, TECS(Transform2D, .x = 40), TECS(PointLight2D, .b = 0));
    for (int pixel_mode = 0; pixel_mode < 2; pixel_mode++) {
        pipeline->pixel_mode = pixel_mode;
        try_floats(the_camera, 0, offsetof(Camera, y), offsetof(Camera, lerp_speed), witness_is_whole);
        TRY_SETTING(virtual_height);
    }
    TRY_SETTING(ambient_light.r);
    TRY_SETTING(shadow_height);
    TRY_SETTING(shadow_softness);
    TRY_SETTING(layers[1].parallax_x);
}

static void the_camera_stays_where_a_nan_would_move_it(void **state)
{
    (void)state;
    spawn_box(BLUE, 100, 80, 8);
    frame();
    *tecs_camera(world) = (Camera){.x = NAN, .y = INFINITY, .zoom = NAN, .rotation = NAN, .shake_intensity = NAN};
    tecs_camera_move(world, NAN, 0);
    frame();
    witness_is_whole();
    tecs_spawn(world, TECS(Transform2D, .x = NAN, .y = NAN), TECS(CameraTarget));
    frame();
    witness_is_whole();
    assert_true(tecs_camera(world)->x == 64);
}

static void sketch(tecs_world *from, float dt)
{
    (void)dt;
    tecs_draw(from, TECS(Transform2D, .x = 60, .y = 60), TECS(Text, .text = "on top"));
}

static void spawn_some_of_everything(void)
{
    pipeline->ambient_light = (tecs_color){0.5F, 0.5F, 0.5F, 1};
    spawn_chunk(0, 0);
    tecs_set(world, spawn_chunk(0, 40), TECS(DrawOrder));
    tecs_set(world, spawn_box(RED, 30, 30, 8), TECS(Occluder2D));
    tecs_set(world, spawn_box(GREEN, 50, 20, 8), TECS(Blend, .mode = TECS_BLEND_OVERLAY));
    spawn_box(GREEN, 5000, 20, 8);
    tecs_spawn(world, TECS(Transform2D, .y = 70), TECS(Text, .text = "ab"));
    tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 10), TECS(PointLight2D));
    in_phase(TECS_DRAW, sketch);
    in_phase(TECS_POST_RENDER, sketch);
}

static void a_target_without_pixels_is_not_drawn(void **state)
{
    (void)state;
    spawn_some_of_everything();
    frame();
    uint64_t before = picture_hash();
    for (int i = 0; i < 4; i++) {
        tecs_target empty = target;
        *(i % 2 ? &empty.width : &empty.height) = -(i / 2);
        tecs_gfx_set_target(world, &empty);
        tecs_update(world, 0.01);
        assert_int_equal(tecs_gfx_stats(world).draws, 0);
        assert_true(isfinite(tecs_to_world(world, 1, 1).x));
    }
    tecs_gfx_set_target(world, &target);
    frame();
    assert_true(picture_hash() == before);
}

static void ignore_error(tecs_world *from, const char *message, void *user)
{
    (void)from, (void)message, (void)user;
}

static void a_frame_survives_each_failed_allocation(void **state)
{
    (void)state;
    tecs_on_error(world, ignore_error, NULL);
    spawn_some_of_everything();
    frame();
    uint64_t whole = picture_hash();
    size_t n = 1;
    for (bool failed = true; failed; n++) {
        tecs_gfx_release(world, false);
        fail_allocation(n);
        tecs_update(world, 0.01);
        failed = stop_failing();
        frame();
        assert_true(picture_hash() == whole);
    }
    assert_true(n > 40);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    spawn_some_of_everything();
    tecs_entity walker = spawn_box(BLUE, 20, 20, 8);
    size_t made = 0;
    for (int i = 0; i < 20; i++) {
        made = i == 10 ? allocations_made() : made;
        tecs_get_mut(world, walker, Transform2D)->y = (float)(i % 5 * 1000);
        tecs_update(world, 1 / 60.0);
    }
    assert_int_equal(allocations_made(), made);
}

static void far_drawables_take_little_memory(void **state)
{
    (void)state;
    tecs_image image = solid(RED, 8, 8);
    spawn_box(RED, 20, 20, 8);
    frame();
    for (size_t count = 10000; count <= 100000; count *= 10) {
        assert_true(tecs_spawn_batch(world, count, NULL, TECS(Transform2D, .x = 5000), TECS(Sprite, .image = image)));
        size_t before = live_bytes();
        assert_int_equal(frame_of(0).instance_bytes, 0);
        assert_true(live_bytes() < before + count * 64);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_wild_drawable_harms_no_other),
        TEST(a_wild_parallax_leaves_other_planes_in_view),
        TEST(a_wild_light_spoils_no_other),
        TEST(a_wild_camera_or_setting_passes),
        TEST(the_camera_stays_where_a_nan_would_move_it),
        TEST(a_target_without_pixels_is_not_drawn),
        TEST(a_frame_survives_each_failed_allocation),
        TEST(a_steady_frame_allocates_nothing),
        TEST(far_drawables_take_little_memory),
    };
    return RUN_TESTS(tests);
}
