// Images, fonts and materials: loading them, replacing them, and saving their names.
#include "fixture.h"
#include "support/opengl.h"

#include <stdio.h>
#include <string.h>

static void spawn_image(tecs_image image)
{
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), TECS(Sprite, .image = image));
}

static void an_image_is_loaded_once_with_its_companions(void **state)
{
    (void)state;
    write_png("mur été.png", RED, 4, 4);
    write_png("mur été_e.png", GREEN, 4, 4);
    tecs_image image = tecs_image_load(world, "mur été.png");
    assert_int_equal(tecs_image_load(world, ".\\x/../mur été.png").id, image.id);
    assert_int_equal(tecs_image_describe(image).maps.normal.id, 0);
    spawn_image(image);
    frame();
    assert_pixel(20, 20, RED | GREEN);

    tecs_despawn_all(world);
    spawn_image(tecs_image_load_keyed(world, "mur été.png", 0xff0000));
    frame();
    assert_pixel(20, 20, BLACK);
}

static void bad_images_are_named(void **state)
{
    (void)state;
    assert_int_equal(tecs_image_load(world, "missing.png").id, 0);
    assert_error("missing.png: ");
    write_text("words.png", "no picture");
    assert_int_equal(tecs_image_load(world, "words.png").id, 0);
    assert_error("words.png: cannot be read as a PNG");
    write_png("wall.png", RED, 4, 4);
    write_png("wall_n.png", BLUE, 4, 8);
    assert_int_equal(tecs_image_load(world, "wall.png").id, 0);
    assert_error("wall_n.png: is 4x8, but as a material map of wall.png it must be 4x4");
    assert_int_equal(solid(RED, 20000, 1).id, 0);
    assert_error("is 20000x1, and an image may be at most 16384x16384");
}

static void a_file_that_is_cut_short_or_too_large_is_refused(void **state)
{
    (void)state;
    uint8_t bmp[54 + 16 * 16 * 3] = {'B', 'M', [10] = 54, [14] = 40, [18] = 16, [22] = 16, [26] = 1, [28] = 24};
    assert_int_not_equal(tecs_image_upload(world, .name = "a.bmp", .file = bmp, .file_size = sizeof bmp).id, 0);
    assert_int_equal(tecs_image_upload(world, .name = "a.bmp", .file = bmp, .file_size = sizeof bmp - 1).id, 0);
    assert_error("a.bmp: cannot be read as a PNG, JPEG, BMP or GIF image (it is cut short)");
    bmp[19] = 0x50;
    assert_int_equal(tecs_image_upload(world, .name = "a.bmp", .file = bmp, .file_size = sizeof bmp).id, 0);
    assert_error("a.bmp: is 20496x16");
}

static void a_saved_image_changes_in_place(void **state)
{
    (void)state;
    remove("live_e.png");
    write_png("live.png", RED, 8, 8);
    tecs_image image = tecs_image_load(world, "live.png");
    spawn_image(image);
    frame();
    write_png("live.png", GREEN, 8, 8);
    assert_int_equal(tecs_gfx_reload(world, "live.png"), 1);
    tecs_render_stats stats = frame();
    assert_int_equal(count_of(GREEN), 64);
    assert_int_equal(stats.image_bytes, 8 * 8 * 4);
    assert_int_equal(stats.instance_bytes, 0);

    write_text("live.png", "\x89PNG\r\n");
    assert_int_equal(tecs_gfx_reload(world, "live.png"), -1);
    assert_error("live.png: ");
    frame();
    assert_int_equal(count_of(GREEN), 64);

    write_png("live.png", BLUE, 16, 8);
    write_png("live_e.png", RED, 16, 8);
    assert_int_equal(tecs_gfx_reload(world, "live.png"), 1);
    frame();
    assert_int_equal(count_of(BLUE | RED), 128);
    assert_int_equal(tecs_gfx_reload(world, "unknown.png"), 0);
}

static void a_tileset_that_turns_translucent_is_blended(void **state)
{
    (void)state;
    tecs_image tiles = image_of("glass", 2, 1, (uint32_t[]){RED, 0});
    tecs_set(world, spawn_box(BLUE, 0, 0, 32), TECS(Transform2D, .z = -1));
    tecs_spawn(world, TECS(TileChunk, .tileset = tiles, .tile_width = 1, .tile_height = 1, .cell_width = 8,
                           .cell_height = 8, .draw_width = 8, .draw_height = 8, .tiles = {0, 1}));
    frame();
    assert_pixel(4, 4, RED);
    image_of("glass", 2, 1, (uint32_t[]){0xff000080, 0});
    frame();
    assert_near(pixel(4, 4), 0x80007fff, 1);
}

static void an_image_without_pixels_draws_white(void **state)
{
    (void)state;
    tecs_image image = tecs_image_reserve("later");
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), TECS(Sprite, .image = image, .width = 2, .height = 2));
    tecs_spawn(world, TECS(TileChunk, .tileset = image, .tile_width = 2, .tile_height = 2, .tiles = {0, 1}));
    frame();
    assert_int_equal(count_of(WHITE), 8);
    image_of("later", 2, 2, (uint32_t[]){RED, RED, RED, RED});
    frame();
    assert_int_equal(count_of(RED), 8);
    tecs_image_release(image);
    frame();
    assert_int_equal(count_of(WHITE), 8);
}

static void the_atlas_grows_and_keeps_one_batch(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 96; i++) {
        int width = 2 + (int)random_below(300), height = 2 + (int)random_below(300);
        tecs_spawn(world, TECS(Transform2D, .x = (float)i + 0.5F, .y = (float)i + 0.5F),
                   TECS(Sprite, .image = solid(i << 24 | 0x1234ff, width, height), .x = width - 1, .y = height - 1));
        if (i % 8 == 7)
            assert_int_equal(frame().draws, 1);
    }
    for (int i = 0; i < 96; i++)
        assert_pixel(i, i, (uint32_t)i << 24 | 0x1234ff);
}

static void each_row_of_a_large_translucent_image_is_in_its_place(void **state)
{
    (void)state;
    static uint8_t pixels[86][4000][4];
    for (int y = 0; y < 86; y++)
        memcpy(pixels[y][3999], (uint8_t[]){255, 0, 85, (uint8_t)(3 * y)}, 4);
    tecs_image image = tecs_image_upload(world, .name = "wide", .width = 4000, .height = 86, .pixels = pixels);
    tecs_spawn(world, TECS(Pivot, .x = 0, .y = 0), TECS(Sprite, .image = image, .x = 3999, .width = 1, .height = 86));
    frame();
    for (uint32_t y = 0; y < 86; y++)
        assert_pixel(0, (int)y, 3 * y << 24 | y << 8 | BLACK);
}

static void an_image_that_changes_size_spares_the_others_and_wastes_little(void **state)
{
    (void)state;
    static const uint32_t colors[64 * 64] = {RED};
    spawn_box(BLUE, 64, 48, 128);
    tecs_spawn(world, TECS(Transform2D, .z = 1), TECS(Pivot, .x = 0, .y = 0),
               TECS(Sprite, .image = tecs_image_reserve("view")));
    frame();
    int fresh_starts = 0;
    for (int round = 0; round < 20; round++) {
        image_of("view", 63 + round % 2, 64, colors);
        fresh_starts += frame().image_bytes > sizeof colors;
        assert_pixel(0, 0, RED);
        assert_int_equal(count_of(BLUE), WIDTH * HEIGHT - 1);
    }
    assert_in_range(fresh_starts, 3, 4); // each time that five have been wasted, which is more than the other image
}

static void the_widest_image_gets_a_page_of_its_own(void **state)
{
    (void)state;
    GLint width;
    tecs_gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &width);
    width = width < 16384 ? width : 16384;
    tecs_image wide = gradient(width, 8);
    spawn_box(RED, 4, 4, 8);
    tecs_spawn(world, TECS(Transform2D, .x = 8), TECS(Pivot, .x = 0, .y = 0),
               TECS(Sprite, .image = wide, .x = width - 4));
    tecs_spawn(world, TECS(Transform2D, .y = 8),
               TECS(TileChunk, .tileset = wide, .tile_width = 8, .tile_height = 8, .columns = width / 8,
                    .tiles = {0, 1, width / 8}));
    frame();
    assert_int_equal(count_of(RED), 64);
    assert_pixel(11, 7, gradient_at(width - 1, 7));
    assert_pixel(0, 8, gradient_at(0, 0));
    assert_pixel(15, 15, gradient_at(width - 1, 7));
}

static void a_broken_material_names_its_line_and_leaves_the_old(void **state)
{
    (void)state;
    write_text("paint.glsl",
               "\xef\xbb\xbf// caf\xc3\xa9\r\nvoid material(inout Surface s)\r\n{\r\n    s.color.r = 0.0;\r\n}");
    tecs_set(world, spawn_box(WHITE, 20, 20, 4), TECS(Material, .id = tecs_material_load(world, "paint.glsl")));
    frame();
    assert_pixel(20, 20, GREEN | BLUE);

    write_text("paint.glsl", "void material(inout Surface s)\n{\n    s.colour.g = 0.0;\n}\n");
    assert_int_equal(tecs_gfx_reload(world, "paint.glsl"), -1);
    assert_error("paint.glsl:3: ");
    tecs_gfx_release(world, false);
    frame();
    assert_pixel(20, 20, GREEN | BLUE);

    // These names are the engine's too.
    write_text(
        "paint.glsl",
        "const float tint = 0.0, TAU = 6.3, SHADOWS = 2.0;\nvec2 spot;\nvec3 to_linear(vec3 c) { return c; }\n"
        "vec3 normal_map(vec2 uv) { return vec3(0.0); }\nconst int BUFFER = 1, STYLE_UNLIT = 2, pass_options = 3;\n"
        "void material(inout Surface s) { spot = s.uv; s.color.g = to_linear(vec3(tint)).x; }\n");
    assert_int_equal(tecs_gfx_reload(world, "paint.glsl"), 1);
    frame();
    assert_pixel(20, 20, RED | BLUE);
}

static void keep_message(const char *message, void *kept)
{
    snprintf(kept, 512, "%s", message);
}

static void a_material_that_the_web_would_refuse_is_named(void **state)
{
    (void)state;
    char logged[512] = "";
    tecs_set_log(keep_message, logged);
    tecs_material_create(world, "exact", "void material(inout Surface s) { s.color.r = 0.0; }");
    assert_string_equal(logged, "");
    tecs_material loose = tecs_material_create(world, "loose", "\nvoid material(inout Surface s) { s.color.r = 0; }");
    tecs_set_log(NULL, NULL);
    if (tecs_gl_is_es()) {
        assert_error("loose:2: ");
        return;
    }
    assert_non_null(strstr(logged, "loose:2: "));
    assert_non_null(strstr(logged, "GLSL ES"));
    tecs_set(world, spawn_box(WHITE, 20, 20, 4), TECS(Material, .id = loose));
    frame();
    assert_pixel(20, 20, GREEN | BLUE);
}

static void a_material_made_without_a_context_fails_when_drawn(void **state)
{
    (void)state;
    tecs_material broken = tecs_material_create(NULL, "early", "\nvoid material(inout Surface s) { nonsense; }");
    tecs_set(world, spawn_box(RED, 20, 20, 4), TECS(Material, .id = broken));
    frame();
    frame();
    assert_error("early:2: ");
    assert_pixel(20, 20, RED);
}

static void fonts_load_or_say_why_not(void **state)
{
    (void)state;
    write_text("words.ttf", "no font");
    assert_int_equal(tecs_font_load(world, "words.ttf").id, 0);
    assert_error("words.ttf: cannot be read as a TrueType");
    Text text = {.text = "Wide", .size = 16};
    float built_in = tecs_text_measure(&text).width;
    text.font = tecs_font_load(world, TECS_FONT);
    assert_int_not_equal(text.font.id, 0);
    assert_float_equal(tecs_text_measure(&text).width, built_in, 0);
}

static void a_snapshot_keeps_tiles_names_and_order(void **state)
{
    (void)state;
    tecs_entity gone = spawn_box(WHITE, 0, 0, 2);
    spawn_box(RED, 40, 40, 8);
    tecs_despawn(world, gone);
    spawn_box(BLUE, 40, 42, 4);
    write_png("saved.png", GREEN, 8, 8);
    tecs_image image = tecs_image_load(world, "saved.png");
    tecs_spawn(world, TECS(TileChunk, .tileset = image, .tile_width = 8, .tile_height = 8, .tiles = {[18] = 1}));
    frame();
    uint64_t saved = picture_hash();
    assert_int_equal(count_of(BLUE) + count_of(GREEN), 16 + 64);

    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL));
    tecs_despawn_all(world);
    tecs_image_release(image);
    spawn_box(WHITE, 60, 60, 8);
    frame();
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    tecs_buffer_free(&snapshot);
    frame();
    assert_true(picture_hash() == saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_image_is_loaded_once_with_its_companions),
        TEST(bad_images_are_named),
        TEST(a_file_that_is_cut_short_or_too_large_is_refused),
        TEST(a_saved_image_changes_in_place),
        TEST(a_tileset_that_turns_translucent_is_blended),
        TEST(an_image_without_pixels_draws_white),
        TEST(the_atlas_grows_and_keeps_one_batch),
        TEST(each_row_of_a_large_translucent_image_is_in_its_place),
        TEST(an_image_that_changes_size_spares_the_others_and_wastes_little),
        TEST(the_widest_image_gets_a_page_of_its_own),
        TEST(a_broken_material_names_its_line_and_leaves_the_old),
        TEST(a_material_that_the_web_would_refuse_is_named),
        TEST(a_material_made_without_a_context_fails_when_drawn),
        TEST(fonts_load_or_say_why_not),
        TEST(a_snapshot_keeps_tiles_names_and_order),
    };
    return RUN_TESTS(tests);
}
