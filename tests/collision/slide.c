#include "level.h"

typedef struct actor {
    level *level;
    Transform2D at;
    Body2D body;
} actor;

// A box of 10 by 12, placed by its feet.
static actor actor_in(const char *rows, float x, float y, bool platformer)
{
    return (actor){
        level_create(rows), {.x = x, .y = y}, {.width = 10, .height = 12, .offset_y = -6, .platformer = platformer}};
}

static bool move(actor *a, float dx, float dy)
{
    return tecs_move_and_slide(a->level->world, &a->at, &a->body, dx, dy);
}

#define assert_at(a, expected_x, expected_y)             \
    do {                                                 \
        assert_float_equal((a).at.x, expected_x, 0.001); \
        assert_float_equal((a).at.y, expected_y, 0.001); \
    } while (0)

// Every step must go its full length, on the floor.
static void walk(actor *a, int steps, float dx, float dy)
{
    for (int i = 0; i < steps; i++) {
        float expected = a->at.x + dx;
        move(a, dx, dy);
        assert_float_equal(a->at.x, expected, 0.01);
        assert_true(a->body.on_floor);
        assert_false(a->body.on_wall);
    }
}

static void a_floor_has_no_seams(void **state)
{
    (void)state;
    for (int platformer = 0; platformer < 2; platformer++) {
        actor a = actor_in("\n########################\n", 11, 16, platformer);
        tecs_spawn(a.level->world, TECS(Boundaries2D, .boundaries = a.level->boundaries),
                   TECS(Transform2D, .x = SIDE * CELL));
        const float falls[] = {0.001F, 1, 50};
        for (int i = 0; i < 3; i++) {
            walk(&a, 700, 1, falls[i]);
            assert_at(a, 711, 16);
            walk(&a, 100, -7, falls[i]);
        }
        level_destroy(a.level);
    }
}

static void a_box_stops_exactly_and_slides_on(void **state)
{
    (void)state;
    actor a = actor_in("#####\n#   #\n#   #\n#####\n", 40, 40, false);
    assert_false(move(&a, 1, 1));
    assert_true(move(&a, 100, -5));
    assert_at(a, 59, 36);
    assert_true(a.body.on_wall && !a.body.on_floor && a.body.normal_x == -1);
    assert_true(move(&a, -1e9F, -1e9F));
    assert_at(a, 21, 28);
    assert_true(a.body.on_wall && a.body.on_ceiling);
    level_destroy(a.level);
}

static void a_box_fits_a_gap_of_its_own_size(void **state)
{
    (void)state;
    actor a = actor_in("\n# #\n# #\n# #\n# #\n# #\n", 24, 0, false);
    a.body.width = 16;
    assert_false(move(&a, 0, 200));
    assert_at(a, 24, 200);
    level_destroy(a.level);
}

static void a_thin_wall_stops_anything_from_both_sides(void **state)
{
    (void)state;
    actor a = actor_in("|\n", -5000, 12, false);
    move(&a, 1e7F, 0);
    assert_at(a, 3, 12);
    a.at.x = 900;
    a.body.width = a.body.height = 0;
    move(&a, -1e7F, 0);
    assert_float_equal(a.at.x, 8, 0.02);
    move(&a, -1, 0);
    assert_true(a.at.x > 8);
    level_destroy(a.level);
}

static void a_platformer_walks_over_hills(void **state)
{
    (void)state;
    const char *hills = "\n"
                        "       /#\\\n"
                        "      /###\\   /\\\n"
                        "  ab######## /##\\\n";
    const float origins[] = {0, 60000};
    for (int i = 0; i < 2; i++) {
        actor a = actor_in(hills, origins[i] + 8, origins[i] + 64, true);
        tecs_set(a.level->world, a.level->root, TECS(Transform2D, .x = origins[i], .y = origins[i]));
        for (int column = 0; column < SIDE; column++)
            level_set(a.level, column, 4, piece_for('#'));
        level_set(a.level, 11, 3, piece_for('\\'));
        for (int lap = 0; lap < 4; lap++) {
            float pace = 0.37F + 1.3F * lap;
            walk(&a, (int)(320 / pace), pace, 0.2F * lap);
            walk(&a, (int)(320 / pace), -pace, 0.2F * lap);
        }
        assert_float_equal(a.at.y, origins[i] + 64, 0.02);
        level_destroy(a.level);
    }
}

static void only_a_platformer_stands_on_a_slope(void **state)
{
    (void)state;
    actor a = actor_in("  /\n /#\n/##\n", 19, 0, true);
    for (int i = 0; i < 100; i++)
        move(&a, 0, 3);
    assert_at(a, 19, 24);
    a.body.platformer = false;
    move(&a, 0, 4);
    assert_at(a, 17, 26);
    level_destroy(a.level);
}

static void a_steep_slope_is_a_wall(void **state)
{
    (void)state;
    actor a = actor_in("\n ^#\n###\n", 8, 32, true);
    for (int i = 0; i < 20; i++)
        move(&a, 3, 0.5F);
    assert_at(a, 19, 32);
    assert_true(a.body.on_wall && a.body.on_floor);
    a.body.max_slope = 1.2F;
    move(&a, 3, 0.5F);
    assert_at(a, 22, 26);
    level_destroy(a.level);
}

static void a_box_rests_in_a_hollow_and_falls_off_a_ledge(void **state)
{
    (void)state;
    actor a = actor_in("\n\\/ #\n####\n", 12, 0, false);
    for (int i = 0; i < 20; i++)
        move(&a, 0, 5);
    assert_at(a, 16, 27);
    a.body.platformer = true;
    a.at = (Transform2D){.x = 67, .y = 16};
    move(&a, 3, 0.25F);
    assert_at(a, 70, 16);
    assert_false(a.body.on_floor);
    level_destroy(a.level);
}

static void one_way_platforms_hold_only_from_above(void **state)
{
    (void)state;
    actor a = actor_in("\n========\n", 40, 60, true);
    assert_false(move(&a, 0, -40));
    assert_false(move(&a, 0, 1)); // its feet are still below the platform
    assert_false(move(&a, 0, -30));
    assert_true(move(&a, 0, 1000));
    assert_at(a, 40, 16);
    walk(&a, 70, 1, 1);
    a.body.drop = true;
    assert_false(move(&a, 0, 1));
    a.body.drop = false;
    assert_false(move(&a, 100, 1));
    assert_false(move(&a, -300, 0));
    level_destroy(a.level);
}

static void a_one_way_slope_is_walked_up_and_fallen_through(void **state)
{
    (void)state;
    actor a = actor_in("\n     ,==\n    ,\n   ,\n  ,\n########\n", 8, 80, true);
    walk(&a, 330, 0.33F, 0.3F);
    assert_float_equal(a.at.y, 16, 0.01);
    a.at = (Transform2D){.x = 64, .y = 46};
    for (int i = 0; i < 50; i++)
        move(&a, 0, 1);
    assert_at(a, 64, 80);
    level_destroy(a.level);
}

static void a_box_is_pushed_out_of_a_solid(void **state)
{
    (void)state;
    actor a = actor_in("\n####\n", 62, 16, true);
    tecs_get_mut(a.level->world, a.level->root, Transform2D)->y = -3;
    move(&a, 0, 0);
    assert_at(a, 62, 13);
    assert_true(a.body.on_floor);
    level_destroy(a.level);
}

// The level is turned and moved, so the check goes back into its own space.
static void assert_outside(const actor *a, const Transform2D *root)
{
    for (int i = 0; i < 9; i++) {
        int across = i % 3 - 1, down = i / 3 - 1;
        double x = (double)a->at.x - root->x + across * 4.9, y = (double)a->at.y - root->y - 6 + down * 5.9;
        double c = cos((double)root->rotation), s = sin((double)root->rotation);
        double local_x = x * c + y * s, local_y = y * c - x * s;
        assert_false(level_holds(a->level, local_x, local_y));
        assert_true(local_x > 0 && local_y > 0 && local_x < SIDE * CELL && local_y < SIDE * CELL);
    }
}

static void a_box_never_enters_a_solid_or_leaves_a_room(void **state)
{
    (void)state;
    for (int seed = 0; seed < 16; seed++) {
        seed_random(seed);
        actor a = actor_in("", 0, 0, seed & 1);
        level_fill(a.level, "                              ##/\\_ab^=,|");
        for (int i = 0; i < 20; i++)
            level_set(a.level, (int)random_between(0, SIDE), (int)random_between(0, SIDE), random_polygon());
        for (int i = 0; i < SIDE * SIDE; i++) {
            int column = i % SIDE, row = i / SIDE;
            bool rim = !column || !row || column == SIDE - 1 || row == SIDE - 1;
            if (rim || (column < 5 && row < 5))
                level_set(a.level, column, row, piece_for(rim ? '#' : ' '));
        }
        Transform2D root = {.x = seed & 2 ? -30000.3F : 0, .rotation = seed & 4 ? 0.4F : 0, .scale_x = 1, .scale_y = 1};
        tecs_set(a.level->world, a.level->root, TECS_FROM(Transform2D, &root));
        a.at = (Transform2D){.x = root.x + 32, .y = 52};

        double travelled = 0;
        for (int turn = 0; turn < 150; turn++) {
            double speed = pow(10, random_between(-2, 3.5));
            float dx = random_between(-speed, speed), dy = random_between(-speed, speed);
            for (int i = 0; i < 8; i++) {
                Transform2D before = a.at;
                move(&a, seed & 8 ? roundf(dx) : dx, seed & 8 ? roundf(dy) : dy);
                travelled += hypotf(a.at.x - before.x, a.at.y - before.y);
                assert_false(tecs_overlaps(a.level->world, a.at.x, a.at.y - 6, 9.9F, 11.9F));
            }
            assert_outside(&a, &root);
        }
        assert_true(travelled > 1000);
        level_destroy(a.level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_has_no_seams),
        cmocka_unit_test(a_box_stops_exactly_and_slides_on),
        cmocka_unit_test(a_box_fits_a_gap_of_its_own_size),
        cmocka_unit_test(a_thin_wall_stops_anything_from_both_sides),
        cmocka_unit_test(a_platformer_walks_over_hills),
        cmocka_unit_test(only_a_platformer_stands_on_a_slope),
        cmocka_unit_test(a_steep_slope_is_a_wall),
        cmocka_unit_test(a_box_rests_in_a_hollow_and_falls_off_a_ledge),
        cmocka_unit_test(one_way_platforms_hold_only_from_above),
        cmocka_unit_test(a_one_way_slope_is_walked_up_and_fallen_through),
        cmocka_unit_test(a_box_is_pushed_out_of_a_solid),
        cmocka_unit_test(a_box_never_enters_a_solid_or_leaves_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
