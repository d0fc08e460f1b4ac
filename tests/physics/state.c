// Physics through snapshots, pauses, reloads and a lack of memory.
#include "support.h"

#include "support/allocations.h"

#include <string.h>
#include <tecs/ecs/replug.h>

enum {
    HEAP = 40
};

static tecs_entity heap[HEAP];

// Boxes, balls and a chain tumble into a pit with a lift in it.
static void fill_pit(void)
{
    lay_floor(12);
    for (int row = 0; row < 12; row++) {
        level_set(ground, 0, row, piece_for('#'));
        level_set(ground, 20, row, piece_for('#'));
    }
    level_set(ground, 1, 11, piece_for('\\'));
    for (int i = 0; i < HEAP; i++) {
        float x = (float)random_between(30, 300), y = 150 - 8.0F * (float)i;
        heap[i] = i % 4 ? box_at(x, y) : ball_at(x, y, 7);
        body(heap[i])->spin_damping = 3;
        if (i % 10 == 9)
            tecs_set(world, heap[i], TECS(Joint2D, .kind = TECS_JOINT_ROPE, .other = heap[i - 1]));
    }
}

// What a game does between steps, by the number of the step alone.
static void meddle(int step)
{
    tecs_entity one = heap[step * 7 % HEAP];
    if (step % 97 == 50 && tecs_alive(world, one))
        place(one)->y -= 60;
    if (step % 131 == 100)
        tecs_despawn(world, one);
}

static uint64_t play(int first, int end)
{
    uint64_t hash = 0;
    begins = ends = 0;
    for (int step = first; step < end; step++) {
        run_steps(1);
        meddle(step);
        for (int i = 0; i < HEAP; i++) {
            uint32_t bits[2] = {0};
            if (tecs_alive(world, heap[i]))
                memcpy(bits, tecs_get(world, heap[i], Transform2D), sizeof bits);
            hash = (hash * 31 + bits[0]) * 31 + bits[1] + (uint64_t)begins * 1000 + (uint64_t)ends;
        }
    }
    return hash;
}

static void restore(const tecs_buffer *saved)
{
    assert_true(tecs_restore(world, saved->data, saved->size));
    tecs_set(world, ground->root, TECS(Boundaries2D, .boundaries = ground->boundaries));
}

static void a_restored_world_goes_on_exactly_as_the_saved_one(void **state)
{
    (void)state;
    fill_pit();
    tecs_buffer saved = {0};
    for (int step = 0; step < 490; step += 49) { // so that one save comes right after each kind of meddling
        int end = step + 49, now = step + (step == 49 ? 2 : step == 98 ? 3 : 1);
        play(step, now);
        assert_true(tecs_save(world, &saved, NULL));
        uint64_t expected = play(now, end);
        restore(&saved);
        assert_int_equal(play(now, end), expected);

        tecs_world *original = world;
        world = tecs_world_create();
        assert_true(tecs_physics_install(world, .gravity_y = GRAVITY));
        listen_for_contacts();
        restore(&saved);
        assert_int_equal(play(now, end), expected);
        tecs_world_destroy(world);
        world = original;
    }
    tecs_buffer_free(&saved);
}

static void a_stack_at_rest_stays_at_rest_through_a_restore(void **state)
{
    (void)state;
    lay_floor(12);
    tecs_entity top = 0;
    for (int i = 0; i < 8; i++)
        top = box_at(40, 184 - 16.0F * (float)i);
    run_steps(200);
    Transform2D before = *place(top);
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    tecs_physics_set_gravity(world, 500, 0);
    run_steps(30);
    restore(&saved);
    begins = ends = 0;
    for (int step = 0; step < 60; step++) {
        run_steps(1);
        assert_true(body(top)->asleep);
    }
    assert_memory_equal(place(top), &before, sizeof before);
    assert_true(!begins && !ends);
    tecs_buffer_free(&saved);
}

static void a_pause_changes_nothing(void **state)
{
    (void)state;
    fill_pit();
    run_steps(60);
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    uint64_t expected = play(0, 40);
    restore(&saved);
    for (int i = 0; i < HEAP; i++)
        tecs_set(world, heap[i * 3 % HEAP], TECS(Paused));
    run_steps(20);
    for (int i = 0; i < HEAP; i++)
        tecs_remove(world, heap[i * 7 % HEAP], Paused);
    assert_int_equal(play(0, 40), expected);
    tecs_buffer_free(&saved);
}

// The hash holds on every platform. If it changes, so have the games in players' recordings.
static void the_result_is_known_to_the_bit(void **state)
{
    (void)state;
    fill_pit();
    assert_int_equal(play(0, 200), 0x3b0704a3a2a1edb4);
}

static void a_step_without_memory_is_reported_and_the_next_one_works(void **state)
{
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        lay_floor(12);
        tecs_entity below = box_at(40, 184), above = box_at(40, 168);
        tecs_set(world, above, TECS(Joint2D, .kind = TECS_JOINT_ROPE, .other = below, .collide = true));
        fail_allocation(n);
        run_steps(2);
        failed = stop_failing();
        assert_true(!complaint[0] || (failed && strstr(complaint, "memory")));
        complaint[0] = 0;
        run_steps(10);
        assert_float_equal(place(above)->y, 168, 0.5);
        assert_int_equal(close_world(state) + open_world(state), 0);
    }
}

static void despawn_the_culprit(tecs_world *from, const char *message, void *user)
{
    (void)message, (void)user;
    tecs_despawn(from, heap[(int)random_between(0, HEAP)]);
}

static float wild(void)
{
    const float values[] = {0, -1, 1e-30F, 1e30F, 3e38F, -3e38F, NAN, INFINITY, 0.5F, 7, 100};
    return values[(int)random_between(0, 11)];
}

// The bystander is on a layer of its own.
static void wild_values_harm_no_bystander(void **state)
{
    (void)state;
    fill_pit();
    tecs_on_error(world, despawn_the_culprit, NULL);
    tecs_entity bystander = box_at(350, 184);
    collider(bystander)->layers = 2;
    for (int step = 0; step < 600; step++) {
        tecs_entity *one = &heap[(int)random_between(0, HEAP)];
        if (!tecs_alive(world, *one))
            *one = box_at((float)random_between(30, 300), 100);
        for (int i = 0; i < HEAP; i++)
            if (tecs_alive(world, heap[i]))
                collider(heap[i])->mask = 1;
        float *fields[] = {&place(*one)->x,         &place(*one)->rotation,  &body(*one)->mass,
                           &body(*one)->velocity_y, &body(*one)->spin,       &body(*one)->torque,
                           &collider(*one)->width,  &collider(*one)->radius, &collider(*one)->bounce};
        *fields[(int)random_between(0, 9)] = wild();
        if (step % 7 == 0)
            tecs_set(world, *one,
                     TECS(Joint2D, .kind = step / 7 % 7, .other = heap[step % HEAP], .anchor_x = wild(), .axis_x = 1));
        run_steps(1);
    }
    assert_float_equal(place(bystander)->y, 184, 0.2);
}

static float plugin_gravity;

static void plugin(tecs_world *into)
{
    tecs_physics_install(into, .gravity_y = plugin_gravity);
    heap[0] = box_at(0, 0);
}

static void a_reload_takes_new_gravity_and_keeps_the_bodies(void **state)
{
    (void)state;
    world = tecs_world_create();
    for (int run = 1; run <= 3; run++) {
        plugin_gravity = 60.0F * (float)run;
        assert_true(tecs_replug_begin(world));
        tecs_add_plugin(world, plugin);
        assert_true(tecs_replug_end(world, true));
        run_steps(1);
    }
    assert_float_equal(body(heap[0])->velocity_y, 1 + 2 + 3, 1e-4);
    assert_int_equal(tecs_stats(world).errors, 0);
    tecs_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_restored_world_goes_on_exactly_as_the_saved_one),
        TEST(a_stack_at_rest_stays_at_rest_through_a_restore),
        TEST(a_pause_changes_nothing),
        TEST(the_result_is_known_to_the_bit),
        TEST(a_step_without_memory_is_reported_and_the_next_one_works),
        TEST(wild_values_harm_no_bystander),
        TEST(a_reload_takes_new_gravity_and_keeps_the_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
