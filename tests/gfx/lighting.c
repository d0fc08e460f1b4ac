// Lights and shadows, against the formulas in docs/rendering.md.
#include "fixture.h"
#include "support/opengl.h"

#include "render/renderer.h"

static const uint32_t FLOOR = 0xc08040ff;
static const double FLAT[3] = {0, 0, 1};

static double linear(int value)
{
    double srgb = value / 255.0;
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static double encoded(double value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

static uint32_t under(uint32_t albedo, double r, double g, double b)
{
    return rgba(encoded(linear(channel(albedo, 0)) * r), encoded(linear(channel(albedo, 1)) * g),
                encoded(linear(channel(albedo, 2)) * b), 1);
}

static uint32_t under_white(uint32_t albedo, double light)
{
    return under(albedo, light, light, light);
}

// The share of a light that falls on a point (x, y) from it. The normal's y points down.
static double share(double x, double y, double height, double radius, const double normal[3])
{
    double squared = x * x + y * y, falloff = fmax(1 - squared / (radius * radius), 0);
    return falloff * falloff * fmax(-x * normal[0] - y * normal[1] + height * normal[2], 0) /
           sqrt(squared + height * height);
}

static void night(void)
{
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 48, .z = -1), TECS(Sprite, .image = solid(FLOOR, 256, 256)));
}

static tecs_entity spawn_light(float x, float y, float height, float radius)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(PointLight2D, .height = height, .radius = radius));
}

static void white_ambient_without_lights_skips_lighting(void **state)
{
    (void)state;
    spawn_box(FLOOR, 10, 10, 8);
    assert_false(frame().lit);
    assert_pixel(10, 10, FLOOR);
    pipeline->ambient_light = (tecs_color){0.5F, 0.25F, 0.1F, 1};
    assert_true(frame().lit);
    assert_near(pixel(10, 10), under(FLOOR, 0.5, 0.25, 0.1), 1);
    pipeline->lighting_mode = TECS_LIGHTING_NONE;
    spawn_light(10, 10, 10, 50);
    assert_false(frame().lit);
    assert_pixel(10, 10, FLOOR);
}

static void lights_add_up_in_linear_colour(void **state)
{
    (void)state;
    night();
    pipeline->ambient_light = (tecs_color){0.02F, 0.03F, 0.04F, 1};
    Transform2D at[23];
    PointLight2D lights[23];
    for (int i = 0; i < 23; i++) {
        at[i] = (Transform2D){.x = (float)random_below(140) - 40, .y = (float)random_below(120) - 12};
        lights[i] = (PointLight2D){
            5 + (float)random_below(40), 10 + (float)random_below(50), (float)(i % 2), (float)(i % 3) / 2, 1, 0.3F};
        tecs_spawn(world, TECS_FROM(Transform2D, &at[i]), TECS_FROM(PointLight2D, &lights[i]));
    }
    for (int zoom = 1; zoom <= 2; zoom++) {
        tecs_camera(world)->zoom = (float)zoom;
        target.top_down = zoom == 1;
        tecs_gfx_set_target(world, &target);
        frame();
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            double sum[3] = {0.02, 0.03, 0.04};
            for (int k = 0; k < 23; k++) {
                double part = 0.3 * share(64 + (x + 0.5 - 64) / zoom - at[k].x, 48 + (y + 0.5 - 48) / zoom - at[k].y,
                                          lights[k].height, lights[k].radius, FLAT);
                sum[0] += part * lights[k].r, sum[1] += part * lights[k].g, sum[2] += part;
            }
            assert_near(pixel(x, y), under(FLOOR, sum[0], sum[1], sum[2]), 1);
        }
    }
}

static void ten_thousand_lights_all_count(void **state)
{
    (void)state;
    night();
    assert_true(tecs_spawn_batch(world, 10000, NULL, TECS(Transform2D, .x = 16.5F, .y = 16.5F),
                                 TECS(PointLight2D, .radius = 8, .intensity = 0.00005F)));
    assert_int_equal(frame().lights_drawn, 10000);
    bool adds_half_floats = tecs_gl_is_es() && !tecs_gl_has_extension("GL_EXT_float_blend");
    assert_near(pixel(16, 16), under_white(FLOOR, 0.5), adds_half_floats ? 12 : 1);
}

static void a_spot_light_is_a_cone(void **state)
{
    (void)state;
    night();
    tecs_spawn(world, TECS(Transform2D, .x = 64.5F, .y = 10.5F, .rotation = 1), TECS(PointLight2D, .height = 30),
               TECS(SpotLight2D, .direction = (float)M_PI_2 - 1, .angle = 0.6F, .inner_angle = 0.3F));
    frame();
    assert_near(pixel(74, 50), under_white(FLOOR, share(10, 40, 30, 256, FLAT)), 1);
    assert_in_range(channel(pixel(84, 50), 0), 20, channel(pixel(74, 50), 0) - 20);
    assert_pixel(94, 50, BLACK);
    assert_pixel(64, 2, BLACK);
}

static tecs_image mapped(const char *name, tecs_material_maps maps)
{
    uint32_t colors[8 * 8];
    for (int i = 0; i < 64; i++)
        colors[i] = FLOOR;
    tecs_image image = image_of(name, 8, 8, colors);
    assert_true(tecs_image_set_material_maps(world, image, maps));
    return image;
}

static void check_normal(double x, double y)
{
    const double length = sqrt(76 * 76 + 38 * 38 + 94 * 94), normal[3] = {x / length, y / length, 94 / length};
    frame();
    assert_near(pixel(40, 40), under_white(FLOOR, share(-29.5, -9.5, 40, 256, normal)), 2);
}

static void normals_turn_with_flips_and_rotation(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    spawn_light(70, 50, 40, 256);
    tecs_image image = mapped("slope", (tecs_material_maps){.normal = solid(0xcca6deff, 8, 8)}); // right 76, up 38
    for (uint32_t flips = 0; flips < 8; flips++) {
        double x = (flips & 1 ? -38 : 76) * (flips & 4 ? -1 : 1), y = (flips & 1 ? 76 : -38) * (flips & 2 ? -1 : 1);
        const tecs_value kinds[] = {
            TECS(Sprite, .image = image, .flip_diagonal = flips & 1, .flip_y = flips & 2, .flip_x = flips & 4),
            TECS(TileChunk, .tileset = image, .tile_width = 8, .tile_height = 8, .tiles = {0, 1 | flips << 29}),
            TECS(TileChunk, .tileset = image, .tile_width = 4, .tile_height = 4, .tiles = {0, 1 | flips << 29})};
        for (int i = 0; i < 3; i++) {
            tecs_entity entity = tecs_spawn(world, TECS(Transform2D, .x = 39, .y = 39), kinds[i]);
            check_normal(x, y);
            tecs_despawn(world, entity);
        }
    }
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40, .rotation = (float)M_PI_2), TECS(Sprite, .image = image));
    check_normal(38, 76);
}

static void translucent_pixels_are_lit_and_hide_nothing(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0.5F, 0.5F, 0.5F, 1};
    spawn_box(0x0000ff80, 20, 22, 8);
    spawn_box(RED, 20, 20, 8);
    frame();
    assert_near(pixel(20, 20), under_white(0x7f0080ff, 0.5), 1);
}

static void what_is_unlit_keeps_its_colours(void **state)
{
    (void)state;
    night();
    pipeline->layers[3].unlit = true;
    pipeline->layers[2].space = TECS_SPACE_SCREEN;
    tecs_set(world, spawn_box(FLOOR, 10, 10, 4), TECS(Unlit));
    tecs_get_mut(world, spawn_box(FLOOR, 20, 10, 4), Transform2D)->layer = 3;
    tecs_get_mut(world, spawn_box(FLOOR, 30, 10, 4), Transform2D)->layer = 2;
    spawn_box(WHITE, 10, 12, 4); // lit, and over half of the first
    frame();
    assert_int_equal(count_of(FLOOR), 40);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 40);
}

static void emission_glows_in_the_dark_and_blooms(void **state)
{
    (void)state;
    night();
    tecs_image lamp = mapped("lamp", (tecs_material_maps){.emission = solid(0x00ff0080, 8, 8)});
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40), TECS(Sprite, .image = lamp));
    spawn_box(WHITE, 40, 43, 4);
    frame();
    assert_near(pixel(40, 38), 0x008000ff, 1);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - (64 - 12));

    pipeline->bloom = (tecs_bloom){.enabled = true, .intensity = 1, .radius = 1.25F}; // a deviation of 2 pixels
    frame();
    double beside = (erf(10.5 / sqrt(8)) - erf(2.5 / sqrt(8))) / 2 * erf(4 / sqrt(8));
    assert_near(pixel(33, 39), rgba(0, encoded(linear(128) * beside), 0, 1), 3);
    assert_pixel(80, 40, BLACK);
    pipeline->bloom.threshold = 0.6F;
    frame();
    assert_pixel(33, 39, BLACK);
}

static uint32_t with_orm(uint32_t orm, int x)
{
    tecs_image image = mapped("plate", (tecs_material_maps){.orm = solid(orm, 8, 8)});
    tecs_entity plate =
        tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 48, .scale_x = 16), TECS(Sprite, .image = image));
    frame();
    tecs_despawn(world, plate);
    return pixel(x, 48);
}

static void occlusion_roughness_and_metal_show(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0.5F, 0.5F, 0.5F, 1};
    assert_near(with_orm(0x408000ff, 64), under_white(FLOOR, 0.5 * 64 / 255), 1);

    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_spawn(world, TECS(Transform2D, .x = 64.5F, .y = 48.5F),
               TECS(PointLight2D, .height = 20, .radius = 9999, .intensity = 0.25F));
    double slanting = share(50, 0, 20, 9999, FLAT);
    assert_near(with_orm(0x008000ff, 114), under_white(FLOOR, 0.25 * slanting), 1); // neutral, and not occluded
    assert_near(with_orm(0xffff00ff, 114), under_white(FLOOR, 0.25 * sqrt(slanting)), 1);
    assert_near(with_orm(0xff0000ff, 64),
                rgba(encoded(0.25 * (linear(0xc0) + 1)), encoded(0.25 * (linear(0x80) + 1)),
                     encoded(0.25 * (linear(0x40) + 1)), 1),
                1);
    assert_near(with_orm(0xff00ffff, 64), under_white(FLOOR, 0.25 * (0.25 + 2)), 1);
    assert_near(with_orm(0xff00ffff, 114), under_white(FLOOR, 0.25 * 0.25 * slanting), 1);
}

static void the_least_that_webgl2_promises_is_enough(void **state)
{
    (void)state;
    frame();
    tecs_device *device = tecs_gfx_of(world, NULL)->renderer->device;
    device->most_attachments = 4;
    device->float_blending = false;
    pipeline->ambient_light = (tecs_color){0.5F, 0.5F, 0.5F, 1};
    assert_near(with_orm(0x408000ff, 64), under_white(FLOOR, 0.5 * 64 / 255), 1);

    // The unlit surface now needs the attachment that the occlusion had.
    tecs_set(world, spawn_box(RED, 10, 10, 4), TECS(Unlit));
    assert_near(with_orm(0x408000ff, 64), under_white(FLOOR, 0.5), 1);
    assert_pixel(10, 10, RED);

    for (int i = 0; i < 20; i++)
        tecs_spawn(world, TECS(Transform2D, .x = 64.5F, .y = 48.5F),
                   TECS(PointLight2D, .height = 20, .radius = 9999, .intensity = 0.01F));
    assert_near(with_orm(0x408000ff, 64), under_white(FLOOR, 0.7), 1);
}

static void assert_lit(int x, int y, float light_x)
{
    assert_near(pixel(x, y), under_white(FLOOR, share(x + 0.5 - light_x, y + 0.5 - 48, 40, 400, FLAT)), 1);
}

static void every_kind_casts_a_shadow(void **state)
{
    (void)state;
    night();
    spawn_light(10, 48, 40, 400);
    const tecs_value kinds[] = {TECS(Sprite, .image = solid(FLOOR, 12, 12)), TECS(Circle, .radius = 6),
                                TECS(Text, .text = "\xe2\x96\x88", .size = 12),
                                TECS(TileChunk, .tileset = solid(FLOOR, 12, 12), .tile_width = 12, .tile_height = 12,
                                     .offset_y = -6, .tiles = {0, 1})};
    for (int i = 0; i < 4; i++) {
        tecs_entity wall = tecs_spawn(world, TECS(Transform2D, .x = 50, .y = 48), TECS(Pivot), kinds[i]);
        frame();
        assert_lit(100, 48, 10);
        tecs_set(world, wall, TECS(Occluder2D));
        frame();
        assert_pixel(100, 48, BLACK);
        assert_lit(100, 10, 10);
        assert_lit(30, 48, 10);
        assert_true(pixel(51, 48) != BLACK); // it does not shade itself
        tecs_despawn(world, wall);
    }
}

static void shadows_are_soft_and_come_from_off_screen(void **state)
{
    (void)state;
    night();
    spawn_light(-200, 48, 40, 400);
    tecs_spawn(world, TECS(Transform2D, .x = -100, .y = 48), TECS(Rectangle, .width = 2, .height = 20),
               TECS(Occluder2D));
    frame();
    assert_pixel(50, 48, BLACK);
    assert_lit(50, 90, -200);
    assert_in_range(channel(pixel(50, 73), 0), 10, channel(pixel(50, 90), 0) - 5); // on the line past its corner
    pipeline->disable_shadows = true;
    frame();
    assert_lit(50, 48, -200);
}

static void a_low_occluder_casts_a_shadow_that_ends(void **state)
{
    (void)state;
    night();
    spawn_light(0, 48, 40, 400);
    tecs_set(world, spawn_box(FLOOR, 26, 48, 8), TECS(Occluder2D, .height = 20 / 64.0F)); // from 30 to 60
    tecs_set(world, spawn_box(FLOOR, 92, 48, 16), TECS(Occluder2D));
    tecs_set(world, spawn_box(FLOOR, 0, 48, 8), TECS(Occluder2D)); // the light's bearer
    frame();
    assert_lit(15, 48, 0);
    assert_pixel(50, 48, BLACK);
    assert_lit(70, 48, 0);
    assert_pixel(110, 48, BLACK);
}

static void single_tiles_occlude(void **state)
{
    (void)state;
    night();
    spawn_light(10, 48, 40, 400);
    tecs_image tiles = solid(FLOOR, 16, 8);
    assert_true(tecs_image_set_occluders(world, tiles, (float[]){0, 1}, 2));
    tecs_entity chunk =
        tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 44),
                   TECS(TileChunk, .tileset = tiles, .tile_width = 8, .tile_height = 8, .tiles = {0, 1}));
    frame();
    assert_lit(100, 48, 10);
    tecs_get_mut(world, chunk, TileChunk)->tiles[1] = 2;
    frame();
    assert_pixel(100, 48, BLACK);
}

static void a_material_can_emit_and_bend_normals(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    spawn_light(70, 50, 40, 256);
    const char *code = "void material(inout Surface s) { s.normal = vec3(76, 38, 94); s.emission = vec3(s.params.x); }";
    tecs_entity box = spawn_box(FLOOR, 40, 40, 8);
    tecs_set(world, box, TECS(Material, .id = tecs_material_create(world, "bent", code)));
    check_normal(76, -38);
    tecs_get_mut(world, box, Material)->p0 = 1;
    frame();
    assert_pixel(40, 40, WHITE);
}

static void approach_and_flicker(tecs_rows *rows)
{
    tecs_column_mut(rows, Transform2D)->x += 40;
    tecs_column_mut(rows, Sprite)->flip_diagonal ^= true;
}

static void the_light_of_a_sprite_far_out_of_view_moves_smoothly(void **state)
{
    (void)state;
    night();
    tecs_entity torch = spawn_light(-700, 48, 2000, 1000);
    tecs_set(world, torch, TECS(Sprite, .image = solid(RED, 4, 4)));
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = approach_and_flicker,
                    .include = TECS_TYPES(PointLight2D));
    frame();
    frame();
    frame_of(tecs_time(world)->timestep / 2);
    assert_near(pixel(64, 48), under_white(FLOOR, share(64.5 + 700 - 60, 0.5, 2000, 1000, FLAT)), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(white_ambient_without_lights_skips_lighting),
        TEST(lights_add_up_in_linear_colour),
        TEST(ten_thousand_lights_all_count),
        TEST(the_light_of_a_sprite_far_out_of_view_moves_smoothly),
        TEST(a_spot_light_is_a_cone),
        TEST(normals_turn_with_flips_and_rotation),
        TEST(translucent_pixels_are_lit_and_hide_nothing),
        TEST(what_is_unlit_keeps_its_colours),
        TEST(emission_glows_in_the_dark_and_blooms),
        TEST(occlusion_roughness_and_metal_show),
        TEST(the_least_that_webgl2_promises_is_enough),
        TEST(every_kind_casts_a_shadow),
        TEST(shadows_are_soft_and_come_from_off_screen),
        TEST(a_low_occluder_casts_a_shadow_that_ends),
        TEST(single_tiles_occlude),
        TEST(a_material_can_emit_and_bend_normals),
    };
    return RUN_TESTS(tests);
}
