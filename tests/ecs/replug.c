#include "support.h"

#include <tecs/ecs/replug.h>

TECS_RESOURCE(Tuning, (int, speed), (int, score));
TECS_TAG(Ping);

static bool edited;
static tecs_entity hero;

static bool plug(tecs_plugin_fn *plugin, bool is_edited)
{
    edited = is_edited;
    if (!tecs_replug_begin(world))
        return false;
    tecs_add_plugin(world, plugin);
    return tecs_replug_end(world, true);
}

static void add(const char *name, const char *word, tecs_condition condition)
{
    tecs_add_system(world, .name = name, .phase = TECS_UPDATE, .run = note_user, .user = (void *)word,
                    .run_if = condition);
}

static void note_ping(tecs_world *in, const void *event, void *user)
{
    (void)in, (void)event;
    note("%s", (const char *)user);
}

static void note_entered(tecs_rows *rows)
{
    note("%s%d", (const char *)rows->user, rows->count);
}

static void registering(tecs_world *in)
{
    const tecs_condition always = {0};
    if (edited)
        add("new", "new", always);
    add(NULL, edited ? "unnamed2" : "unnamed1", always);
    add("once", "once", tecs_after(0));
    add("dismissed", "dismissed", always);
    if (!edited) {
        add("old", "old", always);
        tecs_observe(in, 0, Ping, .call = note_ping, .user = "extra");
    }
    tecs_observe(in, 0, Ping, .call = note_ping, .user = edited ? "ping2" : "ping1");
    tecs_query_create(in, .include = TECS_TYPES(Enemy), .entered = note_entered, .user = edited ? "B" : "A");
    tecs_register_phase(in, .name = "Mine");
    tecs_create_state(in, .name = "Level");
    tecs_push_state(in, "Level");
}

TEST(registrations_replace_their_namesakes)
{
    assert_true(plug(registering, false));
    add("engine", "engine", (tecs_condition){0});
    tecs_spawn(world, TECS(Enemy));
    tecs_remove_system(world, "dismissed");
    tecs_update(world, 0);
    tecs_pop_state(world);
    tecs_spawn(world, TECS(Enemy));
    assert_trail("A1 unnamed1 once old engine A1");
    for (int again = 0; again < 3; again++) {
        assert_true(plug(registering, true));
        tecs_update(world, 0);
        tecs_emit(world, 0, TECS(Ping));
        tecs_spawn(world, TECS(Enemy));
        assert_trail("new unnamed2 engine ping2 B1");
    }
    assert_null(tecs_peek_state(world));
}

static void spawning(tecs_world *in)
{
    if (edited)
        tecs_spawn(in, TECS(Name, .value = "added"));
    hero = tecs_spawn(in, TECS(Health));
    tecs_set(in, hero, TECS(Health, .points = 50));
    tecs_set(in, tecs_spawn(in, TECS(Enemy)), TECS(ChildOf, .target = hero));
    tecs_set_resource(in, TECS(Tuning, .speed = edited ? 2 : 1, .score = edited ? 5 : 0));
}

static void respawning(tecs_world *in)
{
    tecs_spawn(in, TECS(Health), TECS(Position));
}

TEST(nothing_is_spawned_or_stored_twice)
{
    assert_true(plug(spawning, false));
    tecs_get_mut(world, hero, Health)->points = 7;
    tecs_resource(world, Tuning)->score = 99;
    tecs_despawn(world, 2);
    assert_true(plug(spawning, true) && plug(spawning, true));
    assert_true(hero == 1 && tecs_get(world, hero, Health)->points == 7 && tecs_stats(world).entities == 2);
    assert_true(tecs_resource(world, Tuning)->speed == 2 && tecs_resource(world, Tuning)->score == 99);

    assert_false(plug(respawning, true));
    assert_non_null(strstr(tecs_error(), "other components"));
    assert_int_equal(tecs_stats(world).entities, 2);
}

static void add_late(tecs_world *in, float dt)
{
    (void)dt;
    tecs_add_system(in, .phase = TECS_UPDATE, .run = note_user, .user = "late");
}

static void starting(tecs_world *in)
{
    tecs_add_system(in, .phase = TECS_STARTUP, .run = add_late);
}

TEST(a_system_from_startup_needs_a_restart)
{
    assert_true(plug(starting, false));
    tecs_startup(world);
    assert_false(plug(starting, true));
    assert_string_equal(tecs_error(), "a Startup system adds a system");
}

TECS_COMPONENT(DenseA, (int, value));
TECS_COMPONENT(DenseB, TECS_ARRAY(double, room, 3), (double, value), (int, added, 4), TECS_REQUIRES(Health));
TECS_COMPONENT(SparseA, (int, value), TECS_SPARSE);
TECS_COMPONENT(SparseB, TECS_ARRAY(double, room, 3), (double, value), TECS_SPARSE);
TECS_RELATIONSHIP(LinkA, (int, value));
TECS_RELATIONSHIP(LinkB, TECS_ARRAY(double, room, 2), (double, value));

TEST(components_migrate_in_place)
{
    tecs_value old[] = {{redeclare(DenseA, "Dense"), .data = &(DenseA){1}},
                        {redeclare(SparseA, "Sparse"), .data = &(SparseA){2}},
                        {redeclare(LinkA, "Link"), .data = &(LinkA){1, 3}}};
    tecs_spawn(world, TECS(Enemy));
    tecs_spawn_batch_raw(world, 600, NULL, old, 3);
    tecs_set_resource(world, old[0]);
    tecs_query *query = tecs_query_create(world, .include = {{old[0].type, old[1].type, old[2].type}});
    tecs_defer(world);
    tecs_set(world, 1, old[0]);

    const tecs_type *types[] = {redeclare(DenseB, "Dense"), redeclare(SparseB, "Sparse"), redeclare(LinkB, "Link")};
    assert_true(tecs_migrate(world));
    tecs_commit(world);
    for (int i = 0; i < 3; i++)
        tecs_each (rows, query)
            assert_true(((const DenseB *)tecs_column_raw(rows, types[i]))->value == i + 1);
    assert_int_equal(tecs_query_count(query), 600);
    const DenseB *staged = tecs_get_raw(world, 1, types[0]), *resource = tecs_resource_raw(world, types[0]);
    assert_true(staged->value == 1 && staged->added == 4 && resource->value == 1 && tecs_has(world, 601, Health));
    tecs_despawn(world, 2);

    redeclare(SparseA, "Dense");
    assert_false(tecs_migrate(world));
    assert_string_equal(tecs_error(), "Dense is now stored in another way");
}

static jmp_buf escape;

static void fault(tecs_world *in, const void *event, void *user)
{
    (void)in, (void)event, (void)user;
    longjmp(escape, 1);
}

static void doom(tecs_rows *rows)
{
    tecs_spawn(rows->world, TECS(Health));
    tecs_despawn(rows->world, rows->entities[0]);
}

static void *mend(void *pointer, void *user)
{
    (void)user;
    return pointer == (void *)fault ? (void *)note_ping : pointer;
}

TEST(a_world_goes_on_after_a_fault)
{
    tecs_entity enemy = tecs_spawn(world, TECS(Enemy));
    tecs_observe(world, enemy, OnDespawn, .call = fault, .user = "mended");
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = doom, .include = TECS_TYPES(Enemy));
    if (!setjmp(escape))
        tecs_update(world, 1.0 / 60);
    tecs_unwind(world);
    tecs_rebind(world, mend, NULL);
    tecs_update(world, 1.0 / 60);
    assert_trail("mended");
    assert_true(!tecs_alive(world, 1) && tecs_stats(world).entities == 2);
}

static void fault_in_rows(tecs_rows *rows)
{
    (void)rows;
    longjmp(escape, 1);
}

// One entity is one job, which runs on this thread.
TEST(a_world_goes_on_after_a_fault_in_a_parallel_system)
{
    tecs_spawn(world, TECS(Enemy));
    tecs_add_system(world, .phase = TECS_UPDATE, .each = fault_in_rows, .include = TECS_TYPES(Enemy), .parallel = true);
    if (!setjmp(escape))
        tecs_update(world, 0);
    tecs_unwind(world);
    tecs_entity entity = tecs_spawn(world, TECS(Health));
    assert_true(tecs_alive(world, entity) && tecs_stats(world).entities == 2);
}

// Each of these leaves the last of three entities waiting for a barrier, outside any scope.

static void leave_by_a_fault(void)
{
    tecs_defer(world);
    tecs_set(world, 3, TECS(Health));
    tecs_unwind(world);
}

static void leave_by_a_migration(void)
{
    tecs_set(world, 3, (tecs_value){.type = redeclare(DenseA, "Grown")});
    redeclare(DenseB, "Grown");
    assert_true(tecs_migrate(world));
}

static void spawn_third(tecs_world *in)
{
    if (edited)
        tecs_spawn(in, TECS(Position, .x = 3));
}

static void leave_by_a_broken_plugin(void)
{
    tecs_despawn(world, 3);
    assert_true(plug(spawn_third, false) && tecs_replug_begin(world));
    edited = true;
    tecs_add_plugin(world, spawn_third);
    tecs_defer(world);
    tecs_set(world, 1, TECS(Enemy)); // is dropped, but leaves a shortcut
    tecs_commit(world);
    assert_true(tecs_replug_end(world, false));
}

typedef enum change_kind {
    DESPAWN_LAST,
    DESPAWN_FIRST,
    TAG_FIRST,
    TAG_ALL,
    DESPAWN_ALL,
    CHANGES
} change_kind;

static void change_before_the_barrier(void (*leave)(void), change_kind change)
{
    tecs_query *placed = tecs_query_create(world, .include = TECS_TYPES(Position));
    for (int x = 1; x <= 3; x++)
        tecs_spawn(world, TECS(Position, .x = x));
    for (int again = 0; again < 2; again++) { // which leaves shortcuts
        tecs_set(world, 3, TECS(Enemy));
        tecs_remove(world, 3, Enemy);
    }
    leave();
    if (change == DESPAWN_LAST)
        tecs_despawn(world, 3);
    else if (change == DESPAWN_FIRST)
        tecs_despawn(world, 1);
    else if (change == TAG_FIRST)
        tecs_set(world, 1, TECS(Enemy));
    else if (change == TAG_ALL)
        tecs_set_batch(placed, TECS(Enemy));
    else
        tecs_despawn_batch(placed);
    tecs_update(world, 0);

    size_t living = 0;
    for (tecs_entity id = 1; id <= 3; id++) {
        bool gone =
            change == DESPAWN_ALL || (change == DESPAWN_LAST && id == 3) || (change == DESPAWN_FIRST && id == 1);
        assert_int_equal(tecs_alive(world, id), !gone && !(id == 3 && leave == leave_by_a_broken_plugin));
        if (!tecs_alive(world, id))
            continue;
        living++;
        assert_true(tecs_get(world, id, Position)->x == id);
        assert_int_equal(tecs_has(world, id, Health), id == 3);
        assert_int_equal(tecs_has(world, id, Enemy), change == TAG_ALL || (change == TAG_FIRST && id == 1));
    }
    tecs_each (rows, placed)
        for (int i = 0; i < rows->count; i++)
            assert_ptr_equal(tecs_get(world, rows->entities[i], Position), &tecs_column(rows, Position)[i]);
    assert_true(tecs_query_count(placed) == living && tecs_stats(world).entities == living);
}

TEST(changes_work_while_a_barrier_is_owed)
{
    void (*const ways[])(void) = {leave_by_a_fault, leave_by_a_migration, leave_by_a_broken_plugin};
    for (int i = 0; i < 3 * CHANGES; i++) {
        change_before_the_barrier(ways[i / CHANGES], i % CHANGES);
        reopen_world();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(registrations_replace_their_namesakes), CASE(nothing_is_spawned_or_stored_twice),
        CASE(a_system_from_startup_needs_a_restart), CASE(components_migrate_in_place),
        CASE(a_world_goes_on_after_a_fault),         CASE(a_world_goes_on_after_a_fault_in_a_parallel_system),
        CASE(changes_work_while_a_barrier_is_owed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
