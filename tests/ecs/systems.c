#include "support.h"

#define add(label, ...) \
    tecs_add_system(world, .name = label, .phase = TECS_UPDATE, .run = note_user, .user = label, __VA_ARGS__)

static void frames(int count, double dt)
{
    while (count--) {
        tecs_update(world, dt);
        note(".");
    }
}

TEST(before_and_after_adjust_the_order)
{
    add("a", .after = {"c", "unknown"});
    add("b", );
    add("c", );
    add("d", .before = {"b"});
    add("e", .order = -1);
    frames(1, 0);
    assert_trail("e c a d b .");
}

TEST(mistakes_are_named)
{
    add("a", .before = {"b"});
    add("b", .before = {"c"});
    assert_refused(add("c", .before = {"a"}), "c -> a -> b -> c");
    assert_refused(add("a", ), "a: there is a system of that name");
    assert_refused(tecs_add_system(world, .run = note_user), "`phase`");
    assert_refused(tecs_add_system(world, .phase = TECS_UPDATE), "`run` or `each`");
    assert_refused(add("d", .include = TECS_TYPES(Enemy)), "go with `each`");
    assert_refused(add("e", .run_if = tecs_every(-1, 0)), "not negative");
    assert_refused(tecs_remove_system(world, "c"), "no system called c");
    frames(1, 0);
    assert_trail("a b .");
}

static void rearrange(tecs_world *in, float dt)
{
    (void)dt;
    tecs_remove_system(in, "rearrange");
    tecs_remove_system(in, "later");
    add("added", );
    tecs_add_system(in, .phase = TECS_LAST, .run = note_user, .user = "last");
}

TEST(systems_come_and_go_while_running)
{
    tecs_add_system(world, .name = "rearrange", .phase = TECS_UPDATE, .run = rearrange);
    add("later", );
    frames(2, 0);
    assert_trail("last . added last .");
}

static void spawn_and_forget_to_commit(tecs_world *in, float dt)
{
    (void)dt;
    tecs_defer(in);
    tecs_spawn(in, TECS(Enemy));
}

static void count_and_quit(tecs_rows *rows)
{
    note("%d@%g", rows->count, rows->dt);
    tecs_remove_system(rows->world, rows->user);
}

TEST(the_end_of_a_system_is_a_barrier)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = spawn_and_forget_to_commit);
    tecs_add_system(world, .name = "count", .phase = TECS_UPDATE, .each = count_and_quit, .include = TECS_TYPES(Enemy),
                    .user = "count");
    frames(2, 0.5);
    assert_trail("1@0.5 . .");
}

TEST(timers_keep_time)
{
    add("after", .run_if = tecs_after(0.3));
    add("every", .run_if = tecs_every(0.25, 0));
    add("cool", .run_if = tecs_cooldown(0.4));
    frames(6, 0.1);
    assert_trail("cool . . after every . . every cool . .");
    assert_non_null(add("after", ));
}

static bool gate;

static bool gate_is_open(tecs_world *in, float dt)
{
    (void)in, (void)dt;
    return gate;
}

TEST(conditions_combine)
{
    add("both", .run_if = tecs_both(tecs_when(gate_is_open), tecs_every(0.2, 0)));
    add("either", .run_if = tecs_either(tecs_in_state("none"), tecs_negate(tecs_when(gate_is_open))));
    add("once", .run_if = tecs_both(tecs_after(0.1), tecs_when(gate_is_open)));
    gate = false;
    frames(3, 0.1);
    gate = true;
    frames(2, 0.1);
    assert_trail("either . either . either . both once . .");
}

static int passes, shortest = 1000, longest, since;

static void measure_wait(tecs_world *in, float dt)
{
    (void)in, (void)dt;
    shortest = since < shortest ? since : shortest;
    longest = since > longest ? since : longest;
    since = 0;
    passes++;
}

TEST(jitter_stays_within_its_bounds)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = measure_wait, .run_if = tecs_every(1, 0.5));
    for (int frame = 0; frame < 20000; frame++) {
        since++;
        tecs_update(world, 0.01);
    }
    assert_in_range(passes, 180, 220);
    assert_in_range(shortest, 49, 60);
    assert_in_range(longest, 140, 151);
}

TEST(profiling_counts_runs_on_request)
{
    add("timed", .run_if = tecs_every(0.2, 0));
    frames(2, 0.1);
    tecs_profile(world, true);
    frames(6, 0.1);
    tecs_system_info systems[3];
    assert_int_equal(tecs_list_systems(world, systems, 3), 3);
    assert_string_equal(systems[2].name, "timed");
    assert_int_equal(systems[2].runs, 3);
}

static void haunt(tecs_world *from, float dt)
{
    (void)from, (void)dt;
}

TEST(a_system_without_a_name_is_shown_by_its_function)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = haunt);
    tecs_add_system(world, .phase = TECS_UPDATE, .run = haunt, .name = "ghosts");
    tecs_system_info systems[4];
    assert_int_equal(tecs_list_systems(world, systems, 4), 4);
    assert_string_equal(systems[2].label, "haunt");
    assert_string_equal(systems[3].label, "ghosts");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(before_and_after_adjust_the_order),
        CASE(a_system_without_a_name_is_shown_by_its_function),
        CASE(mistakes_are_named),
        CASE(systems_come_and_go_while_running),
        CASE(the_end_of_a_system_is_a_barrier),
        CASE(timers_keep_time),
        CASE(conditions_combine),
        CASE(jitter_stays_within_its_bounds),
        CASE(profiling_counts_runs_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
