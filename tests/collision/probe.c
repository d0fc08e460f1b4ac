#include "level.h"

#include <string.h>

static void assert_ray(level *l, float x, float y, float to_x, float to_y, tecs_hit expected)
{
    tecs_hit hit;
    assert_true(tecs_raycast(l->world, x, y, to_x, to_y, &hit));
    assert_float_equal(hit.x, expected.x, 1e-3);
    assert_float_equal(hit.y, expected.y, 1e-3);
    assert_float_equal(hit.normal_x, expected.normal_x, 1e-3);
    assert_float_equal(hit.normal_y, expected.normal_y, 1e-3);
    assert_float_equal(hit.fraction, hypotf(hit.x - x, hit.y - y) / hypotf(to_x - x, to_y - y), 1e-5);
    assert_int_equal(hit.one_way, expected.one_way);
    assert_int_equal(hit.entity, l->root);
}

static void rays_meet_the_first_face_turned_to_them(void **state)
{
    (void)state;
    level *l = level_create("\n####/ = |\n");
    assert_ray(l, 32, 0, 32, 100, (tecs_hit){.x = 32, .y = 16, .normal_y = -1});
    assert_ray(l, 64, -1e6F, 64, 1e6F, (tecs_hit){.x = 64, .y = 16, .normal_y = -1});
    assert_ray(l, 8, 16, 8, 17, (tecs_hit){.x = 8, .y = 16, .normal_y = -1});
    assert_ray(l, 8, 24, 200, 24, (tecs_hit){.x = 72, .y = 24, .normal_x = -M_SQRT1_2, .normal_y = -M_SQRT1_2});
    assert_ray(l, 100, 0, 100, 16, (tecs_hit){.x = 100, .y = 16, .normal_y = -1, .one_way = true});
    assert_ray(l, 90, 24, 200, 24, (tecs_hit){.x = 136, .y = 24, .normal_x = -1});
    assert_ray(l, 200, 24, 90, 24, (tecs_hit){.x = 136, .y = 24, .normal_x = 1});
    assert_false(tecs_raycast(l->world, 100, 100, 100, 0, NULL));
    assert_false(tecs_raycast(l->world, 32, 0, 32, 15.9F, NULL));
    assert_false(tecs_raycast(l->world, 8, 16, 8, 0, NULL));
    assert_false(tecs_raycast(l->world, 8, 8, 8, 8, NULL));
    level_destroy(l);
}

static void a_ray_is_free_up_to_its_hit(void **state)
{
    (void)state;
    seed_random(3);
    level *l = level_create("");
    level_fill(l, "                    #/\\_ab");
    int hits = 0;
    for (int i = 0; i < 400; i++) {
        float x = random_between(-50, 450), y = random_between(-50, 450);
        float dx = random_between(-400, 400), dy = random_between(-400, 400);
        if (level_holds(l, x, y))
            continue;
        tecs_hit hit = {.fraction = 1};
        if (tecs_raycast(l->world, x, y, x + dx, y + dy, &hit)) {
            assert_true(level_holds(l, hit.x - hit.normal_x * 0.001, hit.y - hit.normal_y * 0.001));
            hits++;
        }
        for (int k = 0; k < 100; k++)
            assert_false(level_holds(l, x + dx * hit.fraction * k / 100, y + dy * hit.fraction * k / 100));
    }
    assert_in_range(hits, 100, 350);
    level_destroy(l);
}

static void touching_is_not_overlapping(void **state)
{
    (void)state;
    level *l = level_create("\n#### = | /\n####\n");
    assert_false(tecs_overlaps(l->world, 32, 12, 8, 8));
    assert_true(tecs_overlaps(l->world, 32, 12.1F, 8, 8));
    assert_true(tecs_overlaps(l->world, 32, 32, 4, 4));
    assert_true(tecs_overlaps(l->world, 32, 32, 0, 0));
    assert_true(tecs_overlaps(l->world, 0, 0, 1e6F, 1e6F));
    assert_false(tecs_overlaps(l->world, 88, 16, 8, 8));
    assert_true(tecs_overlaps(l->world, 122, 24, 8, 8));
    assert_false(tecs_overlaps(l->world, 148, 20, 8, 8));
    assert_true(tecs_overlaps(l->world, 149, 20, 8, 8));
    level_destroy(l);
}

static void questions_are_in_world_coordinates(void **state)
{
    (void)state;
    level *l = level_create("##\n");
    tecs_set(l->world, l->root, TECS(Transform2D, .x = -1000, .y = 500, .rotation = M_PI / 2, .scale_x = 2));
    assert_false(tecs_overlaps(l->world, 8, 8, 2, 2));
    assert_true(tecs_overlaps(l->world, -1008, 560, 2, 2));
    assert_ray(l, -1008, 900, -1008, 0, (tecs_hit){.x = -1008, .y = 564, .normal_y = 1});

    tecs_entity twin = tecs_spawn(l->world, TECS(Boundaries2D, .boundaries = l->boundaries));
    tecs_hit hit;
    assert_true(tecs_raycast(l->world, 8, -9, 8, 9, &hit));
    assert_int_equal(hit.entity, twin);
    tecs_set(l->world, twin, TECS(Disabled));
    assert_false(tecs_raycast(l->world, 8, -9, 8, 9, &hit));
    level_destroy(l);
}

static void misuse_is_reported_by_name(void **state)
{
    (void)state;
    level *l = level_create("#\n");
    tecs_on_error(l->world, NULL, NULL);
    assert_false(tecs_raycast(l->world, NAN, 0, 8, 8, NULL));
    assert_non_null(strstr(tecs_error(), "tecs_raycast"));
    assert_false(tecs_overlaps(l->world, 8, 8, -1, 1));
    assert_non_null(strstr(tecs_error(), "tecs_overlaps"));
    Transform2D at = {.x = 5};
    assert_false(tecs_move_and_slide(l->world, &at, &(Body2D){.width = 1, .height = 1}, INFINITY, 0));
    assert_non_null(strstr(tecs_error(), "tecs_move_and_slide"));
    assert_true(at.x == 5);
    assert_int_equal(tecs_stats(l->world).errors, 3);
    level_destroy(l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_the_first_face_turned_to_them),
        cmocka_unit_test(a_ray_is_free_up_to_its_hit),
        cmocka_unit_test(touching_is_not_overlapping),
        cmocka_unit_test(questions_are_in_world_coordinates),
        cmocka_unit_test(misuse_is_reported_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
