// Glimmer as it is played: a recording that wins it, and a game that is saved, left and loaded.
#include <setjmp.h>
#include <stdarg.h>

#include "glimmer.h"

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Holds a key from one frame until another.
typedef struct stroke {
    const char *key;
    unsigned from, until;
} stroke;

// How a run ended.
typedef struct ending {
    char state[16], cave[32];
    tecs_vec2 hero;
    int hearts, gold, gems_found, gems_left, walls;
    double seconds, monsters; // the sum of where they are
    size_t errors;
} ending;

static const stroke *strokes;
static ending end;

static void type(tecs_world *world, float dt)
{
    (void)dt;
    for (const stroke *s = strokes; s && s->key; s++)
        if (tecs_time(world)->frames == s->from)
            tecs_input_feed(world, TECS(KeyPressed, .key = s->key, .scancode = s->key));
        else if (tecs_time(world)->frames == s->until)
            tecs_input_feed(world, TECS(KeyReleased, .key = s->key, .scancode = s->key));
}

static void take_stock(tecs_world *world, float dt)
{
    (void)dt;
    const tecs_tiled_map *map = cave_map(world);
    tecs_entity hero = tecs_by_key(world, "hero");
    end = (ending){.hero = place_of(world, hero),
                   .hearts = tecs_get(world, hero, Health)->points,
                   .gold = tecs_resource(world, Quest)->gold,
                   .gems_found = tecs_resource(world, Cave)->gems_found,
                   .gems_left = gems_left(),
                   .seconds = tecs_resource(world, Quest)->seconds,
                   .errors = tecs_stats(world).errors};
    snprintf(end.state, sizeof end.state, "%s", tecs_peek_state(world));
    snprintf(end.cave, sizeof end.cave, "%s", map->path);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            end.walls += tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, "walls"), x, y) != 0;
    tecs_query *creatures = tecs_query_create(world, .include = TECS_TYPES(Health), .exclude = TECS_TYPES(Hero));
    tecs_each (rows, creatures)
        for (int i = 0; i < rows->count; i++)
            end.monsters += place_of(world, rows->entities[i]).x;
}

static void watched(tecs_world *world)
{
    game(world);
    tecs_add_system(world, .phase = TECS_FIRST, .run = type);
    tecs_add_system(world, .phase = TECS_SHUTDOWN, .run = take_stock);
}

static ending play(const char *replay, const char *frames, const stroke *keys)
{
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_DATA_HOME", folder, true);
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FAST", "1", true);
    setenv("TECS_REPLAY", replay, true);
    setenv("TECS_FRAMES", frames, true);
    strokes = keys;
    tecs_config config = {.game = watched, .identity = "saves", .root = TECS_SOURCE_DIR "/examples/glimmer"};
    assert_int_equal(tecs_main(&config, 0, NULL), 0);
    return end;
}

// See pilot.c for how to record it anew.
static void the_recording_wins(void **state)
{
    (void)state;
    ending won = play(TECS_SOURCE_DIR "/tests/glimmer/win.rec", "", NULL);
    assert_string_equal(won.state, "Won");
    assert_string_equal(won.cave, "assets/deep.tmx");
    assert_int_equal(won.gems_found, 7);
    assert_int_equal(won.gems_left, 0);
    assert_int_equal(won.errors, 0);
}

// Digs east to the slimes.
#define SET_OUT                          \
    {"return", 2, 3}, {"right", 5, 400}, \
    {                                    \
        "space", 5, 400                  \
    }

static void a_loaded_game_goes_on_as_the_saved_one_did(void **state)
{
    (void)state;
    remove("saves/glimmer.save");
    ending nothing = play("", "9", (const stroke[]){{"down", 2, 3}, {"return", 4, 5}, {0}});
    assert_string_equal(nothing.state, "Title");

    ending fresh = play("", "4", (const stroke[]){SET_OUT, {0}});
    const stroke saving[] = {
        SET_OUT, {"escape", 402, 403}, {"down", 404, 405}, {"return", 500, 501}, {"up", 510, 540}, {"space", 510, 800},
        {0}};
    ending saved = play("", "800", saving);
    const stroke loading[] = {{"down", 2, 3}, {"return", 10, 11}, {"up", 510, 540}, {"space", 510, 800}, {0}};
    ending loaded = play("", "310", loading); // a snapshot holds the count of frames, too

    assert_true(saved.walls < fresh.walls && saved.gold > 0 && saved.monsters != fresh.monsters);
    assert_string_equal(loaded.state, "Play");
    assert_int_equal(loaded.errors, 0);
    assert_true(loaded.hero.x == saved.hero.x && loaded.hero.y == saved.hero.y);
    assert_true(loaded.monsters == saved.monsters && loaded.seconds == saved.seconds);
    assert_int_equal(loaded.walls, saved.walls);
    assert_int_equal(loaded.hearts, saved.hearts);
    assert_int_equal(loaded.gold, saved.gold);
    assert_int_equal(loaded.gems_left, saved.gems_left);
}

static void who_stands_among_slimes_loses_and_may_try_again(void **state)
{
    (void)state;
    ending fresh = play("", "4", (const stroke[]){SET_OUT, {0}});
    ending lost = play("", "2000", (const stroke[]){SET_OUT, {0}});
    assert_string_equal(lost.state, "Lost");
    assert_int_equal(lost.hearts, 0);

    ending again = play("", "2002", (const stroke[]){SET_OUT, {"return", 2000, 2001}, {0}});
    assert_string_equal(again.state, "Play");
    assert_int_equal(again.hearts, FULL_HEALTH);
    assert_int_equal(again.walls, fresh.walls);
    assert_int_equal(again.errors, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recording_wins),
        cmocka_unit_test(a_loaded_game_goes_on_as_the_saved_one_did),
        cmocka_unit_test(who_stands_among_slimes_loses_and_may_try_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
