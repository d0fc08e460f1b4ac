// Several cameras: viewports, layers, images, effects, and what they cost.
#include "fixture.h"

#include "render/renderer.h"

#include <tecs/ecs/replug.h>

enum {
    AWAY = 100000, // where the second camera looks
    HALF = WIDTH / 2,
};

static uint32_t instance_count(void)
{
    const tecs_scene *scene = &tecs_gfx_of(world, NULL)->renderer->scene;
    return scene->instances.count - 1 - scene->free_instances.count;
}

static size_t uploaded(tecs_render_stats stats)
{
    return stats.instance_bytes + stats.order_bytes + stats.grid_bytes + stats.image_bytes;
}

// In each half, the world's point under the camera is at (32, 48).
static Camera *split(void)
{
    tecs_camera_view_of(world, NULL)->viewport = (tecs_viewport){0, 0, 0.5F, 1};
    tecs_camera(world)->x = HALF / 2.0F;
    return tecs_camera_create(world, .name = "right", .viewport = {0.5F, 0, 0.5F, 1}, .x = AWAY, .y = 48);
}

static tecs_entity spawn_on(int layer, uint32_t color, float x, float y, int side)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y, .layer = layer),
                      TECS(Sprite, .image = solid(color, side, side)));
}

static void each_half_shows_its_own_part_of_the_world(void **state)
{
    (void)state;
    split();
    spawn_box(RED, 62, 20, 8); // reaches past the edge of its half
    tecs_entity green = spawn_box(GREEN, AWAY, 40, 8);
    spawn_box(BLUE, AWAY / 2.0F, 40, 8);
    assert_int_equal(frame().quads_drawn, 2);
    assert_int_equal(count_of(RED), 6 * 8);
    assert_pixel(HALF + 32, 40, GREEN);
    assert_int_equal(instance_count(), 2);

    tecs_get_mut(world, green, Transform2D)->x = 10;
    frame();
    assert_pixel(HALF + 32, 40, BLACK);
    assert_pixel(10, 40, GREEN);

    assert_true(tecs_camera_remove(world, "right"));
    assert_false(tecs_camera_remove(world, "right"));
    assert_error("no camera called \"right\"");
    assert_int_equal(frame().quads_drawn, 2);
}

static void a_still_world_uploads_nothing_however_many_views_show_it(void **state)
{
    (void)state;
    Camera *right = split();
    tecs_camera_create(world, .name = "map", .viewport = {-34, 2, 32, 24}, .zoom = 0.25F);
    tecs_camera_create(world, .name = "portal", .image_width = 16, .image_height = 16, .x = 20, .y = 20);
    spawn_box(RED, 20, 20, 8);
    spawn_box(GREEN, AWAY, 40, 8);
    tecs_spawn(world, TECS(Transform2D, .x = 4, .y = 4), TECS(Text, .text = "still"));
    assert_true(uploaded(frame()) > 0);
    right->x += 2;
    assert_int_equal(uploaded(frame()), 0);
}

static void spawn_scenery(void)
{
    pipeline->layers[2].parallax_x = 0.5F;
    pipeline->layers[4].space = TECS_SPACE_VIRTUAL;
    pipeline->bloom.enabled = true;
    pipeline->ambient_light = (tecs_color){0.2F, 0.2F, 0.3F, 1};
    tecs_image lamp = image_of("lamp", 1, 1, (uint32_t[]){WHITE});
    tecs_image_set_material_maps(world, lamp, (tecs_material_maps){.emission = solid(RED, 1, 1)});
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 48), TECS(Sprite, .image = gradient(120, 90)));
    tecs_spawn(world, TECS(Transform2D, .x = 30, .y = 60, .layer = 3, .scale_x = 4, .scale_y = 4),
               TECS(Sprite, .image = lamp));
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40, .layer = 3), TECS(Circle, .radius = 4), TECS(Occluder2D));
    tecs_spawn(world, TECS(Transform2D, .x = 30, .y = 36), TECS(PointLight2D, .radius = 60, .height = 8));
    tecs_spawn(world, TECS(Transform2D, .x = 24, .y = 44, .layer = 3), TECS(Text, .text = "Inn", .size = 9));
    tecs_spawn(world, TECS(Transform2D, .x = 2, .y = 2, .layer = 4), TECS(Text, .text = "HP", .size = 9));
    spawn_on(2, BLUE, 20, 50, 6);
}

// Each half has to equal a window of its size with the main camera alone.
static void check_halves(void)
{
    static uint32_t both[HEIGHT][WIDTH];
    const Camera cameras[2] = {{.x = 32, .y = 48, .zoom = 1}, {.x = 37.5F, .y = 44, .zoom = 2}};
    *split() = cameras[1];
    frame();
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        both[i / WIDTH][i % WIDTH] = pixel(i % WIDTH, i / WIDTH);

    tecs_camera_remove(world, "right");
    tecs_camera_view_of(world, NULL)->viewport = (tecs_viewport){0};
    target.width = HALF;
    tecs_gfx_set_target(world, &target);
    tecs_buffer alone = {0};
    for (int side = 0; side < 2; side++) {
        *tecs_camera(world) = cameras[side];
        tecs_update(world, 0);
        assert_true(tecs_gfx_read_pixels(world, &alone));
        for (int i = 0; i < HALF * HEIGHT; i++)
            assert_near(both[i / HALF][side * HALF + i % HALF], pixel_of(&alone, HALF, i % HALF, i / HALF), 2);
    }
    tecs_buffer_free(&alone);
}

static void lights_shadows_bloom_parallax_and_text_are_right_in_each_view(void **state)
{
    (void)state;
    spawn_scenery();
    check_halves();
}

static void so_are_they_in_pixel_mode(void **state)
{
    (void)state;
    pipeline->pixel_mode = true;
    pipeline->virtual_height = 48;
    spawn_scenery();
    check_halves();
}

static void cameras_show_their_layers_in_their_order(void **state)
{
    (void)state;
    pipeline->layers[10].space = TECS_SPACE_SCREEN;
    pipeline->background = (tecs_color){0, 0, 1, 1};
    spawn_on(1, RED, 64, 48, 200);
    spawn_on(2, GREEN, 0, 0, 4);
    spawn_on(10, WHITE, 96, 10, 8); // across the edge of the minimap
    tecs_camera_create(world, .name = "map", .viewport = {-32, 0, 32, 24}, .layers = TECS_LAYER(2));
    frame();
    assert_pixel(112, 12, GREEN);
    assert_pixel(120, 20, BLUE);
    assert_pixel(120, 30, RED);
    assert_int_equal(count_of(WHITE), 64);
    assert_string_equal(tecs_camera_under(world, 100, 4), "map");

    tecs_camera_view_of(world, "map")->transparent = true;
    frame();
    assert_pixel(120, 20, RED);
    tecs_camera_view_of(world, "map")->viewport = (tecs_viewport){0};
    frame();
    assert_pixel(64, 48, GREEN);
    assert_pixel(120, 20, RED);
    tecs_camera_view_of(world, "map")->order = -1;
    frame();
    assert_pixel(64, 48, RED);
    assert_string_equal(tecs_camera_under(world, 100, 4), "main");

    tecs_camera_view_of(world, "map")->inactive = tecs_camera_view_of(world, NULL)->inactive = true;
    frame();
    assert_int_equal(count_of(WHITE) + count_of(BLUE), WIDTH * HEIGHT);
}

// These two cannot be drawn straight into the window.
static void a_viewport_may_read_its_backdrop_or_reach_past_the_window(void **state)
{
    (void)state;
    spawn_box(0x404040ff, AWAY, 0, 200);
    tecs_entity top = spawn_on(2, WHITE, AWAY, -8, 8);
    tecs_camera_create(world, .name = "part", .viewport = {100, 10, 40, 40}, .x = AWAY);
    frame();
    assert_pixel(120, 22, WHITE);
    tecs_camera_view_of(world, "part")->viewport.x = 60;
    tecs_set(world, top, TECS(Blend, .mode = TECS_BLEND_OVERLAY));
    frame();
    assert_near(pixel(80, 22), GREY, 1);
    assert_int_equal(count_of(0x404040ff), 40 * 40 - 64);
}

static void a_light_shines_where_its_layer_is_shown(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    split()->x = 32;
    tecs_camera_view_of(world, "right")->layers = TECS_LAYER(1);
    spawn_box(WHITE, 32, 48, 20);
    tecs_spawn(world, TECS(Transform2D, .x = 32, .y = 48, .layer = 2), TECS(PointLight2D));
    assert_int_equal(frame().lights_drawn, 1);
    assert_near(pixel(32, 48), WHITE, 2);
    assert_pixel(HALF + 32, 48, BLACK);
}

static void a_target_names_its_cameras(void **state)
{
    (void)state;
    Camera *right = split(), *map = tecs_camera_create(world, .name = "map", .inactive = true);
    tecs_spawn(world, TECS(Transform2D, .x = 700, .y = 5), TECS(CameraTarget, .camera = "rightmost, right"));
    tecs_spawn(world, TECS(Transform2D, .x = 300), TECS(CameraTarget, .camera = "main,map"));
    frame();
    assert_true(right->x == 700 && map->x == 300 && tecs_camera(world)->x == 300);
    tecs_vec2 at = tecs_camera_to_world(world, "right", HALF + 33, 48),
              back = tecs_camera_to_screen(world, "right", 700, 5);
    assert_true(at.x == 701 && at.y == 5 && back.x == HALF + 32 && back.y == 48);
    assert_true(tecs_to_world(world, 32, 48).x == 300 && tecs_visible_bounds(world).right == 332);
}

static void a_sprite_shows_what_a_camera_draws_in_the_same_frame(void **state)
{
    (void)state;
    tecs_camera_create(world, .name = "portal", .image_width = 16, .image_height = 8, .x = AWAY, .order = 5);
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20, .z = 1), TECS(Sprite, .image = tecs_image_find("portal")));
    spawn_box(GREEN, AWAY + 4, -2, 4);
    spawn_box(RED, 20, -20, 100);
    frame();
    assert_int_equal(count_of(GREEN), 16);
    assert_pixel(24, 18, GREEN);
    assert_pixel(16, 22, BLACK);

    // It keeps its picture once it stops, even if the atlas is built anew.
    tecs_camera_view_of(world, "portal")->inactive = true;
    tecs_spawn(world, TECS(Transform2D, .x = AWAY), TECS(Sprite, .image = solid(BLUE, 300, 300)));
    frame();
    tecs_image_release(solid(BLUE, 300, 300));
    frame();
    assert_pixel(24, 18, GREEN);
}

static void a_camera_sees_its_own_image_of_the_frame_before(void **state)
{
    (void)state;
    tecs_camera_create(world, .name = "mirror", .image_width = 64, .image_height = 64, .x = 32, .y = 32,
                       .transparent = true);
    tecs_spawn(world, TECS(Transform2D, .x = 42, .y = 32), TECS(Sprite, .image = tecs_image_find("mirror")));
    spawn_box(GREEN, 4, 4, 4);
    for (int copies = 2; copies < 5; copies++) {
        frame();
        assert_int_equal(count_of(GREEN), 16 * copies);
    }
}

static float draw_time;

static void draw_for_each_camera(tecs_world *drawn, float dt)
{
    bool right = strcmp(tecs_drawing_camera(drawn), "right") == 0;
    draw_time += dt;
    tecs_draw(drawn, TECS(Transform2D, .x = 32, .y = 48), TECS(Sprite, .image = solid(right ? GREEN : RED, 4, 4)));
    tecs_draw(drawn, TECS(Transform2D, .x = 64, .y = 4, .layer = 10), TECS(Sprite, .image = solid(0xffffff80, 4, 4)));
}

static void the_draw_phase_runs_for_each_camera(void **state)
{
    (void)state;
    pipeline->layers[10].space = TECS_SPACE_SCREEN;
    split()->x = 32;
    in_phase(TECS_DRAW, draw_for_each_camera);
    frame_of(0.25);
    assert_true(draw_time == 0.25F && !tecs_drawing_camera(world));
    assert_pixel(32, 48, RED);
    assert_pixel(HALF + 32, 48, GREEN);
    assert_near(pixel(63, 4), GREY, 1);
    assert_int_equal(uploaded(frame()), 0);

    tecs_camera_view_of(world, "right")->disable_draw_phase = true;
    frame();
    assert_pixel(HALF + 32, 48, BLACK);
    tecs_camera_view_of(world, NULL)->disable_draw_phase = true;
    frame();
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT);
}

static void a_fixed_width_and_height_leave_bars(void **state)
{
    (void)state;
    pipeline->background = (tecs_color){0, 0, 1, 1};
    pipeline->virtual_width = 64;
    spawn_box(RED, 64, 48, 4);
    frame();
    assert_int_equal(count_of(RED), 64);
    assert_true(tecs_view_size(world, NULL).x == 64 && tecs_view_size(world, NULL).y == 48);

    pipeline->virtual_height = 32;
    for (int mode = 0; mode < 3; mode++) {
        pipeline->pixel_mode = mode == 1;
        pipeline->ambient_light.g = mode == 2 ? 0.5F : 1;
        frame();
        assert_int_equal(count_of(BLACK), WIDTH * 32);
        assert_int_equal(count_of(RED), 64);
        tecs_vec2 size = tecs_view_size(world, NULL), pointer = tecs_to_view(world, NULL, 10, 20);
        assert_true(size.x == 64 && size.y == 32 && pointer.x == 5 && pointer.y == 2);
        assert_true(tecs_camera_screen_bounds(world, NULL).top == 16);
    }
}

static void an_effect_spares_the_layers_in_front(void **state)
{
    (void)state;
    tecs_material swap =
        tecs_material_create(world, "swap", "void material(inout Surface s) { s.color = s.color.grba; }");
    for (int layer = 1; layer <= 3; layer++)
        spawn_on(layer, RED, (float)layer * 10, 20, 14);
    for (int mode = 0; mode < 8; mode++) {
        bool single = mode & 1;
        pipeline->ambient_light.b = mode & 2 ? 0.5F : 1;
        if (mode == 4)
            split();
        assert_true(tecs_set_layer_effect(world, 2, .material = swap, .single_layer = single));
        frame();
        assert_pixel(8, 20, single ? RED : GREEN);
        assert_pixel(15, 20, GREEN);
        assert_pixel(25, 20, RED);
        assert_int_equal(uploaded(frame()), 0);
    }
    tecs_set_layer_effect(world, 2, .material = {0});
    frame();
    assert_pixel(15, 20, RED);
}

static void a_material_and_an_effect_read_a_cameras_image(void **state)
{
    (void)state;
    tecs_camera_create(world, .name = "monitor", .image_width = 4, .image_height = 4, .x = AWAY);
    tecs_material show =
        tecs_material_create(world, "show", "void material(inout Surface s) { s.color = material_texture(0, s.uv); }");
    assert_true(tecs_material_set_texture(world, show, 0, tecs_image_find("monitor")));
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), TECS(Rectangle, .width = 8, .height = 8),
               TECS(Material, .id = show));
    spawn_box(GREEN, AWAY, 0, 8);
    frame();
    assert_int_equal(count_of(GREEN), 64);
    tecs_camera_view_of(world, "monitor")->layers = TECS_LAYER(1);
    tecs_set_layer_effect(world, 2, .material = show);
    frame();
    assert_int_equal(count_of(GREEN), WIDTH * HEIGHT);
}

static void cameras_come_back_from_a_snapshot(void **state)
{
    (void)state;
    split()->rotation = 0.5F;
    tecs_camera_create(world, .name = "screen", .image_width = 8, .image_height = 8, .x = AWAY, .y = 40);
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), TECS(Sprite, .image = tecs_image_find("screen")));
    spawn_box(GREEN, AWAY, 40, 8);
    frame();
    uint64_t before = picture_hash();
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    assert_true(tecs_camera_remove(world, "screen"));

    assert_int_equal(close_world(NULL) + open_world(NULL), 0);
    tecs_camera_create(world, .name = "later");
    assert_true(tecs_restore(world, saved.data, saved.size));
    frame();
    assert_true(picture_hash() == before && !tecs_camera_named(world, "later"));
    assert_pixel(20, 20, GREEN);
    tecs_buffer_free(&saved);
}

static float edited;

static void plugin(tecs_world *game)
{
    tecs_camera_create(game, .name = "map", .x = edited, .zoom = edited);
    tecs_camera_create(game, .name = "gone");
}

static void run_plugin(float value)
{
    edited = value;
    assert_true(tecs_replug_begin(world));
    plugin(world);
    assert_true(tecs_replug_end(world, true));
}

static void a_reload_keeps_what_the_game_has_changed(void **state)
{
    (void)state;
    run_plugin(2);
    tecs_camera_named(world, "map")->x = 50;
    tecs_camera_remove(world, "gone");
    run_plugin(3);
    assert_true(tecs_camera_named(world, "map")->x == 50 && tecs_camera_named(world, "map")->zoom == 3);
    assert_null(tecs_camera_name_at(world, 2));
}

static void wrong_cameras_are_refused(void **state)
{
    (void)state;
    assert_null(tecs_camera_create(world, .name = "main"));
    assert_error("always there");
    assert_null(tecs_camera_create(world, .name = "a,b"));
    assert_error("comma");
    assert_null(tecs_camera_create(world, .name = "a", .viewport = {0, 0, NAN, 1}));
    assert_error("finite");
    assert_null(tecs_camera_create(world, .name = "a", .image_width = 100000, .image_height = 1));
    assert_error("size");
    assert_false(tecs_camera_remove(world, NULL));
    assert_error("main camera");
    tecs_view_size(world, "a");
    assert_error("no camera called");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_half_shows_its_own_part_of_the_world),
        TEST(a_still_world_uploads_nothing_however_many_views_show_it),
        TEST(lights_shadows_bloom_parallax_and_text_are_right_in_each_view),
        TEST(so_are_they_in_pixel_mode),
        TEST(cameras_show_their_layers_in_their_order),
        TEST(a_viewport_may_read_its_backdrop_or_reach_past_the_window),
        TEST(a_light_shines_where_its_layer_is_shown),
        TEST(a_target_names_its_cameras),
        TEST(a_sprite_shows_what_a_camera_draws_in_the_same_frame),
        TEST(a_camera_sees_its_own_image_of_the_frame_before),
        TEST(the_draw_phase_runs_for_each_camera),
        TEST(a_fixed_width_and_height_leave_bars),
        TEST(an_effect_spares_the_layers_in_front),
        TEST(a_material_and_an_effect_read_a_cameras_image),
        TEST(cameras_come_back_from_a_snapshot),
        TEST(a_reload_keeps_what_the_game_has_changed),
        TEST(wrong_cameras_are_refused),
    };
    return RUN_TESTS(tests);
}
