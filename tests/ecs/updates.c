// A snapshot in a later version of its game: what is carried over, and what the restore says about the rest.
#include "support.h"

#include <tecs/ecs/replug.h>

static tecs_buffer bytes;
static char notes[4096];

static void keep_note(tecs_world *in, const char *line, void *user)
{
    (void)in, (void)user;
    snprintf(notes + strlen(notes), sizeof notes - strlen(notes), "%s\n", line);
}

static void save_and_update(void)
{
    assert_true(tecs_save(world, &bytes, NULL));
    reopen_world();
}

static void restore(void)
{
    *notes = 0;
    tecs_on_restore_note(world, keep_note, NULL);
    assert_true(tecs_restore(world, bytes.data, bytes.size));
}

// ---- Former names ----

TECS_STRUCT(OldAim, (float, h), (float, v));
TECS_STRUCT(NewAim, (float, x), (float, v), TECS_FORMERLY(x, h));
TECS_COMPONENT(HeroBefore, (int, hp), (int, mana), (float, left), TECS_ARRAY(OldAim, eyes, 2), (tecs_string, nick));
TECS_COMPONENT(HeroAfter, (double, health), (int, hp, 7), (int, mana), (NewAim, at), TECS_ARRAY(NewAim, aims, 2),
               (tecs_string, name), TECS_FORMERLY(health, life), TECS_FORMERLY(health, hp), TECS_FORMERLY(at.x, left),
               TECS_FORMERLY(aims, eyes), TECS_FORMERLY(name, nick));

TEST(a_renamed_field_keeps_its_data)
{
    const HeroBefore before = {40, 5, 2.5F, {{1, 2}, {3, 4}}, "Zoë"};
    tecs_entity hero = tecs_spawn(world, (tecs_value){redeclare(HeroBefore, "Hero"), .data = &before});
    save_and_update();
    const tecs_type *type = redeclare(HeroAfter, "Hero");
    for (int round = 0; round < 2; round++) { // the second snapshot has both `health` and the new `hp`
        restore();
        const HeroAfter *after = tecs_get_raw(world, hero, type);
        assert_true(after->health == 40 && after->hp == 7 && after->mana == 5 && after->at.x == 2.5F);
        assert_true(after->aims[1].x == 3 && after->aims[1].v == 4);
        assert_string_equal(after->name, "Zoë");
        assert_string_equal(notes, "");
        save_and_update();
    }
}

TECS_COMPONENT(Purse, (int, coins));

static const tecs_type *renamed(const tecs_type *type, const char *name, const char *former)
{
    tecs_type copy = *type;
    copy.name = name;
    copy.former_names = (tecs_former_name[]){{.name = former}, {0}};
    return tecs_type_register(&copy);
}

TEST(a_renamed_component_keeps_its_data_and_frees_its_name)
{
    const tecs_type *gold = redeclare(Purse, "Gold");
    tecs_entity hero = tecs_spawn(world, (tecs_value){gold, .data = &(Purse){9}});
    save_and_update();
    const tecs_type *wallet = renamed(TECS_TYPE(Purse), "Wallet", "Gold");
    restore();
    assert_int_equal(((const Purse *)tecs_get_raw(world, hero, wallet))->coins, 9);
    assert_null(tecs_get_raw(world, hero, gold));

    tecs_despawn(world, hero);
    tecs_entity ore = tecs_spawn(world, (tecs_value){gold, .data = &(Purse){3}});
    save_and_update();
    restore();
    assert_true(tecs_get_raw(world, ore, gold) && !tecs_get_raw(world, ore, wallet));
    assert_string_equal(notes, "");
}

TEST(a_rename_in_a_reload_asks_for_a_restart_that_keeps_the_data)
{
    const tecs_type *loot = redeclare(Purse, "Loot");
    assert_true(tecs_replug_begin(world) && tecs_replug_end(world, true));
    tecs_entity hero = tecs_spawn(world, (tecs_value){loot, .data = &(Purse){9}});
    const tecs_type *booty = renamed(TECS_TYPE(Purse), "Booty", "Loot");
    assert_false(tecs_replug_begin(world));
    assert_string_equal(tecs_error(), "Loot is now called Booty");
    save_and_update();
    restore();
    assert_int_equal(((const Purse *)tecs_get_raw(world, hero, booty))->coins, 9);
}

TECS_TAG(Elite, TECS_FORMERLY(Veteran));
TECS_COMPONENT(Mistaken, (int, count), TECS_FORMERLY(cuont, number));

TEST(former_names_are_described_and_checked)
{
    assert_string_equal(TECS_TYPE(Elite)->former_names[0].name, "Veteran");
    assert_null(TECS_TYPE(Elite)->former_names[0].field);
    assert_refused(tecs_spawn(world, TECS(Mistaken)), "Mistaken has no field cuont");
}

// ---- Notes ----

TECS_COMPONENT(CrateBefore, (int, gone), (int, weight), (int, small), TECS_ARRAY(int, slots, 3), (tecs_string, kind),
               (int, cache));
TECS_COMPONENT(CrateAfter, (uint8_t, weight), (int8_t, small), TECS_ARRAY(int, slots, 2), (int, kind), (int, added),
               TECS_UNSAVED(int, cache));
TECS_RESOURCE(OptionsBefore, (int, volume), TECS_PERSISTENT);
TECS_RESOURCE(OptionsAfter, (int, volume));

static bool save_byte(tecs_world *in, tecs_buffer *out, void *user)
{
    (void)in, (void)user;
    return tecs_buffer_append(out, "x", 1);
}

// A type that a snapshot names, and that this program has never declared.
static void misspell(const char *name)
{
    for (size_t at = 0; at + strlen(name) < bytes.size; at++)
        if (!memcmp(bytes.data + at, name, strlen(name) + 1))
            bytes.data[at] = 'X';
}

TEST(every_loss_has_its_line)
{
    const tecs_type *crate = redeclare(CrateBefore, "Crate");
    for (int i = 0; i < 3; i++)
        tecs_spawn(world, (tecs_value){crate, .data = &(CrateBefore){.weight = 200 * i, .small = i}}, TECS(Purse));
    tecs_set_resource(world, (tecs_value){.type = redeclare(OptionsBefore, "Options")});
    tecs_create_state(world, .name = "Shop");
    tecs_push_state(world, "Shop");
    tecs_add_snapshot_handler(world, .name = "quests", .save = save_byte);
    assert_true(tecs_save(world, &bytes, &(tecs_save_options){.blobs = &(tecs_blob){"title", "Cave", 5}, 1}));
    reopen_world();
    misspell("Purse");
    redeclare(CrateAfter, "Crate");
    redeclare(OptionsAfter, "Options");
    restore();
    const char *expected[] = {
        "Crate.gone is dropped: the game has no such field",
        "Crate.weight has the nearest value that fits its new type, in place of 1 that did not",
        "Crate.slots keeps only the first 2 of its 3 elements",
        "Crate.kind is dropped: the field has another type now",
        "Crate.cache is dropped: the field is no longer saved",
        "Xurse is dropped (3 saved): the game declares no such type",
        "the resource Options is dropped: it is no longer persistent",
        "the state Shop is on the stack without its policies",
        "the data of the snapshot handler quests is dropped",
    };
    const size_t count = sizeof expected / sizeof *expected;
    for (size_t i = 0; i < count; i++)
        if (!strstr(notes, expected[i]))
            fail_msg("no \"%s\" in:\n%s", expected[i], notes);
    assert_true(tecs_restore_note_at(world, count - 1) && !tecs_restore_note_at(world, count));
}

static bool note_and_refuse(tecs_world *in, const void *data, size_t size, void *refuses)
{
    (void)data, (void)size;
    tecs_restore_note(in, "checked in format %u", tecs_restore_version(in));
    return !*(bool *)refuses || tecs_fail("no");
}

static bool adopt_all(const char *type_name, void *user)
{
    (void)type_name, (void)user;
    return true;
}

TEST(a_handler_adds_lines_and_a_refused_snapshot_leaves_none)
{
    bool refuses = true;
    tecs_spawn(world, TECS(Purse));
    tecs_add_snapshot_handler(world, .name = "quests", .save = save_byte, .check = note_and_refuse, .user = &refuses,
                              .adopts = adopt_all);
    assert_true(tecs_save(world, &bytes, NULL));
    misspell("Purse");
    assert_refused(tecs_restore(world, bytes.data, bytes.size), "quests: no");
    assert_null(tecs_restore_note_at(world, 0));
    refuses = false;
    restore();
    tecs_restore_note(world, "checked in format 2");
    tecs_restore_note(world, "afterwards");
    assert_string_equal(notes, "checked in format 2\nafterwards\n");
}

// ---- Timers ----

static void intro(tecs_world *in, float dt)
{
    (void)in, (void)dt;
    note("intro");
}

static void wave(tecs_world *in, float dt)
{
    (void)in, (void)dt;
    note("wave");
}

static void hint(tecs_world *in, float dt)
{
    (void)in, (void)dt;
    note("hint");
}

TEST(unnamed_systems_keep_their_timers_when_others_come_before_them)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = intro, .run_if = tecs_after(1));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = wave, .run_if = tecs_every(3, 0));
    tecs_update(world, 2);
    save_and_update();
    tecs_add_system(world, .phase = TECS_UPDATE, .run = hint, .run_if = tecs_after(1));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = wave, .run_if = tecs_every(2.5, 0));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = intro, .run_if = tecs_after(1));
    tecs_update(world, 1);
    assert_trail("hint intro");
    restore();
    tecs_update(world, 1);
    assert_trail("hint wave");
    assert_string_equal(notes, "");
}

static void add_twins(int count)
{
    static char *words[] = {"one", "two", "three"};
    for (int i = 0; i < count; i++)
        tecs_add_system(world, .phase = TECS_UPDATE, .run = note_user, .user = words[i], .run_if = tecs_after(1));
}

TEST(a_timer_that_fits_several_systems_stops_none)
{
    add_twins(2);
    tecs_update(world, 1);
    save_and_update();
    add_twins(2);
    restore();
    tecs_update(world, 1);
    assert_trail("");

    reopen_world();
    add_twins(3);
    restore();
    tecs_update(world, 1);
    assert_trail("one two three");
    assert_non_null(strstr(notes, "the timer of the system Update#2 is dropped"));
}

TEST(a_named_system_with_another_condition_starts_afresh)
{
    tecs_add_system(world, .name = "wave", .phase = TECS_UPDATE, .run = wave, .run_if = tecs_after(1));
    tecs_update(world, 1);
    save_and_update();
    tecs_add_system(world, .name = "wave", .phase = TECS_UPDATE, .run = wave, .run_if = tecs_every(1, 0));
    restore();
    tecs_update(world, 1);
    assert_trail("wave");
    assert_non_null(strstr(notes, "the timer of the system wave is dropped"));
}

// The file has one timer, of an unnamed tecs_after in Update that has fired after two seconds.
TEST(a_spent_timer_of_format_1_stops_no_repeating_system)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = wave, .run_if = tecs_every(1, 0));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = intro, .run_if = tecs_after(1));
    assert_true(tecs_snapshot_read(TECS_SOURCE_DIR "/tests/ecs/version1_menu.snapshot", &bytes));
    restore();
    tecs_update(world, 1);
    assert_trail("wave");
}

TEST(a_spent_timer_of_format_1_is_known_by_the_time_at_which_it_fired)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = wave, .run_if = tecs_after(5));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = intro, .run_if = tecs_after(1.9));
    assert_true(tecs_snapshot_read(TECS_SOURCE_DIR "/tests/ecs/version1_menu.snapshot", &bytes));
    restore();
    tecs_update(world, 5);
    assert_trail("wave");
}

// ---- Relationships ----

TECS_RELATIONSHIP(ServesMany);
TECS_RELATIONSHIP(ServesOne, TECS_EXCLUSIVE);
TECS_RELATIONSHIP(ServesForLife, TECS_CASCADE);

static void become_exclusive(bool cascades)
{
    const tecs_type *serves = redeclare(ServesMany, "Serves");
    tecs_entity lords[] = {tecs_spawn(world, TECS(Purse)), tecs_spawn(world, TECS(Purse))}, target = 0;
    tecs_entity knight = tecs_spawn(world, TECS(Purse));
    for (int i = 0; i < 2; i++)
        tecs_set(world, knight, (tecs_value){serves, .data = &(ServesMany){.target = lords[i]}});
    save_and_update();
    serves = cascades ? redeclare(ServesForLife, "Serves") : redeclare(ServesOne, "Serves");
    restore();
    assert_string_equal(notes, "Serves is exclusive now, so each entity keeps its newest link (1 dropped)\n");
    assert_int_equal(tecs_targets_raw(world, knight, serves, &target, 1), 1);
    assert_int_equal(target, lords[1]);
}

TEST(a_relationship_that_became_exclusive_keeps_the_newest_link)
{
    become_exclusive(false);
}

TEST(so_does_one_that_cascades_now)
{
    become_exclusive(true);
}

// ---- Resources ----

TECS_RESOURCE(Boss, (int, health, 50), (tecs_string, name), TECS_PERSISTENT);

TEST(a_resource_that_was_set_after_the_save_is_unset)
{
    tecs_update(world, 0);
    assert_true(tecs_save(world, &bytes, NULL));
    const Boss *boss = tecs_set_resource(world, TECS(Boss, .health = 0));
    restore();
    assert_null(tecs_resource(world, Boss));
    assert_int_equal(boss->health, 50);
    assert_ptr_equal(tecs_set_resource(world, TECS(Boss)), boss);
    assert_ptr_equal(tecs_resource(world, Boss), boss);
}

TEST(a_resource_that_the_game_sets_as_it_starts_stays_set)
{
    save_and_update();
    Boss *boss = tecs_set_resource(world, TECS(Boss, .health = 80, .name = "Grendel"));
    restore();
    assert_true(tecs_resource(world, Boss) == boss && boss->health == 50 && !boss->name);

    misspell("Boss"); // as if an update had added it
    tecs_compact(world);
    restore();
    assert_int_equal(tecs_resource(world, Boss)->health, 80);
    assert_string_equal(boss->name, "Grendel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_renamed_field_keeps_its_data),
        CASE(a_renamed_component_keeps_its_data_and_frees_its_name),
        CASE(a_rename_in_a_reload_asks_for_a_restart_that_keeps_the_data),
        CASE(former_names_are_described_and_checked),
        CASE(every_loss_has_its_line),
        CASE(a_handler_adds_lines_and_a_refused_snapshot_leaves_none),
        CASE(unnamed_systems_keep_their_timers_when_others_come_before_them),
        CASE(a_timer_that_fits_several_systems_stops_none),
        CASE(a_named_system_with_another_condition_starts_afresh),
        CASE(a_spent_timer_of_format_1_stops_no_repeating_system),
        CASE(a_spent_timer_of_format_1_is_known_by_the_time_at_which_it_fired),
        CASE(a_relationship_that_became_exclusive_keeps_the_newest_link),
        CASE(so_does_one_that_cascades_now),
        CASE(a_resource_that_was_set_after_the_save_is_unset),
        CASE(a_resource_that_the_game_sets_as_it_starts_stays_set),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tecs_buffer_free(&bytes);
    return failures;
}
