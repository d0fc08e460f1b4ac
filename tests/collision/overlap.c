#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/ecs/replug.h>
#include <tecs/overlap.h>

#include <cmocka.h>

enum {
    CROWD = 200
};

// What the events have said, by slot.
static bool inside[CROWD + 2][CROWD + 2];
static int enters, leaves;

static void on_enter(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)user;
    const OverlapEnter *e = event;
    bool *known = &inside[tecs_slot_of(e->trigger)][tecs_slot_of(e->other)];
    assert_false(*known);
    *known = true;
    enters++;
}

static void on_leave(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)user;
    const OverlapLeave *e = event;
    bool *known = &inside[tecs_slot_of(e->trigger)][tecs_slot_of(e->other)];
    assert_true(*known);
    *known = false;
    leaves++;
}

static void listen(tecs_world *world)
{
    tecs_observe(world, 0, OverlapEnter, .call = on_enter);
    tecs_observe(world, 0, OverlapLeave, .call = on_leave);
}

static tecs_world *create(tecs_plugin_fn *plugin)
{
    memset(inside, 0, sizeof inside);
    enters = leaves = 0;
    tecs_world *world = tecs_world_create(.timestep = 1);
    assert_true(tecs_overlap_install(world) && tecs_replug_begin(world));
    tecs_add_plugin(world, plugin);
    assert_true(tecs_replug_end(world, true));
    return world;
}

static void assert_step(tecs_world *world, int expected_enters, int expected_leaves)
{
    enters = leaves = 0;
    tecs_update(world, 1);
    assert_int_equal(enters, expected_enters);
    assert_int_equal(leaves, expected_leaves);
    assert_int_equal(tecs_stats(world).errors, 0);
}

static bool meets_square(tecs_world *world, float x, float y, Hitbox2D shape)
{
    tecs_entity square = tecs_spawn(world, TECS(Hitbox2D, .width = 20, .height = 20));
    return tecs_hitboxes_overlap(world, square,
                                 tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS_FROM(Hitbox2D, &shape)));
}

static void shapes_overlap_but_do_not_touch(void **state)
{
    (void)state;
    tecs_world *world = create(listen);
    assert_true(meets_square(world, 14.9F, 0, (Hitbox2D){.width = 10, .height = 2}));
    assert_false(meets_square(world, 15, 0, (Hitbox2D){.width = 10, .height = 2}));
    assert_true(meets_square(world, 15, 0, (Hitbox2D){.width = 10, .height = 2, .offset_x = -1}));
    assert_true(meets_square(world, 13, 13.9F, (Hitbox2D){.radius = 5}));
    assert_false(meets_square(world, 13, 14, (Hitbox2D){.radius = 5}));
    assert_true(meets_square(world, 9, -9, (Hitbox2D){0}));
    assert_false(meets_square(world, NAN, 0, (Hitbox2D){.radius = 5}));
    assert_false(meets_square(world, 0, 0, (Hitbox2D){.width = INFINITY}));
    assert_false(tecs_hitboxes_overlap(world, 0, tecs_spawn(world, TECS(Transform2D))));
    tecs_world_destroy(world);
}

static void a_pair(tecs_world *world)
{
    listen(world);
    tecs_spawn(world, TECS(Key, .value = "door"), TECS(Hitbox2D, .radius = 5, .senses = 2));
    tecs_spawn(world, TECS(Key, .value = "hero"), TECS(Hitbox2D, .radius = 5, .groups = 2));
}

static void every_enter_has_one_leave(void **state)
{
    (void)state;
    tecs_world *world = create(a_pair);
    tecs_entity hero = tecs_by_key(world, "hero"), door = tecs_by_key(world, "door");
    assert_step(world, 1, 0);
    assert_step(world, 0, 0);
    tecs_set(world, hero, TECS(Disabled));
    assert_step(world, 0, 1);
    tecs_remove(world, hero, Disabled);
    assert_step(world, 1, 0);
    assert_int_equal(tecs_sensed(world, door, NULL, 0), 1);
    tecs_despawn(world, hero);
    assert_int_equal(tecs_sensed(world, door, NULL, 0), 0);
    assert_step(world, 0, 1);
    tecs_world_destroy(world);
}

static void a_child_is_where_its_parent_is_in_that_step(void **state)
{
    (void)state;
    tecs_world *world = create(a_pair);
    tecs_entity parent = tecs_spawn(world, TECS(Transform2D, .x = 100));
    tecs_spawn(world, TECS(ChildOf, .target = parent), TECS(RelativeTransform), TECS(Hitbox2D, .groups = 2));
    assert_step(world, 1, 0);
    tecs_get_mut(world, parent, Transform2D)->x = 0;
    assert_step(world, 1, 0);
    tecs_world_destroy(world);
}

static void snapshots_and_replugs_repeat_no_event(void **state)
{
    (void)state;
    tecs_world *world = create(a_pair);
    tecs_buffer apart = {0}, together = {0};
    assert_true(tecs_save(world, &apart, NULL));
    assert_step(world, 1, 0);
    assert_true(tecs_save(world, &together, NULL) && tecs_replug_begin(world));
    tecs_add_plugin(world, a_pair);
    assert_true(tecs_replug_end(world, true));
    assert_step(world, 0, 0);

    memset(inside, 0, sizeof inside);
    assert_true(tecs_restore(world, apart.data, apart.size));
    assert_step(world, 1, 0);
    tecs_world_destroy(world);

    world = create(listen);
    assert_true(tecs_restore(world, together.data, together.size));
    assert_step(world, 0, 0);
    assert_int_equal(tecs_sensed(world, tecs_by_key(world, "door"), NULL, 0), 1);
    tecs_world_destroy(world);
    tecs_buffer_free(&apart);
    tecs_buffer_free(&together);
}

static float any(unsigned *seed, float most)
{
    return (float)(rand_r(seed) % 256) / 256 * most;
}

// Mostly small, with some points, some long beams and some that cover everything.
static tecs_entity spawn_any(tecs_world *world, unsigned *seed, float unit, float origin)
{
    static const float sizes[] = {0, 1, 8, 8, 8, 16, 16, 64, 1024};
    float width = sizes[rand_r(seed) % 9] * unit, height = sizes[rand_r(seed) % 9] * unit;
    Transform2D at = {.x = origin + any(seed, 256 * unit), .y = any(seed, 256 * unit) - 128 * unit};
    Hitbox2D shape = {.width = any(seed, width)};
    shape.height = any(seed, height);
    shape.radius = rand_r(seed) % 2 ? any(seed, 8 * unit) : 0;
    shape.groups = rand_r(seed) % 8;
    shape.senses = rand_r(seed) % 8;
    return tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS_FROM(Hitbox2D, &shape));
}

static int assert_as_brute_force(tecs_world *world, const tecs_entity *crowd, tecs_entity trigger)
{
    const Transform2D *at = tecs_get(world, trigger, Transform2D);
    const Hitbox2D *shape = tecs_get(world, trigger, Hitbox2D);
    tecs_entity sensed[CROWD], probed[CROWD];
    size_t expected = 0, count = tecs_sensed(world, trigger, sensed, CROWD);
    for (int i = 0; i < CROWD; i++) {
        bool senses = crowd[i] != trigger && (shape->senses & tecs_get(world, crowd[i], Hitbox2D)->groups) &&
                      tecs_hitboxes_overlap(world, trigger, crowd[i]);
        assert_int_equal(inside[tecs_slot_of(trigger)][tecs_slot_of(crowd[i])], senses);
        expected += senses;
    }
    assert_int_equal(count, expected);
    size_t probes = tecs_sense(world, at->x, at->y, shape, probed, CROWD), matched = 0;
    for (size_t i = 0; i < probes; i++)
        if (probed[i] != trigger)
            assert_true(matched < count && probed[i] == sensed[matched++]);
    assert_int_equal(matched, count);
    return (int)count;
}

static void a_crowd_agrees_with_brute_force(void **state)
{
    (void)state;
    static const float scales[][2] = {{1, -128}, {0x1p-24F, 0}, {0x1p20F, 0}, {1, 4e9F}, {0x1p60F, 0}};
    for (unsigned round = 0, seed = 1; round < 10; round++) {
        float unit = scales[round % 5][0], origin = scales[round % 5][1];
        tecs_world *world = create(listen);
        tecs_entity crowd[CROWD];
        for (int i = 0; i < CROWD; i++)
            crowd[i] = spawn_any(world, &seed, unit, origin);
        for (int step = 0; step < 6; step++) {
            for (int i = 0; i < CROWD; i++) {
                tecs_get_mut(world, crowd[i], Transform2D)->y += any(&seed, 8 * unit);
                if (rand_r(&seed) % 16 == 0) {
                    tecs_despawn(world, crowd[i]);
                    crowd[i] = spawn_any(world, &seed, unit, origin);
                }
            }
            tecs_update(world, 1);
            int contacts = 0;
            for (int i = 0; i < CROWD; i++)
                contacts += assert_as_brute_force(world, crowd, crowd[i]);
            assert_int_equal(enters - leaves, contacts);
        }
        assert_true(leaves > CROWD);
        tecs_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_overlap_but_do_not_touch),
        cmocka_unit_test(every_enter_has_one_leave),
        cmocka_unit_test(a_child_is_where_its_parent_is_in_that_step),
        cmocka_unit_test(snapshots_and_replugs_repeat_no_event),
        cmocka_unit_test(a_crowd_agrees_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
