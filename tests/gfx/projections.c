// Drop shadows, light cookies, and the textures of materials.
#include "fixture.h"

static void spawn_floor(void)
{
    tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 48, .z = -1), TECS(Sprite, .image = solid(WHITE, WIDTH, HEIGHT)));
}

static bool is_shaded(int x, int y)
{
    return channel(pixel(x, y), 1) < 200;
}

static void a_drop_shadow_falls_away_from_the_light(void **state)
{
    (void)state;
    spawn_floor();
    tecs_entity caster = tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 40), TECS(DropShadow2D, .opacity = 1),
                                    TECS(Sprite, .image = solid(RED, 8, 16)));
    spawn_box(BLUE, 77, 39, 16); // is sorted before the caster, and still not shaded
    tecs_entity lamp = tecs_spawn(world, TECS(Transform2D, .x = 24, .y = 48), TECS(PointLight2D, .height = 48));
    frame();
    assert_true(is_shaded(64 + 18, 49)); // its length is 40 * 16 / (48 - 16)
    assert_false(is_shaded(64 + 22, 49));
    assert_false(is_shaded(64 - 10, 49));
    assert_pixel(74, 46, BLUE);
    assert_pixel(66, 46, RED);

    tecs_set(world, lamp, TECS(Transform2D, .x = 64, .y = 8));
    frame();
    assert_false(is_shaded(64 + 18, 49));
    assert_true(is_shaded(64, 48 + 18));
    assert_int_equal(frame().instance_bytes, 0);

    tecs_get_mut(world, caster, Tint)->a = 0;
    frame();
    assert_false(is_shaded(64, 48 + 18));
}

static void the_sun_casts_the_silhouette_of_any_kind(void **state)
{
    (void)state;
    spawn_floor();
    tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 30, .scale_x = 2, .scale_y = 2), TECS(Circle, .radius = 10),
               TECS(Tint, .g = 0), TECS(DropShadow2D, .opacity = 0.5F, .sun_y = 1));
    frame();
    assert_near(pixel(64, 70), GREY, 1);
    assert_near(pixel(64 + 18, 70), GREY, 1);
    assert_pixel(64 + 18, 70 + 18, WHITE);
}

static void only_the_strongest_lights_cast_and_no_shadow_glows(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_image glowing = solid(RED, 6, 6);
    tecs_image_set_material_maps(world, glowing, (tecs_material_maps){.emission = solid(GREEN, 6, 6)});
    tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 48), TECS(Sprite, .image = glowing),
               TECS(DropShadow2D, .height = 3));
    for (int i = 0; i < 9; i++)
        tecs_spawn(world, TECS(Transform2D, .x = 10 * (float)i), TECS(PointLight2D));
    assert_int_equal(frame().quads_drawn, 1 + 4);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 36);
}

static void a_cookie_colours_and_turns_with_its_light(void **state)
{
    (void)state;
    spawn_floor();
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_image image = image_of("cookie", 3, 2, (uint32_t[]){WHITE, RED, GREEN, WHITE, BLUE, 0xffffff00});
    tecs_entity lamp =
        tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 48), TECS(PointLight2D, .radius = 80, .intensity = 9),
                   TECS(LightCookie2D, .image = image, .x = 1, .scale = 0.25F));
    frame();
    assert_pixel(54, 38, RED);
    assert_pixel(74, 38, GREEN);
    assert_pixel(54, 58, BLUE);
    assert_pixel(74, 58, BLACK);
    assert_int_equal(count_of(RED), 20 * 20);

    tecs_get_mut(world, lamp, Transform2D)->rotation = (float)M_PI_2;
    tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 10), TECS(PointLight2D, .radius = 10, .intensity = 9));
    frame();
    assert_pixel(74, 38, RED);
    assert_pixel(10, 10, WHITE); // a light without a cookie

    tecs_get_mut(world, lamp, LightCookie2D)->scale = 0;
    frame();
    assert_error("scale of 0");
    assert_pixel(74, 38, WHITE);
}

static tecs_material palette_material(void)
{
    return tecs_material_create(world, "palette",
                                "void material(inout Surface s) { s.color = material_texture(2, s.uv * s.params.x); }");
}

static void a_material_reads_its_own_textures(void **state)
{
    (void)state;
    tecs_material material = palette_material();
    tecs_spawn(world, TECS(Pivot, .x = 0, .y = 0), TECS(Sprite, .image = solid(GREY, 8, 1)),
               TECS(Material, .id = material, .p0 = 2));
    frame();
    assert_pixel(0, 0, WHITE);

    tecs_image pair = image_of("pair", 2, 1, (uint32_t[]){RED, BLUE});
    assert_true(tecs_material_set_texture(world, material, 2, pair));
    frame();
    assert_pixel(1, 0, RED);
    assert_pixel(4, 0, BLUE);

    tecs_image_set_sampling(world, pair, TECS_LINEAR, TECS_REPEAT);
    frame();
    assert_near(pixel(4, 0), rgba(0.75, 0, 0.25, 1), 1); // across the seam

    assert_false(tecs_material_set_texture(world, material, 4, pair));
    assert_error("from 0 to 3");
}

static void apply_palette(tecs_world *drawn, float dt)
{
    (void)dt;
    tecs_material_set_texture(drawn, palette_material(), 2, solid(GREEN, 3, 3));
    tecs_draw_effect(drawn, .id = palette_material());
}

static void an_effect_reads_them_too(void **state)
{
    (void)state;
    in_phase(TECS_POST_RENDER, apply_palette);
    frame();
    assert_int_equal(count_of(GREEN), WIDTH * HEIGHT);
}

static void a_snapshot_keeps_a_materials_textures(void **state)
{
    (void)state;
    write_text("own.glsl", "void material(inout Surface s) { s.color = material_texture(0, s.uv); }");
    tecs_material material = tecs_material_load(world, "own.glsl");
    tecs_material_set_texture(world, material, 0, solid(RED, 2, 2));
    tecs_set(world, spawn_box(GREY, 10, 10, 4), TECS(Material, .id = material));
    frame();
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    for (int unloaded = 0; unloaded < 2; unloaded++) {
        tecs_material_set_texture(world, material, 0, solid(BLUE, 2, 2));
        if (unloaded)
            tecs_material_unload(material);
        assert_true(tecs_restore(world, saved.data, saved.size));
        frame();
        assert_int_equal(count_of(RED), 16);
    }
    tecs_buffer_free(&saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_drop_shadow_falls_away_from_the_light),
        TEST(the_sun_casts_the_silhouette_of_any_kind),
        TEST(only_the_strongest_lights_cast_and_no_shadow_glows),
        TEST(a_cookie_colours_and_turns_with_its_light),
        TEST(a_material_reads_its_own_textures),
        TEST(an_effect_reads_them_too),
        TEST(a_snapshot_keeps_a_materials_textures),
    };
    return RUN_TESTS(tests);
}
