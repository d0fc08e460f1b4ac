// The short cuts in ordering and batching must give the picture that drawing one by one would.
#include "fixture.h"

#include "os/jobs.h"
#include "render/renderer.h"

#include <stdlib.h>

// A square sprite, as the test sees it.
typedef struct box {
    tecs_entity entity;
    int x, y, z, layer, side, spawned;
    uint32_t color;
    bool additive;
} box;

static box boxes[40000];
static int box_count, spawn_count;

static void place(const box *b)
{
    tecs_set(world, b->entity,
             TECS(Transform2D, .x = b->x + b->side / 2.0F, .y = b->y + b->side / 2.0F, .z = b->z, .layer = b->layer,
                  .scale_x = b->side, .scale_y = b->side));
}

// Some lie outside the view, and some so far from it that they have no instance.
static void move_at_random(box *b)
{
    b->x = (int)random_below(WIDTH * 3 / 2) - WIDTH / 4;
    b->y = (int)random_below(HEIGHT * 3 / 2) - HEIGHT / 4;
    place(b);
}

static void spawn(box *b, int side, int planes)
{
    static const uint32_t colors[] = {RED, GREEN, BLUE, WHITE, 0x204000ff, 0x002040ff};
    *b = (box){.side = side,
               .z = (int)random_below(planes),
               .layer = 1 + (int)random_below(planes),
               .spawned = spawn_count++,
               .color = colors[random_below(6)]};
    b->entity = spawn_box(b->color, 0, 0, 1);
    move_at_random(b);
}

static void populate(int count, int side, int planes)
{
    box_count = count;
    for (int i = 0; i < count; i++)
        spawn(&boxes[i], side, planes);
}

static int by_order(const void *first, const void *second)
{
    const box *a = first, *b = second;
    return a->layer != b->layer               ? a->layer - b->layer
           : a->z != b->z                     ? a->z - b->z
           : a->y + a->side != b->y + b->side ? a->y + a->side - b->y - b->side
                                              : a->spawned - b->spawned;
}

static uint32_t added(uint32_t below, uint32_t color)
{
    uint32_t sum = 0;
    for (int i = 0; i < 4; i++)
        sum = sum << 8 | (uint32_t)smaller_int(channel(below, i) + channel(color, i), 255);
    return sum;
}

static tecs_render_stats check_frame(void)
{
    static uint32_t expected[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        expected[i / WIDTH][i % WIDTH] = BLACK;
    qsort(boxes, box_count, sizeof *boxes, by_order);
    for (const box *b = boxes; b < boxes + box_count; b++)
        for (int y = larger_int(b->y, 0); y < smaller_int(b->y + b->side, HEIGHT); y++)
            for (int x = larger_int(b->x, 0); x < smaller_int(b->x + b->side, WIDTH); x++)
                expected[y][x] = b->additive ? added(expected[y][x], b->color) : b->color;
    tecs_render_stats stats = frame();
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_near(pixel(i % WIDTH, i / WIDTH), expected[i / WIDTH][i % WIDTH], 2);
    return stats;
}

static uint32_t sorted_lately(void)
{
    return tecs_gfx_of(world, NULL)->renderer->shown.at[0]->view.draw_list.order.sorted;
}

static void a_few_changes_are_merged_into_the_order(void **state)
{
    (void)state;
    populate(2000, 5, 2);
    check_frame();
    assert_true(sorted_lately() > 1000);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 8; i++)
            move_at_random(&boxes[random_below(box_count)]);
        box *replaced = &boxes[random_below(box_count)], *lifted = &boxes[random_below(box_count)];
        tecs_despawn(world, replaced->entity);
        spawn(replaced, 5, 2);
        lifted->z = (int)random_below(3);
        lifted->layer = 1 + (int)random_below(2);
        place(lifted);
        check_frame();
        assert_true(sorted_lately() <= 10);
    }
}

static void many_movers_are_followed_and_sorted_in_slices(void **state)
{
    (void)state;
    tecs_jobs_set_threads(3);
    populate(40000, 1, 1);
    for (int round = 0; round < 3; round++) {
        for (box *b = boxes; b < boxes + box_count; b++) {
            b->x = (int)random_below(WIDTH + (b->spawned % 50 ? 0 : 500));
            b->y = (int)random_below(HEIGHT);
            b->z = round == 2 ? b->spawned % 2 : 0;
            place(b);
        }
        check_frame();
        assert_true(sorted_lately() > 1 << 15);
    }
    tecs_jobs_set_threads(0);
}

static void step_right(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].x += 2;
}

static void many_movers_are_interpolated_in_slices(void **state)
{
    (void)state;
    tecs_jobs_set_threads(3);
    assert_true(tecs_spawn_batch(world, 40000, NULL, TECS(Transform2D, .x = 10.5F, .y = 5.5F),
                                 TECS(Sprite, .image = solid(RED, 1, 1))));
    frame_of(0);
    frame_of(0.5 / 60);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = step_right, .include = TECS_TYPES(Transform2D));
    for (int step = 0; step < 3; step++) {
        frame();
        assert_pixel(11 + 2 * step, 5, RED);
        assert_int_equal(count_of(RED), 1);
    }
    tecs_jobs_set_threads(0);
}

static void additive_sprites_share_a_draw_with_normal_ones(void **state)
{
    (void)state;
    populate(600, 6, 1);
    for (int i = 0; i < box_count; i += 3) {
        boxes[i].additive = true;
        tecs_set(world, boxes[i].entity, TECS(Blend, .mode = TECS_BLEND_ADD));
    }
    assert_int_equal(check_frame().draws, 1);

    // A tint above 1 gives all tinted sprites a longer shader.
    boxes[0].color = WHITE;
    tecs_set(world, boxes[0].entity, TECS(Sprite, .image = solid(WHITE, 1, 1)));
    tecs_set(world, boxes[0].entity, TECS(Tint, .r = 2));
    assert_int_equal(check_frame().draws, 1);
}

static void states_are_regrouped_where_quads_do_not_overlap(void **state)
{
    (void)state;
    tecs_material materials[] = {
        tecs_material_create(world, "one", "void material(inout Surface s) {}"),
        tecs_material_create(world, "two", "void material(inout Surface s) { s.lit = false; }")};
    populate(400, 3, 1);
    spawn(&boxes[box_count++], 500, 1);
    boxes[400].y = -450;
    place(&boxes[400]);
    for (int i = 0; i < box_count; i += 2)
        tecs_set(world, boxes[i].entity, TECS(Material, .id = materials[random_below(2)]));
    for (int round = 0; round < 10; round++) {
        tecs_render_stats stats = check_frame();
        assert_in_range(stats.draws, 3, 75);               // of about 170 without regrouping
        for (box *b = boxes; b < boxes + box_count; b++) { // sideways, which leaves the order as it is
            b->x += (int)random_below(9) - 4;
            place(b);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_few_changes_are_merged_into_the_order),         TEST(many_movers_are_followed_and_sorted_in_slices),
        TEST(many_movers_are_interpolated_in_slices),          TEST(additive_sprites_share_a_draw_with_normal_ones),
        TEST(states_are_regrouped_where_quads_do_not_overlap),
    };
    return RUN_TESTS(tests);
}
