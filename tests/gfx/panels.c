// What panels and scrolling boxes are made of: nine-slice and repeated sprites, and clip rectangles.
#include "fixture.h"

#define CORNER_AT(left, top) TECS(Transform2D, .x = (left), .y = (top)), TECS(Pivot, .x = 0, .y = 0)
#define REGION TECS(Sprite, .image = gradient(16, 16), .x = 3, .y = 5, .width = 8, .height = 6)

// The texel of a side of `texels` that shows at `at` on a side of `length`.
static int sliced(int at, int length, int texels, int before, int after, bool tiled)
{
    int centre = texels - before - after;
    if (at < before || at >= length - after)
        return at < before ? at : texels - (length - at);
    return before + (tiled ? (at - before) % centre : (at - before) * centre / (length - before - after));
}

static void a_nine_slice_keeps_its_borders(void **state)
{
    (void)state;
    tecs_entity panel = tecs_spawn(world, CORNER_AT(10, 20), REGION);
    for (int options = 0; options < 4; options++) {
        bool tiled = options & 1, flipped = options & 2;
        tecs_get_mut(world, panel, Sprite)->flip_x = flipped;
        tecs_set(
            world, panel,
            TECS(NineSlice, .width = 35, .height = 21, .left = 2, .top = 1, .right = 3, .bottom = 2, .tiled = tiled));
        assert_int_equal(frame().draws, 1);
        for (int y = 0; y < 21; y++)
            for (int x = 0; x < 35; x++)
                assert_pixel(10 + (flipped ? 34 - x : x), 20 + y,
                             gradient_at(3 + sliced(x, 35, 8, 2, 3, tiled), 5 + sliced(y, 21, 6, 1, 2, tiled)));
        assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 35 * 21);
    }
}

static void a_nine_slice_has_no_gap_whatever_its_borders(void **state)
{
    (void)state;
    static const NineSlice slices[] = {{20, 10, 4, 3, 4, 3, false},
                                       {20, 10, 99, -1, 99, 99, true},
                                       {4, 2, 3, 2, 3, 2, false},
                                       {20, 10, 0, 0, 0, 0, false}};
    tecs_entity panel = tecs_spawn(world, CORNER_AT(10, 20), REGION);
    for (size_t i = 0; i < sizeof slices / sizeof *slices; i++) {
        tecs_set(world, panel, TECS_FROM(NineSlice, &slices[i]));
        frame();
        assert_int_equal(WIDTH * HEIGHT - count_of(BLACK), (int)(slices[i].width * slices[i].height));
    }
    tecs_set(world, panel, TECS(NineSlice, .width = NAN, .height = 10));
    frame();
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT);
}

static void a_nine_slice_is_sorted_by_its_bottom(void **state)
{
    (void)state;
    tecs_spawn(world, CORNER_AT(10, 10), TECS(Sprite, .image = solid(BLUE, 8, 8)),
               TECS(NineSlice, .width = 40, .height = 40, .left = 2, .top = 2, .right = 2, .bottom = 2));
    spawn_box(RED, 20, 30, 4);
    spawn_box(GREEN, 20, 50, 4);
    frame();
    assert_int_equal(count_of(RED), 0);
    assert_int_equal(count_of(GREEN), 16);
}

static void a_repeated_sprite_tiles_its_region(void **state)
{
    (void)state;
    tecs_entity wall = tecs_spawn(world, CORNER_AT(10, 20), REGION,
                                  TECS(RepeatedSprite, .width = 30, .height = 20, .offset_x = -8002, .offset_y = 1));
    assert_int_equal(frame().quads_drawn, 1);
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 30; x++)
            assert_pixel(10 + x, 20 + y, gradient_at(3 + (x + 6) % 8, 5 + (y + 1) % 6));
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 30 * 20);

    tecs_set(world, wall, TECS(RepeatedSprite, .repeat_y = false, .width = 30, .height = 12));
    frame();
    assert_pixel(10 + 17, 20 + 11, gradient_at(3 + 1, 5 + 5));
}

static void a_long_drawable_shows_when_its_middle_is_far_away(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 5000, .y = 10), TECS(Sprite, .image = solid(RED, 4, 4)),
               TECS(RepeatedSprite, .width = 10000));
    tecs_spawn(world, TECS(Transform2D, .x = 5000, .y = 30), TECS(Sprite, .image = solid(BLUE, 4, 4)),
               TECS(NineSlice, .width = 10000, .left = 1));
    frame();
    assert_int_equal(count_of(RED), WIDTH * 4);
    assert_int_equal(count_of(BLUE), WIDTH * 4);
}

static void clip_bounds_hold_every_kind(void **state)
{
    (void)state;
    TileChunk chunk = {.tileset = solid(WHITE, 8, 8), .tile_width = 8, .tile_height = 8, .columns = 1};
    for (int i = 1; i <= 256; i++)
        chunk.tiles[i] = 1;
    const tecs_value kinds[] = {TECS(Sprite, .image = solid(WHITE, 200, 200)), TECS(Circle, .radius = 100),
                                TECS(Ellipse2D, .radius_x = 100, .radius_y = 90), TECS_FROM(TileChunk, &chunk)};
    for (size_t i = 0; i < 2 * sizeof kinds / sizeof *kinds; i++) {
        tecs_entity entity = tecs_spawn(world, TECS(Transform2D, .rotation = i % 2 ? 0.1F : 0), kinds[i / 2],
                                        TECS(ClipBounds, .min_x = 20, .min_y = 30, .max_x = 45, .max_y = 40));
        frame();
        assert_int_equal(count_of(WHITE), 25 * 10);
        assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 25 * 10);
        assert_pixel(20, 30, WHITE);
        assert_pixel(44, 39, WHITE);
        tecs_despawn(world, entity);
    }
}

static void clip_bounds_break_no_batch_and_follow_edits(void **state)
{
    (void)state;
    tecs_entity boxes[10];
    for (int i = 0; i < 10; i++) {
        boxes[i] = spawn_box(RED, 10 * (float)i + 5, 5, 10);
        if (i % 2)
            tecs_set(world, boxes[i], TECS(ClipBounds, .min_x = -INFINITY, .max_x = INFINITY, .max_y = (float)i));
    }
    assert_int_equal(frame().draws, 1);
    assert_int_equal(count_of(RED), 500 + 10 * (1 + 3 + 5 + 7 + 9));
    assert_int_equal(frame().instance_bytes, 0);

    tecs_remove(world, boxes[1], ClipBounds);
    tecs_get_mut(world, boxes[3], ClipBounds)->min_y = NAN;
    tecs_get_mut(world, boxes[5], Transform2D)->y += 2;
    tecs_set(world, boxes[0], TECS(ClipBounds, .max_x = 2, .max_y = 2));
    frame();
    assert_int_equal(count_of(RED), 404 + 10 * (10 + 0 + 3 + 7 + 9));
}

static void clip_bounds_lie_in_the_layers_space(void **state)
{
    (void)state;
    pipeline->layers[2].space = TECS_SPACE_SCREEN;
    tecs_spawn(world, TECS(Sprite, .image = solid(RED, 400, 400)),
               TECS(ClipBounds, .min_x = 64, .min_y = 48, .max_x = 74, .max_y = 53));
    tecs_spawn(world, TECS(Transform2D, .layer = 2), TECS(Sprite, .image = solid(BLUE, 400, 400)),
               TECS(ClipBounds, .max_x = 10, .max_y = 5));
    tecs_camera(world)->zoom = 2;
    tecs_camera(world)->rotation = (float)M_PI;
    frame();
    assert_int_equal(count_of(RED), 200);
    assert_pixel(63, 47, RED);
    assert_int_equal(count_of(BLUE), 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_nine_slice_keeps_its_borders),
        TEST(a_nine_slice_has_no_gap_whatever_its_borders),
        TEST(a_nine_slice_is_sorted_by_its_bottom),
        TEST(a_repeated_sprite_tiles_its_region),
        TEST(a_long_drawable_shows_when_its_middle_is_far_away),
        TEST(clip_bounds_hold_every_kind),
        TEST(clip_bounds_break_no_batch_and_follow_edits),
        TEST(clip_bounds_lie_in_the_layers_space),
    };
    return RUN_TESTS(tests);
}
