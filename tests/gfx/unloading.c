// Assets are freed when nothing uses them, and their handles stay safe.
#include "assets/font.h"
#include "assets/sheet.h"
#include "fixture.h"
#include "render/material.h"
#include "render/renderer.h"

#include <stdio.h>
#include <tecs/tiled.h>

static bool is_loaded(const char *image)
{
    return tecs_image_describe(tecs_image_find(image)).pixels;
}

static void write_map(const char *path, const char *image)
{
    char text[512];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'><image source='%s'/></tileset>"
             "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>",
             image);
    write_text(path, text);
}

// Of one trimmed frame.
static void write_sheet(const char *path, const char *image)
{
    char text[256];
    snprintf(
        text, sizeof text,
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}, \"sourceSize\": {\"w\": 4, \"h\": 4}}],"
        "\"meta\": {\"image\": \"%s\"}}",
        image);
    write_text(path, text);
}

static void spawn_sprite(Sprite sprite)
{
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40), TECS_FROM(Sprite, &sprite));
}

static void a_stale_handle_shows_no_other_image(void **state)
{
    (void)state;
    write_png("red.png", RED, 4, 4);
    write_png("blue.png", BLUE, 4, 4);
    tecs_image red = tecs_image_load(world, "red.png");
    tecs_image_load(world, "red.png");
    spawn_sprite((Sprite){.image = red, .width = 4, .height = 4});
    frame();
    tecs_image_unload(red);
    tecs_image_unload(red);
    tecs_image_unload((tecs_image){12345});
    assert_int_not_equal(tecs_image_load(world, "blue.png").id, red.id);
    frame();
    assert_int_equal(count_of(WHITE), 16);
    assert_int_equal(tecs_gfx_reload(world, "red.png"), 0);

    assert_int_equal(tecs_image_load(world, "red.png").id, red.id);
    frame();
    assert_int_equal(count_of(RED), 16);
}

static void an_image_goes_with_its_last_user(void **state)
{
    (void)state;
    write_png("shared.png", RED, 8, 8);
    write_png("shared_n.png", BLUE, 8, 8);
    write_sheet("shared.json", "shared.png");
    write_map("shared.tmx", "shared.png");
    for (int last = 0; last < 4; last++) {
        tecs_image image = tecs_image_load(world, "shared.png");
        tecs_sheet grid = tecs_sheet_grid(world, .image = image, .frame_width = 4, .frame_height = 4);
        tecs_sheet sheet = tecs_sheet_load(world, "shared.json");
        tecs_map map = tecs_tiled_load(world, "shared.tmx");
        for (int i = 1; i <= 4; i++) {
            assert_true(is_loaded("shared.png") && is_loaded("shared_n.png"));
            int user = (last + i) % 4;
            if (user == 0)
                tecs_image_unload(image);
            else if (user == 3)
                tecs_tiled_unload(world, map);
            else
                tecs_sheet_unload(user == 1 ? grid : sheet);
        }
        assert_false(is_loaded("shared.png") || is_loaded("shared_n.png"));
        assert_false(is_loaded("shared.json#0") || is_loaded("shared.json#1"));
        assert_int_equal(tecs_sheet_length(grid) + tecs_sheet_length(sheet), 0);
    }
}

static void an_image_that_is_its_own_emission_can_go(void **state)
{
    (void)state;
    tecs_image lamp = image_of("lamp", 1, 1, (uint32_t[]){RED});
    assert_true(tecs_image_set_material_maps(world, lamp, (tecs_material_maps){.emission = lamp}));
    tecs_image_unload(lamp);
    assert_false(is_loaded("lamp"));
}

static void a_sprite_that_outlives_its_map_keeps_its_picture(void **state)
{
    (void)state;
    write_png("keys.png", GREEN, 8, 8);
    write_png("cave.png", BLUE, 8, 8);
    write_map("keys.tmx", "keys.png");
    write_map("cave.tmx", "cave.png");
    tecs_map map = tecs_tiled_load(world, "keys.tmx");
    spawn_sprite((Sprite){.image = tecs_image_find("keys.png")});
    for (int level = 0; level < 2; level++) {
        frame();
        tecs_tiled_unload(world, map);
        map = tecs_tiled_load(world, "cave.tmx");
        frame();
        assert_int_equal(count_of(GREEN), 64);
    }
    tecs_despawn_all(world);
    tecs_tiled_unload(world, map);
    frame();
    assert_false(is_loaded("keys.png"));
}

static void an_unloaded_material_has_no_effect(void **state)
{
    (void)state;
    static const char glsl[] = "void material(inout Surface s) { s.color.g = 0.0; }";
    tecs_material paint = tecs_material_create(world, "paint", glsl);
    tecs_set(world, spawn_box(WHITE, 20, 20, 4), TECS(Material, .id = paint));
    frame();
    tecs_material_unload(paint);
    frame();
    assert_pixel(20, 20, WHITE);
    tecs_material_create(world, "paint", glsl);
    frame();
    assert_pixel(20, 20, RED | BLUE);
}

// ---- A long game ----

typedef struct usage {
    size_t assets, pixels, texels, letters, programs;
} usage;

static usage measure(void)
{
    usage now = {0};
    const tecs_assets *stores[] = {&tecs_images, &tecs_sheets, &tecs_fonts, &tecs_materials};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        ARRAY_EACH (asset, stores[i]->records)
            now.assets += (*asset)->state == ASSET_LOADED;
    ARRAY_EACH (asset, tecs_images.records) {
        tecs_image_info image = tecs_image_describe((tecs_image){(*asset)->id});
        now.pixels += image.pixels ? (size_t)image.width * image.height : 0;
    }
    const tecs_renderer *renderer = tecs_gfx_of(world, NULL)->renderer;
    ARRAY_EACH (page, renderer->atlas.pages)
        now.texels += (size_t)page->width * page->height;
    now.letters = renderer->atlas.glyphs.count;
    ARRAY_EACH (program, renderer->programs.all)
        now.programs += program->material && program->program.id;
    return now;
}

static const char *file_of(char name[static 32], int level, const char *ending)
{
    snprintf(name, 32, "level%d%s", level, ending);
    return name;
}

// Returns the usage in mid-play.
static usage play_level(int level)
{
    char tiles[32], hero[32], map_file[32], sheet_file[32], font_file[32];
    write_png(file_of(tiles, level, ".png"), GREEN, 128, 128);
    write_png(file_of(hero, level, "hero.png"), RED, 16, 16);
    write_map(file_of(map_file, level, ".tmx"), tiles);
    write_sheet(file_of(sheet_file, level, ".json"), hero);
    assert_int_equal(rename("spare.ttf", file_of(font_file, level, ".ttf")), 0);

    tecs_map map = tecs_tiled_load(world, map_file);
    tecs_sheet sheet = tecs_sheet_load(world, sheet_file);
    tecs_font font = tecs_font_load(world, font_file);
    tecs_material material = tecs_material_create(world, tiles, "void material(inout Surface s) {}");
    tecs_tiled_spawn(world, map, NULL);
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40), TECS(Animation, .sheet = sheet),
               TECS(Material, .id = material));
    tecs_spawn(world, TECS(Transform2D, .x = 60, .y = 70), TECS(Text, .text = "Level", .font = font));
    frame();
    assert_int_equal(count_of(GREEN) + count_of(RED), 64 + 4);
    usage playing = measure();

    tecs_tiled_unload(world, map);
    tecs_despawn_all(world);
    tecs_sheet_unload(sheet);
    tecs_font_unload(font);
    tecs_material_unload(material);
    assert_false(remove(tiles) || remove(hero) || remove(map_file) || remove(sheet_file));
    assert_int_equal(rename(font_file, "spare.ttf"), 0);
    return playing;
}

static void memory_stays_level_over_300_levels(void **state)
{
    (void)state;
    write_font("spare.ttf");
    usage first = play_level(0);
    for (int level = 1; level < 300; level++) {
        usage now = play_level(level);
        assert_int_equal(now.assets, first.assets);
        assert_int_equal(now.pixels, first.pixels);
        assert_int_equal(now.letters, first.letters);
        assert_int_equal(now.programs, first.programs);
        assert_in_range(now.texels, 1, 2 * first.texels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_stale_handle_shows_no_other_image),      TEST(an_image_goes_with_its_last_user),
        TEST(an_image_that_is_its_own_emission_can_go), TEST(a_sprite_that_outlives_its_map_keeps_its_picture),
        TEST(an_unloaded_material_has_no_effect),       TEST(memory_stays_level_over_300_levels),
    };
    return RUN_TESTS(tests);
}
