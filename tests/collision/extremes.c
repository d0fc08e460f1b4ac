// Numbers that are huge, tiny or none, long outlines, and wide spaces.
#include "level.h"

#include <float.h>
#include <tecs/overlap.h>

static float any_number(void)
{
    static const float odd[] = {NAN, INFINITY, FLT_MAX, 1e30F, 1e13F, 1e7F, FLT_MIN, FLT_TRUE_MIN, 1e-9F, 0};
    size_t pick = (size_t)random_between(0, 30);
    float number = pick < sizeof odd / sizeof *odd ? odd[pick] : (float)random_between(0, 60);
    return random_between(0, 1) < 0.3 ? -number : number;
}

static void ask_anything(tecs_world *world)
{
    float n[8];
    for (int i = 0; i < 8; i++)
        n[i] = any_number();
    tecs_hit hit;
    if (tecs_raycast(world, n[0], n[1], n[2], n[3], &hit)) {
        assert_true(isfinite(hit.x) && isfinite(hit.y) && hit.fraction >= 0 && hit.fraction <= 1);
        assert_true(fabsf(hypotf(hit.normal_x, hit.normal_y) - 1) < 0.001F);
    }
    assert_true(!tecs_overlaps(world, n[0], n[1], n[4], n[5]) || (isfinite(n[0]) && isfinite(n[5])));

    Transform2D at = {.x = n[0], .y = n[1]};
    Body2D body = {.width = n[4], .height = n[5], .offset_x = n[6], .platformer = n[7] > 20};
    tecs_move_and_slide(world, &at, &body, n[2], n[3]);
    assert_true(isfinite(at.x) == isfinite(n[0]) && isfinite(at.y) == isfinite(n[1]));
    assert_true(isfinite(body.normal_x + body.normal_y));

    const tecs_outlines *outlines = tecs_collision_outlines(world, &(tecs_extent){n[0], n[1], n[2], n[3]});
    for (uint32_t i = 0; outlines && i < outlines->count; i++)
        assert_true(isfinite(outlines->chains[i].points[0].x + outlines->chains[i].points[0].y));
}

static void any_numbers_give_an_error_or_a_finite_answer(void **state)
{
    (void)state;
    seed_random(1);
    level *l = level_create("#/ =\n |_#\n,  ^\n");
    tecs_on_error(l->world, NULL, NULL);
    tecs_entity second = tecs_spawn(l->world, TECS(Boundaries2D, .boundaries = l->boundaries));
    for (int round = 0; round < 300; round++) {
        Transform2D at = {.layer = 1};
        float *fields[] = {&at.x, &at.y, &at.rotation, &at.scale_x, &at.scale_y};
        for (int i = 0; i < 5; i++)
            *fields[i] = round % 4 ? any_number() : 1;
        tecs_set(l->world, second, TECS_FROM(Transform2D, &at));
        double left = any_number(), right = any_number();
        tecs_boundaries_edit(l->boundaries, (tecs_extent){left, -1e30, right, any_number()});
        for (int i = 0; i < 20; i++)
            ask_anything(l->world);
    }
    level_destroy(l);
}

static void triggers_find_what_a_search_of_all_finds(void **state)
{
    (void)state;
    enum {
        COUNT = 200
    };
    seed_random(2);
    tecs_world *world = tecs_world_create();
    assert_true(tecs_overlap_install(world));
    tecs_entity all[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float n[5] = {0};
        for (int k = 0; k < 5; k++)
            n[k] = any_number();
        all[i] = tecs_spawn(world, TECS(Transform2D, .x = n[0], .y = n[1]),
                            TECS(Hitbox2D, .width = n[2], .height = n[3], .radius = i % 2 ? n[4] : 0, .senses = 1));
    }
    tecs_run_system(world, "overlap", 0);
    for (int i = 0; i < COUNT; i++) {
        size_t count = 0;
        for (int other = 0; other < COUNT; other++)
            count += other != i && tecs_hitboxes_overlap(world, all[i], all[other]);
        assert_int_equal(tecs_sensed(world, all[i], NULL, 0), count);
    }
    tecs_world_destroy(world);
}

static void a_ray_crosses_any_distance_between_two_levels(void **state)
{
    (void)state;
    level *l = level_create("\n#\n");
    tecs_entity far =
        tecs_spawn(l->world, TECS(Boundaries2D, .boundaries = l->boundaries), TECS(Transform2D, .x = 1e13F));
    tecs_hit hit;
    assert_true(tecs_raycast(l->world, 20, 24, 2e13F, 24, &hit));
    assert_true(hit.entity == far && hit.x == 1e13F);
    level_destroy(l);
}

enum {
    TEETH = 5000
};

// Region 0 is a comb whose teeth point up, and region 1 a bar across their tips.
static bool supply_comb(tecs_boundaries *boundaries, uint64_t region, void *user)
{
    static tecs_point points[2 * TEETH + 3];
    (void)user;
    if (region)
        return tecs_boundaries_add(boundaries, (tecs_point[]){{0, -1}, {4 * TEETH, -1}, {4 * TEETH, 4}, {0, 4}}, 4,
                                   true, false);
    for (int i = 0; i <= 2 * TEETH; i++)
        points[i] = (tecs_point){2 * i, i % 2 ? 0 : 8};
    points[2 * TEETH + 1] = (tecs_point){4 * TEETH, 20};
    points[2 * TEETH + 2] = (tecs_point){0, 20};
    return tecs_boundaries_add(boundaries, points, 2 * TEETH + 3, true, false);
}

static void a_long_outline_merges_with_what_it_meets(void **state)
{
    (void)state;
    tecs_world *world = tecs_world_create();
    tecs_boundaries *boundaries = tecs_boundaries_create(supply_comb, NULL);
    tecs_spawn(world, TECS(Boundaries2D, .boundaries = boundaries));
    assert_true(tecs_boundaries_declare(boundaries, 0, (tecs_extent){0, 0, 4 * TEETH, 20}));
    assert_int_equal(tecs_collision_outlines(world, NULL)->chains[0].count, 2 * TEETH + 3);
    assert_true(tecs_overlaps(world, 4002, 3, 0, 0) && !tecs_overlaps(world, 4000, 3, 0, 0));

    // The bar is declared in one place after another, and leaves a hole between each two teeth.
    assert_true(tecs_boundaries_declare(boundaries, 1, (tecs_extent){1, 1, 4 * TEETH, 2}));
    assert_true(tecs_boundaries_declare(boundaries, 2, (tecs_extent){0, 1, 4 * TEETH, 2}));
    assert_true(tecs_boundaries_declare(boundaries, 1, (tecs_extent){0, -1, 4 * TEETH, 4}));
    assert_true(tecs_boundaries_declare(boundaries, 2, (tecs_extent){-9, -9, 9 * TEETH, 9}));
    assert_int_equal(tecs_collision_outlines(world, NULL)->count, TEETH);
    assert_true(tecs_overlaps(world, 4000, 3, 0, 0) && !tecs_overlaps(world, 4000, 5, 0, 0));
    tecs_world_destroy(world);
    tecs_boundaries_destroy(boundaries);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_numbers_give_an_error_or_a_finite_answer),
        cmocka_unit_test(triggers_find_what_a_search_of_all_finds),
        cmocka_unit_test(a_ray_crosses_any_distance_between_two_levels),
        cmocka_unit_test(a_long_outline_merges_with_what_it_meets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
