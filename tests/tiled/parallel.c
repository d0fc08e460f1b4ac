// What a parallel system may ask of the engine's other parts, and what they refuse it.
#include "support.h"

#include <tecs/files.h>
#include <tecs/overlap.h>

enum {
    ENTITIES = 500
};

TECS_COMPONENT(Seen, (int, neighbours), (float, screen_x));

static const Hitbox2D probe = {.width = 30, .height = 30, .senses = 1};

static Seen look_from(const Transform2D *at)
{
    tecs_entity found[8];
    return (Seen){(int)tecs_sense(world, at->x, at->y, &probe, found, 8), tecs_to_screen(world, at->x, at->y).x};
}

static void look_around(tecs_rows *rows)
{
    Seen *seen = tecs_column_mut(rows, Seen);
    for (int i = 0; i < rows->count; i++)
        seen[i] = look_from(&tecs_column(rows, Transform2D)[i]);
}

TEST(it_can_ask_about_hitboxes_and_the_camera)
{
    assert_true(tecs_overlap_install(world));
    tecs_entity entities[ENTITIES];
    for (int i = 0; i < ENTITIES; i++)
        entities[i] = tecs_spawn(world, TECS(Transform2D, .x = (float)(i * i % 997)),
                                 TECS(Hitbox2D, .width = 4, .height = 4, .groups = 1), TECS(Seen));
    tecs_add_system(world, .name = "look", .phase = TECS_UPDATE, .each = look_around, .include = TECS_TYPES(Seen),
                    .parallel = true);
    assert_true(tecs_run_system(world, "look", 0));
    for (int i = 0; i < ENTITIES; i++) {
        Seen expected = look_from(tecs_get(world, entities[i], Transform2D));
        assert_true(expected.neighbours > 0);
        assert_memory_equal(tecs_get(world, entities[i], Seen), &expected, sizeof expected);
    }
}

static const char *const calls[] = {
    "tecs_tiled_set_tile", "tecs_tiled_unload",    "tecs_image_load", "tecs_image_set_sampling",
    "tecs_sheet_grid",     "tecs_material_create", "tecs_play",       "tecs_set_root"};
static size_t call;
static tecs_map map;
static tecs_image image;

static void misbehave(tecs_rows *rows)
{
    if (call == 0)
        tecs_tiled_set_tile(world, map, 0, 0, 0, 2);
    else if (call == 1)
        tecs_tiled_unload(world, map);
    else if (call == 2)
        tecs_image_load(world, "b.png");
    else if (call == 3)
        tecs_image_set_sampling(world, image, TECS_LINEAR, TECS_CLAMP);
    else if (call == 4)
        tecs_sheet_grid(world, .image = image);
    else if (call == 5)
        tecs_material_create(world, "plain", "");
    else if (call == 6)
        tecs_play(world, rows->entities[0], "run");
    else
        tecs_set_root(world, ".");
}

TEST(it_cannot_change_maps_or_assets)
{
    write_file("m.tmx", "<map " GRID "width='1' height='1'>" ATLAS LAYER("1") "</map>");
    write_sheet("b.png", 8, 8, 2);
    map = tecs_tiled_load(world, "m.tmx");
    image = tecs_image_load(world, "a.png");
    tecs_spawn_batch(world, ENTITIES, NULL, TECS(Seen));
    tecs_add_system(world, .name = "misbehave", .phase = TECS_UPDATE, .each = misbehave, .include = TECS_TYPES(Seen),
                    .parallel = true);
    for (call = 0; call < sizeof calls / sizeof *calls; call++) {
        char message[128];
        snprintf(message, sizeof message, "misbehave: %s: a parallel system cannot call this", calls[call]);
        tecs_run_system(world, "misbehave", 0);
        expect_error(message);
    }
    assert_non_null(tecs_tiled_data(world, map));
    assert_int_equal(tecs_image_find("b.png").id, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(it_can_ask_about_hitboxes_and_the_camera),
                                       CASE(it_cannot_change_maps_or_assets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
