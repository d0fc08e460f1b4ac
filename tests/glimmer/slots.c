// Glimmer's save slots, also when the level has been patched since the save.
#include "script.h"

#include <stdlib.h>

static void shell(const char *command)
{
    setenv("SOURCE", TECS_SOURCE_DIR, true);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
}

static void a_loaded_game_goes_on_as_the_saved_one_did(void **state)
{
    (void)state;
    const step climb = HOLD("up space", 30), fight = HOLD("space return", 260);
    ending fresh = play(TWO_PLAYERS);
    ending saved =
        play(TWO_PLAYERS, HOLD("w up", 16), HOLD("d right space return", 400), SAVE_MENU, TAP("return"), climb, fight);
    ending loaded = play(LOAD_MENU, TAP("return"), climb, fight);

    assert_true(saved.walls < fresh.walls && saved.gold > 0 && saved.creatures != fresh.creatures);
    assert_string_equal(loaded.state, "Play");
    assert_memory_equal(loaded.heroes, saved.heroes, sizeof saved.heroes);
    assert_memory_equal(loaded.hearts, saved.hearts, sizeof saved.hearts);
    assert_true(loaded.creatures == saved.creatures && loaded.seconds == saved.seconds);
    assert_int_equal(loaded.walls, saved.walls);
    assert_int_equal(loaded.gold, saved.gold);
    assert_int_equal(loaded.gems_left, saved.gems_left);
}

// The focus passes over a slot that cannot be loaded.
static void each_slot_is_its_own_and_a_damaged_one_is_not_offered(void **state)
{
    (void)state;
    assert_string_equal(play(LOAD_MENU, TAP("return")).state, "Title");
    play(ONE_PLAYER, SAVE_MENU, TAP("return"));
    play(TWO_PLAYERS, SAVE_MENU, TAP("down"), TAP("down"), TAP("return"));
    assert_int_equal(play(LOAD_MENU, TAP("return")).hearts[1], 0);
    assert_int_equal(play(LOAD_MENU, TAP("down"), TAP("return")).hearts[1], FULL_HEALTH);

    shell("truncate -s 100 " SAVE_FOLDER "/slot1.save");
    assert_int_equal(play(LOAD_MENU, TAP("return")).hearts[1], FULL_HEALTH);
}

static void a_slot_is_replaced_only_after_a_question(void **state)
{
    (void)state;
    play(ONE_PLAYER, SAVE_MENU, TAP("return"));
    assert_string_equal(play(TWO_PLAYERS, SAVE_MENU, TAP("return"), TAP("return")).state, "Save");
    assert_int_equal(play(LOAD_MENU, TAP("return")).hearts[1], 0);
    play(TWO_PLAYERS, SAVE_MENU, TAP("return"), TAP("down"), TAP("return"));
    assert_int_equal(play(LOAD_MENU, TAP("return")).hearts[1], FULL_HEALTH);
}

// ---- Patches ----

static void copy_the_game(void)
{
    shell("rm -rf patched && mkdir patched && cp -R \"$SOURCE/examples/glimmer/assets\" patched");
    game_folder = "patched";
}

// Sets a cell of the third tile layer, which has the walls, to rock.
#define ADD_ROCK(x, y)                                                                                         \
    "awk -F, -v OFS=, '/<data/ { layer++; row = -1 } layer == 3 && row++ == " #y " { $(" #x " + 1) = 17 } 1' " \
    "mine.tmx >new.tmx && mv new.tmx mine.tmx"

static void take_the_first_gem(tecs_world *world)
{
    put(world, hero_of(world, 1), 408, 88);
}

static void go_back_into_the_tunnel(tecs_world *world)
{
    put(world, hero_of(world, 1), 248, 134);
}

static void the_objects_are_as_patched(tecs_world *world)
{
    assert_int_equal(entity_of(world, 28), 0); // the gem that was taken
    assert_int_equal(entity_of(world, 29), 0);
    assert_true(tecs_has(world, entity_of(world, 900), Gem) && tecs_has(world, entity_of(world, 901), RigidBody2D));
    assert_true(place_of(world, tecs_by_key(world, "hatch")).x == 392);
    assert_string_equal(tecs_get(world, entity_of(world, 5), Sign)->text, "Kick a keg, and run.");
    assert_true(tecs_overlaps(world, 104, 168, 0, 0));
}

static void a_slot_survives_a_patched_level(void **state)
{
    (void)state;
    copy_the_game();
    ending saved = play(ONE_PLAYER, DIG_TO_THE_SLIMES, THEN(take_the_first_gem), THEN(go_back_into_the_tunnel),
                        SAVE_MENU, TAP("return"));
    assert_true(saved.gems_found == 1 && saved.gems_left == 5);

    shell(
        "cd patched/assets && sed -i -e '/id=\"29\"/d' -e '/id=\"34\"/s/x=\"400\"/x=\"384\"/' -e 's/Strike a/Kick a/' "
        "-e '/<objectgroup/a <object id=\"900\" gid=\"189\" x=\"80\" y=\"176\" width=\"16\" height=\"16\"/>' "
        "-e '/<objectgroup/a <object id=\"901\" gid=\"221\" x=\"96\" y=\"144\" width=\"16\" height=\"16\"/>' "
        "mine.tmx && " ADD_ROCK(6, 10));
    ending loaded = play(LOAD_MENU, TAP("return"), THEN(the_objects_are_as_patched));
    assert_string_equal(loaded.state, "Play");
    assert_int_equal(loaded.walls, saved.walls + 1); // the tunnel is still there
    assert_true(loaded.gems_found == 1 && loaded.gems_left == 5 && loaded.gold >= saved.gold);
    assert_true(distance(loaded.heroes[0], saved.heroes[0]) < 8);
}

static void a_hero_whom_a_patch_walls_in_is_back_at_the_start(void **state)
{
    (void)state;
    copy_the_game();
    ending fresh = play(ONE_PLAYER);
    ending saved = play(ONE_PLAYER, HOLD("left", 25), SAVE_MENU, TAP("return"));
    assert_true((int)saved.heroes[0].x / 16 == 5 && (int)saved.heroes[0].y / 16 == 9);

    shell("cd patched/assets && " ADD_ROCK(5, 9));
    ending loaded = play(LOAD_MENU, TAP("return"));
    assert_memory_equal(loaded.heroes, fresh.heroes, sizeof fresh.heroes);
}

static void a_slot_whose_level_is_gone_leads_to_the_title_and_is_kept(void **state)
{
    (void)state;
    copy_the_game();
    play(ONE_PLAYER, SAVE_MENU, TAP("return"));
    shell("mv patched/assets/mine.tmx patched");
    assert_string_equal(play(LOAD_MENU, TAP("return"), WAIT(9)).state, "Title");
    shell("mv patched/mine.tmx patched/assets");
    assert_string_equal(play(LOAD_MENU, TAP("return")).state, "Play");
}

enum {
    FERRY = 6 // in shaft.tmx
};

static float furthest;

static void note_the_ferry(tecs_world *world)
{
    furthest = fmaxf(furthest, place_of(world, entity_of(world, FERRY)).x);
}

static void a_saved_lift_takes_its_patched_course(void **state)
{
    (void)state;
    copy_the_game();
    play(ONE_PLAYER, THEN(finish_cave), WAIT(20), SAVE_MENU, TAP("return"));
    shell("sed -i '/\"across\"/s/128/64/' patched/assets/shaft.tmx");
    const step watch = {"", 30, note_the_ferry};
    play(LOAD_MENU, TAP("return"), watch, watch, watch, watch, watch, watch);
    assert_float_equal(furthest, 192 + 64, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_loaded_game_goes_on_as_the_saved_one_did),
        GAME_TEST(each_slot_is_its_own_and_a_damaged_one_is_not_offered),
        GAME_TEST(a_slot_is_replaced_only_after_a_question),
        GAME_TEST(a_slot_survives_a_patched_level),
        GAME_TEST(a_hero_whom_a_patch_walls_in_is_back_at_the_start),
        GAME_TEST(a_slot_whose_level_is_gone_leads_to_the_title_and_is_kept),
        GAME_TEST(a_saved_lift_takes_its_patched_course),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
