// Crowds of turned sprites and of shapes, which llvmpipe draws in boxes. Any other driver has to give the same
// pictures.
#include "fixture.h"
#include "render/renderer.h"

enum {
    CROWD = 300,
    SHOWN_WIDTH = WIDTH - 16, // the crowd stands to the right of this
};

static const tecs_renderer *renderer(void)
{
    return tecs_gfx_of(world, NULL)->renderer;
}

static float random_between(float low, float high)
{
    return low + (high - low) * (float)random_below(4096) / 4096;
}

static tecs_entity spawn_in_crowd(void)
{
    return tecs_spawn(world, TECS(Transform2D, .x = WIDTH - 4, .y = (float)random_below(HEIGHT), .rotation = 1));
}

static void spawn_turned_crowd(void)
{
    tecs_image dot = solid(WHITE, 3, 3);
    for (int i = 0; i < CROWD; i++)
        tecs_set(world, spawn_in_crowd(), TECS(Sprite, .image = dot));
}

static void spawn_crowd_of_discs(void)
{
    for (int i = 0; i < CROWD; i++)
        tecs_set(world, spawn_in_crowd(), TECS(Circle, .radius = 2));
}

// Where a pixel's centre lies, relative to an entity and in its units.
static tecs_vec2 within(const Transform2D *at, int x, int y)
{
    float across = (float)x + 0.5F - at->x, down = (float)y + 0.5F - at->y;
    float cosine = cosf(at->rotation), sine = sinf(at->rotation);
    return (tecs_vec2){(across * cosine + down * sine) / at->scale_x, (down * cosine - across * sine) / at->scale_y};
}

// ---- Sprites ----

// A pixel that lies close to the edge of a texel may show either side of it.
static void check_sprite(const Transform2D *at, const Sprite *sprite)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < SHOWN_WIDTH; x++) {
            tecs_vec2 point = within(at, x, y);
            float u = point.x + (float)sprite->width / 2, v = point.y + (float)sprite->height / 2;
            if (fabsf(u - roundf(u)) < 0.1F || fabsf(v - roundf(v)) < 0.1F)
                continue;
            bool inside = u > 0 && v > 0 && u < (float)sprite->width && v < (float)sprite->height;
            assert_pixel(x, y, inside ? gradient_at(sprite->x + (int)u, sprite->y + (int)v) : BLACK);
        }
    }
}

static void a_turned_sprite_shows_its_region_and_no_more(void **state)
{
    (void)state;
    spawn_turned_crowd();
    tecs_image sheet = gradient(32, 32);
    tecs_entity entity = tecs_spawn(world, TECS(Transform2D));
    for (int round = 0; round < 60; round++) {
        float scale = random_between(0.8F, 2);
        Transform2D at = {.x = random_between(-5, 60),
                          .y = random_between(-5, HEIGHT + 5),
                          .layer = 1,
                          .rotation = round % 10 ? random_between(0, 7) : 0,
                          .scale_x = round % 3 ? scale : -scale,
                          .scale_y = round % 4 ? scale : random_between(0.8F, 2)};
        Sprite sprite = {.image = sheet,
                         .x = (int)random_below(8),
                         .y = (int)random_below(8),
                         .width = 1 + (int)random_below(24),
                         .height = 1 + (int)random_below(24)};
        tecs_set(world, entity, TECS_FROM(Transform2D, &at));
        tecs_set(world, entity, TECS_FROM(Sprite, &sprite));
        frame();
        check_sprite(&at, &sprite);
    }
    assert_int_equal(renderer()->atlas.padded.copied > 30, renderer()->device->quick_rectangles);
}

static void turned_neighbours_leave_no_gap(void **state)
{
    (void)state;
    spawn_turned_crowd();
    tecs_entity blocks[25];
    for (int i = 0; i < 25; i++)
        blocks[i] = spawn_box(RED, 0, 0, 12);
    for (int round = 0; round < 40; round++) {
        float turn = random_between(0, 7), cosine = cosf(turn), sine = sinf(turn);
        for (int i = 0; i < 25; i++) {
            int column = i % 5 - 2, row = i / 5 - 2;
            tecs_set(world, blocks[i],
                     TECS(Transform2D, .x = 50 + 12 * ((float)column * cosine - (float)row * sine),
                          .y = 48 + 12 * ((float)column * sine + (float)row * cosine), .rotation = turn));
        }
        frame();
        for (int y = 28; y < 68; y++)
            for (int x = 30; x < 70; x++)
                assert_pixel(x, y, RED);
    }
}

static void a_turned_sprite_follows_its_image_and_its_tint(void **state)
{
    (void)state;
    spawn_turned_crowd();
    tecs_image image = image_of("changing", 1, 1, (uint32_t[]){RED});
    tecs_entity entity = tecs_spawn(world, TECS(Sprite, .image = image),
                                    TECS(Transform2D, .x = 40, .y = 40, .rotation = 1, .scale_x = 9, .scale_y = 9));
    frame();
    assert_pixel(40, 40, RED);
    assert_int_equal(image_of("changing", 1, 1, (uint32_t[]){WHITE}).id, image.id);
    frame();
    assert_pixel(40, 40, WHITE);
    tecs_set(world, entity, TECS(Tint, .r = 0, .a = 0.5F));
    frame();
    assert_near(pixel(40, 40), rgba(0, 0.5, 0.5, 1), 2);
}

// The sheet of padded copies holds 49 of these.
static void more_turned_sprites_than_have_room_are_all_drawn(void **state)
{
    (void)state;
    spawn_turned_crowd();
    tecs_entity entities[60];
    uint32_t colors[60];
    for (int i = 0; i < 60; i++) {
        int column = i % 10, row = i / 10;
        colors[i] = rgba(column / 10.0, row / 6.0, 1, 1);
        entities[i] = tecs_spawn(world, TECS(Sprite, .image = solid(colors[i], 128, 128)),
                                 TECS(Transform2D, .x = (float)column * 10 + 5, .y = (float)row * 10 + 5, .rotation = 1,
                                      .scale_x = 0.05F, .scale_y = 0.05F));
    }
    for (int first = 0; first <= 30; first += 15) {
        for (int i = 0; i < first; i++)
            tecs_despawn(world, entities[i]);
        frame();
        for (int i = first; i < 60; i++)
            assert_pixel(i % 10 * 10 + 5, i / 10 * 10 + 5, colors[i]);
    }
}

// ---- Shapes ----

static float band(float from_middle, float width)
{
    return fminf(fmaxf(width / 2 + 0.5F - fabsf(from_middle), 0), 1);
}

// Only a rectangle's corners may differ by more, since they can be rounded off in more than one way.
static void check_shape(const Transform2D *at, tecs_vec2 size, bool disc)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < SHOWN_WIDTH; x++) {
            tecs_vec2 point = within(at, x, y);
            float across = band(point.x, size.x), down = band(point.y, size.y);
            float coverage = disc ? band(hypotf(point.x, point.y), size.x) : across * down;
            bool corner = !disc && across < 1 && down < 1;
            assert_near(pixel(x, y), rgba(coverage, coverage, coverage, 1), corner ? 72 : 28);
        }
    }
}

static void shapes_of_any_size_have_soft_edges_in_the_right_place(void **state)
{
    (void)state;
    spawn_crowd_of_discs();
    for (int round = 0; round < 80; round++) {
        bool disc = round % 2;
        tecs_vec2 size = {random_between(2, 40), random_between(2, 40)};
        tecs_entity entity =
            tecs_spawn(world, TECS(Transform2D, .x = random_between(0, 70), .y = random_between(0, HEIGHT),
                                   .rotation = round % 3 ? 0 : random_between(0, 7)));
        if (disc)
            tecs_set(world, entity, TECS(Circle, .radius = size.x / 2));
        else
            tecs_set(world, entity, TECS(Rectangle, .width = size.x, .height = size.y));
        frame();
        check_shape(tecs_get(world, entity, Transform2D), size, disc);
        tecs_despawn(world, entity);
    }
    assert_int_equal(renderer()->atlas.shape_masks.id != 0, renderer()->device->quick_rectangles);
}

static void a_rectangle_on_whole_pixels_is_sharp(void **state)
{
    (void)state;
    spawn_crowd_of_discs();
    tecs_entity entity =
        tecs_spawn(world, TECS(Transform2D, .x = 3, .y = 5), TECS(Pivot, .x = 0, .y = 0), TECS(Tint, .g = 0, .b = 0));
    for (int side = 1; side < 90; side += 1 + side / 8) {
        tecs_set(world, entity, TECS(Rectangle, .width = (float)side, .height = (float)(90 - side)));
        frame();
        assert_int_equal(count_of(RED), side * (90 - side));
        assert_pixel(3 + side, 5, BLACK);
        assert_pixel(3, 4, BLACK);
    }
}

static void a_shape_without_a_mask_looks_the_same_in_a_crowd(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 12.3F, .y = 10), TECS(Circle, .radius = 8, .line_width = 2));
    tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 35.4F, .scale_x = 2), TECS(Circle, .radius = 6));
    tecs_spawn(world, TECS(Transform2D, .x = 70, .y = 60),
               TECS(Rectangle, .width = 20, .height = 9, .corner_radius = 3));
    tecs_spawn(world, TECS(Transform2D, .x = 30, .y = 85), TECS(Rectangle, .width = 20, .height = 0.3F));
    frame();
    static uint32_t alone[HEIGHT][SHOWN_WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < SHOWN_WIDTH; x++)
            alone[y][x] = pixel(x, y);
    for (int i = 0; i < 4; i++)
        spawn_crowd_of_discs();
    frame();
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < SHOWN_WIDTH; x++)
            assert_pixel(x, y, alone[y][x]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_turned_sprite_shows_its_region_and_no_more),
        TEST(turned_neighbours_leave_no_gap),
        TEST(a_turned_sprite_follows_its_image_and_its_tint),
        TEST(more_turned_sprites_than_have_room_are_all_drawn),
        TEST(shapes_of_any_size_have_soft_edges_in_the_right_place),
        TEST(a_rectangle_on_whole_pixels_is_sharp),
        TEST(a_shape_without_a_mask_looks_the_same_in_a_crowd),
    };
    return RUN_TESTS(tests);
}
