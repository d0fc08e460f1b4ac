// Glimmer as it is played: won by its recording, lost, by two players, and with other options.
#include "script.h"

#include <string.h>

// ---- Winning and losing ----

static struct {
    int frames_on_lifts, frames_of_talk, frames_with_boss, pieces_of_music;
    tecs_voice music;
} seen;

static void watch(tecs_world *world, float dt)
{
    (void)dt;
    tecs_entity floor = tecs_get(world, hero_of(world, 1), Body2D)->floor;
    seen.frames_on_lifts += tecs_has(world, floor, Solid2D) && tecs_get(world, floor, Solid2D)->one_way;
    seen.frames_of_talk += strcmp(tecs_peek_state(world), "Talk") == 0;
    seen.frames_with_boss += roused_boss() != 0;
    seen.pieces_of_music += tecs_music_voice(world) != seen.music;
    seen.music = tecs_music_voice(world);
}

// See pilot.c for how to record it anew.
static void the_recording_wins(void **state)
{
    (void)state;
    ending won = replay(TECS_SOURCE_DIR "/tests/glimmer/win.rec", watch);
    assert_string_equal(won.state, "Won");
    assert_string_equal(won.cave, "assets/deep.tmx");
    assert_int_equal(won.gems_found, 7);
    assert_int_equal(won.gems_left, 0);
    assert_true(seen.frames_on_lifts > 200 && seen.frames_of_talk > 100 && seen.frames_with_boss > 60);
    assert_int_equal(seen.pieces_of_music, 6); // the title's, three caves', the king's, and his cave's again
}

static void who_stands_among_slimes_loses_and_may_try_again(void **state)
{
    (void)state;
    ending fresh = play(ONE_PLAYER);
    ending lost = play(ONE_PLAYER, DIG_TO_THE_SLIMES, WAIT(1500));
    assert_string_equal(lost.state, "Lost");
    assert_int_equal(lost.hearts[0], 0);

    ending again = play(ONE_PLAYER, DIG_TO_THE_SLIMES, WAIT(1500), TAP("return"));
    assert_string_equal(again.state, "Play");
    assert_int_equal(again.hearts[0], FULL_HEALTH);
    assert_int_equal(again.walls, fresh.walls);
}

// ---- Monsters and crates ----

enum { // objects of mine.tmx
    SLIME = 37,
    CRATE = 70,
};

static void stand_before_the_slime(tecs_world *world)
{
    put(world, hero_of(world, 1), 408, 100);
    put(world, entity_of(world, SLIME), 440, 120);
    tecs_despawn(world, entity_of(world, SLIME + 1));
    tecs_get_mut(world, hero_of(world, 1), Health)->safe_for = 99;
}

static void hide_behind_the_rock(tecs_world *world)
{
    put(world, hero_of(world, 1), 424, 168);
    tecs_vec2 slime = place_of(world, entity_of(world, SLIME));
    assert_true(tecs_raycast(world, slime.x, slime.y, 424, 168, NULL));
}

static void the_slime_is_there(tecs_world *world)
{
    assert_true(distance(place_of(world, entity_of(world, SLIME)), place_of(world, hero_of(world, 1))) < 10);
}

static void a_slime_finds_its_way_round_a_rock(void **state)
{
    (void)state;
    play(ONE_PLAYER, THEN(stand_before_the_slime), WAIT(32), THEN(hide_behind_the_rock), WAIT(300),
         THEN(the_slime_is_there));
}

static void stand_before_the_crate(tecs_world *world)
{
    put(world, hero_of(world, 1), 185, 102);
}

static void the_crate_has_moved(tecs_world *world)
{
    float crate = place_of(world, entity_of(world, CRATE)).x;
    assert_true(crate < 150 && crate < place_of(world, hero_of(world, 1)).x - 7);
}

static void the_crate_is_broken(tecs_world *world)
{
    assert_int_equal(entity_of(world, CRATE), 0);
}

static void a_crate_is_shoved_and_broken(void **state)
{
    (void)state;
    ending end = play(ONE_PLAYER, THEN(stand_before_the_crate), HOLD("left", 50), THEN(the_crate_has_moved),
                      HOLD("left space", 150), THEN(the_crate_is_broken));
    assert_true(end.gold >= 2);
}

// ---- Two players ----

static void the_screen_is_split(tecs_world *world)
{
    tecs_bounds left = tecs_camera_screen_bounds(world, "main"), right = tecs_camera_screen_bounds(world, "second");
    assert_false(tecs_camera_view_of(world, "second")->inactive);
    assert_true(left.left == 0 && left.right > 208 && left.right < right.left && right.left < 218 &&
                right.right == 426);
}

static void the_screen_is_whole(tecs_world *world)
{
    assert_true(tecs_camera_view_of(world, "second")->inactive && !hero_of(world, 2));
    assert_true(tecs_camera_screen_bounds(world, "main").right == 426);
}

static void each_of_two_has_their_own_keys_and_view(void **state)
{
    (void)state;
    ending fresh = play(TWO_PLAYERS, WAIT(60), THEN(the_screen_is_split));
    ending apart = play(TWO_PLAYERS, HOLD("up", 16), HOLD("right return", 330), HOLD("s", 10), WAIT(30));
    assert_true(apart.heroes[0].x == fresh.heroes[0].x && apart.heroes[0].y > fresh.heroes[0].y + 10);
    assert_true(apart.heroes[1].x > 250 && apart.walls < fresh.walls);
    for (int i = 0; i < MOST_PLAYERS; i++)
        assert_float_equal(apart.cameras[i].x, apart.heroes[i].x, 16);

    play(TWO_PLAYERS, TAP("escape"), TAP("end"), TAP("return"), ONE_PLAYER, THEN(the_screen_is_whole));
}

static void strike_down_the_second(tecs_world *world)
{
    tecs_get_mut(world, hero_of(world, 2), Health)->safe_for = 0;
    hurt(world, hero_of(world, 2), FULL_HEALTH, (tecs_vec2){0});
}

static void a_fallen_player_rises_while_the_other_has_hearts_to_share(void **state)
{
    (void)state;
    ending risen = play(TWO_PLAYERS, HOLD("left", 40), THEN(strike_down_the_second));
    assert_string_equal(risen.state, "Play");
    assert_true(risen.hearts[0] == 3 && risen.hearts[1] == 2 && distance(risen.heroes[0], risen.heroes[1]) < 16);

    const step fall = THEN(strike_down_the_second);
    assert_string_equal(play(TWO_PLAYERS, fall, fall, fall).state, "Play");
    assert_string_equal(play(TWO_PLAYERS, fall, fall, fall, fall).state, "Lost");
}

static void put_both_on_a_gem(tecs_world *world)
{
    for (int player = 1; player <= MOST_PLAYERS; player++)
        put(world, hero_of(world, player), 408, 88);
}

static void a_gem_that_both_reach_counts_once(void **state)
{
    (void)state;
    ending end = play(TWO_PLAYERS, THEN(put_both_on_a_gem));
    assert_true(end.gems_found == 1 && end.gems_left == 5);
}

// ---- Options ----

#define OPTIONS TAP("down"), TAP("down"), TAP("down"), TAP("return")

static void assert_translated(tecs_world *world, tecs_tiled_properties properties)
{
    const char *const names[] = {"title", "text", "line1", "line2", "line3"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *english = tecs_tiled_text(properties, names[i], NULL);
        if (english)
            assert_string_not_equal(translated(world, english), english);
    }
}

static void the_caves_speak_arabic(tecs_world *world)
{
    assert_string_equal(translated(world, "Quit"), "خروج");
    int caves = 0;
    for (const char *path = "assets/mine.tmx"; path; caves++) {
        const tecs_tiled_map *map = tecs_tiled_data(world, tecs_tiled_load(world, path));
        const tecs_tiled_layer *layer = &map->layers[tecs_tiled_layer_named(map, "things")];
        assert_translated(world, map->properties);
        for (int i = 0; i < layer->object_count; i++)
            assert_translated(world, layer->objects[i].properties);
        path = tecs_tiled_text(map->properties, "next", NULL);
    }
    assert_int_equal(caves, 3);
}

static void the_language_outlasts_the_game(void **state)
{
    (void)state;
    play(OPTIONS, TAP("return"), TAP("return"));
    play(THEN(the_caves_speak_arabic));
}

static void a_key_is_rebound_and_reset(void **state)
{
    (void)state;
    float start = play(ONE_PLAYER).heroes[0].y;
    play(OPTIONS, TAP("end"), TAP("up"), TAP("return"), TAP("return"), TAP("i"));
    assert_true(play(ONE_PLAYER, HOLD("w", 10)).heroes[0].y == start);
    assert_true(play(ONE_PLAYER, HOLD("i", 10)).heroes[0].y < start);

    play(OPTIONS, TAP("end"), TAP("up"), TAP("return"), TAP("end"), TAP("up"), TAP("return"));
    assert_true(play(ONE_PLAYER, HOLD("w", 10)).heroes[0].y < start);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_recording_wins),
        GAME_TEST(who_stands_among_slimes_loses_and_may_try_again),
        GAME_TEST(a_slime_finds_its_way_round_a_rock),
        GAME_TEST(a_crate_is_shoved_and_broken),
        GAME_TEST(each_of_two_has_their_own_keys_and_view),
        GAME_TEST(a_fallen_player_rises_while_the_other_has_hearts_to_share),
        GAME_TEST(a_gem_that_both_reach_counts_once),
        GAME_TEST(the_language_outlasts_the_game),
        GAME_TEST(a_key_is_rebound_and_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
