// Each allocation fails in turn, first alone and then with all that follow it.
#include "support.h"
#include "support/allocations.h"
#include "village.h"

#include <tecs/ecs/replug.h>

static tecs_buffer saved, before, after;
static bool acting;

static void open_village(void)
{
    world = tecs_world_create();
    tecs_on_error(world, keep_error, NULL);
    *last_error = 0;
    village_rules(world);
    village_people(world);
    assert_string_equal(last_error, "");
}

// `check` hears whether `act` succeeded. Returns how many allocations that takes.
static size_t starve(void (*open)(void), bool (*act)(void), void (*check)(bool done))
{
    size_t n = 0;
    for (int for_good = 0; for_good < 2; for_good++) {
        n = 0;
        for (bool failed = true; failed;) {
            open();
            assert_true(tecs_save(world, &before, NULL));
            (for_good ? fail_allocations_from : fail_allocation)(++n);
            acting = true;
            bool done = act();
            acting = false;
            failed = stop_failing();
            assert_true(done || failed);
            if (check)
                check(done);
            assert_valid(world);
            tecs_update(world, 0.1);
            assert_valid(world);
            if (!hangs_together(world))
                fail_msg("allocation %zu: the world is unsound: %s", n, last_error);
            tecs_world_destroy(world);
        }
    }
    return n - 1;
}

TEST(a_world_is_made_whole_or_not_at_all)
{
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        fail_allocation(n);
        tecs_world *made = tecs_world_create();
        failed = stop_failing();
        assert_int_equal(!made, failed);
        assert_true(made || strstr(tecs_error(), "out of memory"));
        tecs_world_destroy(made);
    }
}

static void open_empty(void)
{
    world = tecs_world_create();
    tecs_on_error(world, keep_error, NULL);
    tecs_name_handles(world, emblem, .name_of = emblem_name, .id_of = emblem_id);
}

static void tax(tecs_world *in, const void *event, void *user)
{
    (void)user;
    if (acting && tecs_has(in, ((const OnDespawn *)event)->entity, Rumour))
        tecs_spawn(in, TECS(Name, .value = "heir"), TECS(Asleep));
}

static void upheaval(tecs_world *in)
{
    tecs_entity mayor = tecs_by_key(in, "mayor");
    tecs_observe(in, 0, OnDespawn, .call = tax);
    tecs_observe(in, mayor, OnDespawn, .call = tax);
    tecs_query *purses = tecs_query_create(in, .include = TECS_TYPES(Purse), .changed = TECS_TYPES(Rumour));
    if (purses) {
        tecs_set_batch(purses, TECS(Transform2D));
        tecs_set_batch(purses, TECS(Villager, .motto = "Together"));
        tecs_set_batch(purses, TECS(Rumour, .words = "A storm"));
        tecs_remove_batch(purses, Name);
    }
    tecs_set(in, mayor, TECS(Key, .value = "former mayor"));
    tecs_spawn_batch(in, 600, NULL, TECS(ChildOf, .target = mayor), TECS(Elder));
    tecs_push_state(in, "Night");
    tecs_despawn(in, mayor);
    tecs_pop_state(in);
    if (purses)
        tecs_despawn_batch(purses);
    tecs_compact(in);
}

static bool live_directly(void)
{
    village_rules(world);
    village_people(world);
    tecs_update(world, 0.1);
    upheaval(world);
    return !tecs_stats(world).errors;
}

static bool live_staged(void)
{
    tecs_add_plugin(world, village_rules);
    tecs_add_plugin(world, village_people);
    tecs_update(world, 0.1);
    tecs_add_plugin(world, upheaval);
    return !tecs_stats(world).errors;
}

TEST(any_change_leaves_a_sound_world)
{
    assert_true(starve(open_empty, live_directly, NULL) > 100);
    assert_true(starve(open_empty, live_staged, NULL) > 100);
}

static void check_unchanged(bool done)
{
    assert_true(tecs_save(world, &after, NULL));
    assert_true(done || strstr(last_error, "out of memory"));
    assert_true(done || same_bytes(&before, &after));
}

static bool rename_mayor(void)
{
    return tecs_set(world, tecs_by_key(world, "mayor"), TECS(Key, .value = "chief"));
}

static void check_key(bool done)
{
    check_unchanged(done);
    assert_true(tecs_by_key(world, done ? "chief" : "mayor"));
}

TEST(a_set_that_fails_keeps_the_old_value)
{
    assert_true(starve(open_village, rename_mayor, check_key) > 0);
}

static bool save_to_file(void)
{
    return tecs_save_file(world, "starved.snapshot", NULL);
}

static void check_file(bool done)
{
    check_unchanged(done);
    assert_true(tecs_snapshot_read("starved.snapshot", &after));
    assert_true(same_bytes(&after, done ? &before : &saved));
}

static void open_village_over_old_file(void)
{
    open_empty();
    assert_true(save_to_file() && tecs_save(world, &saved, NULL));
    tecs_world_destroy(world);
    open_village();
}

TEST(a_save_that_fails_keeps_the_old_file)
{
    assert_true(starve(open_village_over_old_file, save_to_file, check_file) > 10);
}

static void open_hamlet(void)
{
    open_empty();
    village_rules(world);
    tecs_spawn(world, TECS(Rumour, .words = "old"), TECS(ChildOf, .target = tecs_spawn(world, TECS(Elder))));
}

static bool restore(void)
{
    return tecs_restore(world, saved.data, saved.size);
}

static tecs_buffer whole;

static void check_whole_or_old(bool done)
{
    check_unchanged(done);
    assert_true(!done || same_bytes(&after, &whole));
}

static void starve_restore(void)
{
    open_hamlet();
    assert_true(restore() && tecs_save(world, &whole, NULL));
    tecs_world_destroy(world);
    assert_true(starve(open_hamlet, restore, check_whole_or_old) > 10);
}

TEST(a_restore_is_whole_or_changes_nothing)
{
    open_village();
    tecs_create_state(world, .name = "Feast");
    tecs_push_state(world, "Feast");
    assert_true(tecs_save(world, &saved, NULL));
    tecs_world_destroy(world);
    starve_restore();
}

TECS_COMPONENT(SparsePurse, (short, coins), TECS_SPARSE);
TECS_COMPONENT(TableRumour, (float, age), (tecs_string, words));

TEST(so_is_one_in_which_storage_has_changed)
{
    open_empty();
    tecs_value purse = {.type = redeclare(SparsePurse, "Purse")}, rumour = {.type = redeclare(TableRumour, "Rumour")};
    for (int i = 0; i < 20; i++) {
        tecs_spawn(world, purse, TECS(Name));
        tecs_spawn(world, rumour);
    }
    assert_true(tecs_save(world, &saved, NULL));
    tecs_world_destroy(world);
    tecs_type_register(TECS_TYPE(Purse));
    tecs_type_register(TECS_TYPE(Rumour));
    starve_restore();
}

TECS_RELATIONSHIP(WiderOwes, (double, amount), (int, interest));
TECS_COMPONENT(WiderCalendar, (double, day), (tecs_string, season), TECS_PERSISTENT);
TECS_COMPONENT(WiderMemo, (int64_t, size), TECS_TRANSIENT, TECS_REQUIRES(Name, Asleep));

static void open_plugged(void)
{
    for (const tecs_type *const *type = ((tecs_types)TECS_TYPES(Owes, Calendar, Memo)).at; *type; type++)
        tecs_type_register(*type);
    open_empty();
    assert_true(tecs_replug_begin(world));
    tecs_add_plugin(world, village_rules);
    tecs_add_plugin(world, village_people);
    assert_true(tecs_replug_end(world, true));
    redeclare(WiderOwes, "Owes");
    redeclare(WiderCalendar, "Calendar");
    redeclare(WiderMemo, "Memo");
}

// A game whose replug fails is restarted from a snapshot, so it must still be able to save one.
TEST(a_world_can_be_saved_after_a_replug_that_fails)
{
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        open_plugged();
        size_t entities = tecs_stats(world).entities;
        fail_allocation(n);
        bool done = tecs_replug_begin(world);
        if (done)
            tecs_add_plugin(world, village_rules);
        done = done && tecs_replug_end(world, true);
        failed = stop_failing();
        assert_true(done || failed);
        tecs_update(world, 0.1);
        assert_valid(world);
        assert_true(tecs_save(world, &saved, NULL) && restore());
        assert_valid(world);
        assert_int_equal(tecs_stats(world).entities, entities - 1); // the scenery
        tecs_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_is_made_whole_or_not_at_all),
        cmocka_unit_test(any_change_leaves_a_sound_world),
        cmocka_unit_test(a_set_that_fails_keeps_the_old_value),
        cmocka_unit_test(a_save_that_fails_keeps_the_old_file),
        cmocka_unit_test(a_restore_is_whole_or_changes_nothing),
        cmocka_unit_test(so_is_one_in_which_storage_has_changed),
        cmocka_unit_test(a_world_can_be_saved_after_a_replug_that_fails),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tecs_buffer *buffers[] = {&saved, &before, &after, &whole};
    for (int i = 0; i < 4; i++)
        tecs_buffer_free(buffers[i]);
    return failures;
}
