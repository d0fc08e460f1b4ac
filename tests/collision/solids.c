// Solids that move: they carry, push and crush bodies. And layers, solid bodies and the broad phase.
#include "level.h"

#include <string.h>
#include <tecs/overlap.h>

static tecs_world *world;
static int crushes;
static BodyCrushed last_crush;
static char complaint[256];

static void on_crush(tecs_world *from, const void *event, void *user)
{
    (void)from, (void)user;
    last_crush = *(const BodyCrushed *)event;
    crushes++;
}

static void on_error(tecs_world *from, const char *message, void *user)
{
    (void)from, (void)user;
    strncpy(complaint, message, sizeof complaint - 1);
}

static int open_world(void **state)
{
    (void)state;
    crushes = 0;
    complaint[0] = 0;
    world = tecs_world_create(.timestep = 1);
    tecs_on_error(world, on_error, NULL);
    return !tecs_overlap_install(world) || !tecs_observe(world, 0, BodyCrushed, .call = on_crush);
}

static int close_world(void **state)
{
    (void)state;
    tecs_world_destroy(world);
    return complaint[0];
}

static tecs_entity solid(float x, float y, float width, float height, bool one_way)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y),
                      TECS(Solid2D, .width = width, .height = height, .one_way = one_way));
}

// Ten units square.
static tecs_entity walker(float x, float y)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y),
                      TECS(Body2D, .width = 10, .height = 10, .platformer = true));
}

static Transform2D *place(tecs_entity entity)
{
    return tecs_get_mut(world, entity, Transform2D);
}

static const Body2D *body(tecs_entity entity)
{
    return tecs_get(world, entity, Body2D);
}

static bool walk(tecs_entity entity, float dx, float dy)
{
    return tecs_move_and_slide(world, place(entity), tecs_get_mut(world, entity, Body2D), dx, dy);
}

static void shift(tecs_entity entity, float dx, float dy)
{
    place(entity)->x += dx;
    place(entity)->y += dy;
}

#define assert_at(entity, expected_x, expected_y)               \
    do {                                                        \
        assert_float_equal(place(entity)->x, expected_x, 0.02); \
        assert_float_equal(place(entity)->y, expected_y, 0.02); \
    } while (0)

static void a_rider_keeps_its_place_whichever_moves_first(void **state)
{
    (void)state;
    seed_random(1);
    for (int kind = 0; kind < 4; kind++) {
        tecs_despawn_all(world);
        tecs_entity lift = solid(0, 0, 40, 4, kind & 1), rider = walker(8, -7);
        walk(rider, 0, 1);
        for (int step = 0; step < 300; step++) {
            if (kind & 2)
                walk(rider, 0, 0.2F);
            shift(lift, (float)random_between(-30, 30), (float)random_between(-30, 30));
            if (!(kind & 2))
                walk(rider, 0, 0.2F);
            tecs_update(world, 1);
            assert_at(rider, place(lift)->x + 8, place(lift)->y - 7);
            assert_true(body(rider)->on_floor);
            assert_int_equal(body(rider)->floor, lift);
        }
    }
    assert_int_equal(crushes, 0);
}

static void a_map_carries_a_body_that_is_no_entity(void **state)
{
    (void)state;
    level *l = level_create("\n===\n");
    Transform2D at = {.x = 24, .y = 10};
    Body2D rider = {.width = 10, .height = 10, .platformer = true};
    for (int step = 0; step <= 50; step++) {
        *tecs_get_mut(l->world, l->root, Transform2D) =
            (Transform2D){.x = 2.0F * step, .y = -3.0F * step, .scale_x = 1, .scale_y = 1};
        tecs_move_and_slide(l->world, &at, &rider, 0, 2);
        assert_int_equal(rider.floor, l->root);
    }
    assert_float_equal(at.x, 124, 0.01);
    assert_float_equal(at.y, 11 - 150, 0.01);
    level_destroy(l);
}

static void a_tilting_platform_keeps_its_rider(void **state)
{
    (void)state;
    tecs_entity plank = solid(0, 0, 200, 4, true), rider = walker(50, -7);
    for (int step = 0; step < 200; step++) {
        walk(rider, 0, 0.2F);
        assert_int_equal(body(rider)->floor, plank);
        place(plank)->rotation = 0.4F * sinf((float)step / 10);
    }
}

static void a_rising_platform_catches_a_falling_body(void **state)
{
    (void)state;
    tecs_entity lift = solid(0, 30, 40, 4, true), faller = walker(0, 0);
    walk(faller, 0, 1);
    shift(lift, 0, -60);
    walk(faller, 0, 1);
    assert_at(faller, 0, -37);
    assert_int_equal(body(faller)->floor, lift);

    shift(lift, 0, -500); // a jump, which takes nothing along
    walk(faller, 0, 1);
    assert_at(faller, 0, -36);
}

static void rise(tecs_rows *rows)
{
    tecs_column_mut(rows, Transform2D)->y -= 2;
}

static void the_very_first_move_of_a_solid_counts(void **state)
{
    (void)state;
    solid(0, 0, 40, 4, true);
    tecs_entity rider = walker(0, -7);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = rise, .include = TECS_TYPES(Solid2D));
    tecs_update(world, 3);
    assert_at(rider, 0, -13);
}

static void a_wall_scrapes_a_rider_off(void **state)
{
    (void)state;
    tecs_entity cart = solid(0, 0, 40, 4, false), rider = walker(0, -7);
    solid(30, -20, 10, 30, false);
    for (int step = 0; step < 8; step++) {
        walk(rider, 0, 1);
        shift(cart, 4, 0);
    }
    tecs_update(world, 1);
    assert_at(rider, 20, -7);
    assert_int_equal(crushes, 0);
}

static void a_solid_pushes_at_any_speed_and_crushes_once(void **state)
{
    (void)state;
    const float speeds[] = {0.004F, 0.7F, 9, 70};
    for (int i = 0; i < 4; i++) {
        tecs_despawn_all(world);
        crushes = 0;
        float speed = speeds[i];
        tecs_entity ram = solid(-6, 0, 2, 40, false), victim = walker(0, 0);
        solid(10 + 2.5F * speed, 0, 10, 40, false);
        tecs_update(world, 1);
        for (int step = 1; step <= 2; step++) {
            shift(ram, speed, 0);
            tecs_update(world, 1);
            assert_float_equal(place(victim)->x, (float)step * speed, 0.001);
        }
        assert_int_equal(crushes, 0);
        for (int step = 0; step < 10; step++) {
            shift(ram, speed, 0);
            tecs_update(world, 1);
        }
        assert_at(victim, 2.5F * speed, 0);
        assert_int_equal(crushes, 1);
        assert_true(last_crush.body == victim && last_crush.solid == ram && body(victim)->crushed);
        tecs_despawn(world, ram);
        walk(victim, 0, 0);
        assert_false(body(victim)->crushed);
    }
}

static void a_lift_crushes_against_a_ceiling_unless_it_is_one_way(void **state)
{
    (void)state;
    for (int one_way = 0; one_way < 2; one_way++) {
        tecs_despawn_all(world);
        crushes = 0;
        tecs_entity lift = solid(0, 0, 40, 4, one_way), rider = walker(0, -7);
        solid(0, -25, 40, 10, false);
        for (int step = 0; step < 12; step++) {
            walk(rider, 0, 0.1F);
            shift(lift, 0, -1);
        }
        assert_int_equal(crushes, !one_way);
    }
}

static void solid_bodies_block_carry_and_push_each_other(void **state)
{
    (void)state;
    tecs_entity lift = solid(0, 0, 100, 4, false), top = walker(2, -30), crate = walker(0, -7), next = walker(11, -7);
    tecs_set(world, crate, TECS(Solid2D));
    tecs_set(world, next, TECS(Solid2D));
    walk(crate, 0, 1);
    walk(top, 0, 50);
    assert_at(top, 2, -17);
    assert_int_equal(body(top)->floor, crate);

    assert_true(walk(next, -20, 0) && body(next)->on_wall);
    assert_int_equal(body(next)->hit, crate);
    assert_at(next, 10, -7);

    shift(lift, 5, -8);
    tecs_update(world, 1);
    assert_at(top, 7, -25);

    tecs_entity ram = solid(-10, -15, 4, 4, false);
    tecs_update(world, 1);
    shift(ram, 18, 0);
    tecs_update(world, 1);
    assert_at(crate, 15, -15);
    assert_at(next, 25, -15);
    assert_at(top, 17, -25);
    assert_int_equal(crushes, 0);
}

static void layers_and_masks_choose_what_blocks(void **state)
{
    (void)state;
    tecs_entity gate =
        tecs_spawn(world, TECS(Transform2D, .x = 20), TECS(Solid2D, .width = 10, .height = 40, .layers = 2, .mask = 4));
    const struct {
        uint32_t layers, mask;
        bool blocked;
    } bodies[] = {{4, 0, true}, {4, 2, true}, {4, 1, false}, {0, 0, false}, {6, 3, true}};
    for (int i = 0; i < 5; i++) {
        Body2D box = {.width = 4, .height = 4, .layers = bodies[i].layers, .mask = bodies[i].mask};
        assert_int_equal(tecs_move_and_slide(world, &(Transform2D){0}, &box, 50, 0), bodies[i].blocked);
    }
    tecs_hit hit;
    assert_false(tecs_raycast_layers(world, 0, 0, 50, 0, 1, NULL));
    assert_true(tecs_raycast(world, 0, 0, 50, 0, &hit) && hit.entity == gate && hit.x == 15);
    assert_true(tecs_overlaps(world, 20, 0, 0, 0));
    assert_int_equal(tecs_collision_outlines(world, NULL)->chains[0].count, 4);
}

static void a_paused_body_stays_and_a_disabled_solid_is_gone(void **state)
{
    (void)state;
    tecs_entity lift = solid(0, 0, 40, 4, false), rider = walker(0, -7);
    walk(rider, 0, 1);
    tecs_set(world, rider, TECS(Paused));
    shift(lift, 5, 0);
    tecs_update(world, 1);
    assert_at(rider, 0, -7);
    tecs_set(world, lift, TECS(Disabled));
    assert_false(walk(rider, 0, 1));
}

static void a_snapshot_holds_a_move_that_has_had_no_effect_yet(void **state)
{
    (void)state;
    tecs_entity lift = solid(0, 0, 40, 4, true), rider = walker(0, -7);
    walk(rider, 0, 1);
    shift(lift, 7, -9);
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    for (int round = 0; round < 3; round++) {
        tecs_update(world, 1);
        assert_at(rider, 7, -16);
        shift(lift, 3, 3);
        tecs_update(world, 1);
        if (round)
            assert_int_equal(close_world(NULL) + open_world(NULL), 0);
        assert_true(tecs_restore(world, saved.data, saved.size));
    }
    tecs_buffer_free(&saved);
}

static void the_broad_phase_follows_solids_that_come_move_and_go(void **state)
{
    (void)state;
    tecs_entity solids[300] = {0};
    seed_random(2);
    for (int round = 0; round < 4000; round++) {
        tecs_entity *one = &solids[(int)random_between(0, 300)];
        float x = (float)random_between(0, 900), y = (float)random_between(0, 900);
        if (!tecs_alive(world, *one))
            *one = solid(x, y, 20, 20, false);
        else if (round % 5)
            shift(*one, x - place(*one)->x, y - place(*one)->y);
        else
            tecs_despawn(world, *one);
        x = (float)random_between(0, 900);
        bool inside = false;
        for (int i = 0; i < 300; i++) {
            const Transform2D *at = tecs_get(world, solids[i], Transform2D);
            inside |= at && fabsf(at->x - x) < 10 && fabsf(at->y - y) < 10;
        }
        assert_int_equal(tecs_overlaps(world, x, y, 0, 0), inside);
    }
}

static void a_faulty_solid_is_named_once_and_harms_no_other(void **state)
{
    (void)state;
    solid(0, 20, 40, 4, false);
    tecs_entity rider = walker(0, 0);
    const Solid2D faulty[] = {{0}, {.width = NAN, .height = 4}, {.width = 4, .height = -4}};
    for (size_t i = 0; i < 3; i++) {
        tecs_spawn(world, TECS_FROM(Solid2D, &faulty[i]), TECS(Name, .value = "door"));
        assert_true(walk(rider, 0, 30) && walk(rider, 0, 1));
        assert_at(rider, 0, 13);
        assert_true(strstr(complaint, "Solid2D") && strstr(complaint, "(door)"));
        assert_int_equal(tecs_stats(world).errors, i + 1);
    }
    complaint[0] = 0;
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)
    const struct CMUnitTest tests[] = {
        TEST(a_rider_keeps_its_place_whichever_moves_first),
        TEST(a_map_carries_a_body_that_is_no_entity),
        TEST(a_tilting_platform_keeps_its_rider),
        TEST(a_rising_platform_catches_a_falling_body),
        TEST(the_very_first_move_of_a_solid_counts),
        TEST(a_wall_scrapes_a_rider_off),
        TEST(a_solid_pushes_at_any_speed_and_crushes_once),
        TEST(a_lift_crushes_against_a_ceiling_unless_it_is_one_way),
        TEST(solid_bodies_block_carry_and_push_each_other),
        TEST(layers_and_masks_choose_what_blocks),
        TEST(a_paused_body_stays_and_a_disabled_solid_is_gone),
        TEST(a_snapshot_holds_a_move_that_has_had_no_effect_yet),
        TEST(the_broad_phase_follows_solids_that_come_move_and_go),
        TEST(a_faulty_solid_is_named_once_and_harms_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
