// A seeded game with maps, edits, states and level changes goes on after a restore exactly as it would have: with the
// same ids in the same rows, the same collisions, and the same bytes in its next save.
#include "support.h"

#include "base/hash.h"

#include <tecs/overlap.h>

enum {
    PLAYS = 24,
    STEPS = 25,
    SIDE = 34,
    MOST_ROOTS = 3,
    MOST_WALKERS = 6,
};

TECS_COMPONENT(Coin, (int, value));
TECS_RESOURCE(Play, (uint64_t, seed), (uint64_t, trace), (int, depth), TECS_PERSISTENT);

static const char *const levels[] = {"cave.tmx", "field.tmx", "hills.tmx", "all.world"};
static tecs_query *roots, *coins, *walkers, *placed, *tiles;

static uint32_t next_random(uint64_t *seed, uint32_t end)
{
    return (uint32_t)(tecs_hash_word(tecs_hash_word(++*seed)) >> 20) % end;
}

static uint32_t roll(uint32_t end)
{
    return next_random(&tecs_resource(world, Play)->seed, end);
}

static void trace(const void *bytes, size_t size)
{
    Play *play = tecs_resource(world, Play);
    play->trace = tecs_hash_word(play->trace) + tecs_hash(bytes, size);
}

// ---- The game ----

// Gid 1 is animated, 2 a slope, 3 solid and 4 one-way; 17 to 24 are tall.
static void write_level(const char *name, bool infinite, uint64_t seed)
{
    FILE *file = fopen(path_of(name), "w");
    assert_non_null(file);
    fprintf(file, "<map " GRID "width='%d' height='%d' infinite='%d'>", SIDE, SIDE, infinite);
    fputs(
        ATLAS_WITH(
            "<tile id='0'><animation><frame tileid='5' duration='30'/><frame tileid='6' duration='30'/>"
            "</animation></tile>"
            "<tile id='1'><objectgroup><object><polygon points='0,8 8,0 8,8'/></object></objectgroup></tile>"
            "<tile id='2'><objectgroup><object width='8' height='8'/></objectgroup></tile>"
            "<tile id='3'>" PROPERTY(
                "oneWay",
                "true") "<objectgroup><object width='8' height='2'/></objectgroup></tile>") "<tileset firstgid='17' "
                                                                                            "name='tall' tilewidth='8' "
                                                                                            "tileheight='16'><image "
                                                                                            "source='a.png'/></tileset>"
                                                                                            "<layer id='1'><data "
                                                                                            "encoding='csv'>",
        file);
    for (int i = 0; i < SIDE * SIDE; i++)
        fprintf(file, "%u,", next_random(&seed, 60) ? next_random(&seed, 12) + 2 : 1);
    fputs("</data></layer><layer id='2'/><objectgroup>", file);
    for (int id = 1; id <= 8; id++)
        fprintf(file, "<object id='%d' gid='7' type='%s' x='%u' y='%u'/>", id, id % 3 ? "Coin" : "",
                next_random(&seed, 99), next_random(&seed, 99));
    fputs("</objectgroup></map>", file);
    fclose(file);
}

static tecs_entity make_coin(tecs_world *in, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_entity coin = tecs_spawn(in, TECS(Coin, .value = (int)roll(100)), TECS(Hitbox2D, .radius = 20));
    assert_true(tecs_tiled_dress(in, coin, placement));
    return coin;
}

static bool is_even(const tecs_tiled_layer *layer, const tecs_tiled_tile *tile, uint32_t gid, void *user)
{
    (void)layer, (void)tile, (void)user;
    return gid % 2 == 0;
}

static void touch(tecs_world *in, const void *event, void *user)
{
    (void)in, (void)user;
    trace(event, sizeof(OverlapEnter));
}

static void begin_run(void)
{
    renew_world();
    assert_true(tecs_overlap_install(world) && tecs_observe(world, 0, OverlapEnter, .call = touch));
    tecs_tiled_register_object(world, .class_name = "Coin", .call = make_coin);
    tecs_create_state(world, .name = "Level", .on_blur.apply = TECS_STATE_PAUSE, .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Menu");
    roots = tecs_query_create(world, .include = TECS_TYPES(Tilemap), .exclude = TECS_TYPES(WorldPart),
                              .any = TECS_TYPES(Tilemap, Disabled));
    coins = tecs_query_create(world, .include = TECS_TYPES(Coin));
    walkers = tecs_query_create(world, .include = TECS_TYPES(Body2D));
    placed = tecs_query_create(world, .include = TECS_TYPES(Transform2D));
    tiles = tecs_query_create(world, .include = TECS_TYPES(MapPiece, TileSource));
}

// A living one, or 0.
static tecs_entity pick(tecs_query *query)
{
    uint32_t left = roll((uint32_t)tecs_query_count(query) + 1);
    tecs_each (rows, query) {
        if (left < (uint32_t)rows->count)
            return tecs_alive(world, rows->entities[left]) ? rows->entities[left] : 0;
        left -= (uint32_t)rows->count;
    }
    return 0;
}

static void enter_level(uint32_t choices)
{
    if (tecs_query_count(roots) >= MOST_ROOTS)
        tecs_despawn(world, pick(roots));
    tecs_map map = tecs_tiled_load(world, levels[roll(choices)]);
    tecs_tiled_options options = {.x = 8 * (float)roll(3)};
    options.collision = roll(4);
    options.filter.call = roll(6) ? NULL : is_even;
    assert_true(tecs_tiled_spawn(world, map, &options));
}

static void edit(void)
{
    tecs_map map = tecs_tiled_load(world, levels[roll(3)]);
    int outside = tecs_tiled_data(world, map)->infinite ? 20 : 0;
    for (uint32_t count = roll(12); count--;) {
        int layer = (int)roll(2), x = (int)roll(SIDE) - outside, y = (int)roll(SIDE) - outside;
        uint32_t gid = roll(3) ? roll(5) : roll(25);
        assert_true(tecs_tiled_set_tile(world, map, layer, x, y, gid));
    }
}

static void change_root(tecs_entity root)
{
    uint32_t choice = roll(5);
    if (choice == 0)
        tecs_get_mut(world, root, Transform2D)->y += 8;
    else if (choice == 1)
        tecs_get_mut(world, root, Tilemap)->collision ^= true;
    else if (choice == 2)
        tecs_get_mut(world, root, Tilemap)->map = tecs_tiled_load(world, levels[roll(3)]);
    else if (tecs_has(world, root, Disabled))
        tecs_remove(world, root, Disabled);
    else
        tecs_set(world, root, TECS(Disabled));
}

static void change_state(void)
{
    Play *play = tecs_resource(world, Play);
    bool pushes = !play->depth || (play->depth == 1 && roll(2));
    play->depth += pushes ? 1 : -1;
    assert_true(pushes ? tecs_push_state(world, play->depth == 1 ? "Level" : "Menu") : tecs_pop_state(world));
}

static void act(void)
{
    uint32_t choice = roll(14);
    tecs_entity root = pick(roots);
    if (choice < 3)
        enter_level(4);
    else if (choice < 7)
        edit();
    else if (choice == 7)
        tecs_despawn(world, root);
    else if (choice == 8)
        tecs_tiled_unload(world, tecs_tiled_load(world, levels[roll(4)]));
    else if (choice == 9 && root)
        change_root(root);
    else if (choice == 10)
        change_state();
    else if (choice == 11)
        tecs_despawn(world, pick(roll(2) ? coins : tiles));
    else if (tecs_query_count(walkers) < MOST_WALKERS)
        tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40),
                   TECS(Body2D, .width = 6, .height = 6, .platformer = roll(2)),
                   TECS(Hitbox2D, .radius = 30, .senses = 1));
}

// Rays and moves run along the grid and its diagonals, where they meet several edges at once.
static void collide(void)
{
    tecs_each (rows, walkers) {
        for (int i = 0; i < rows->count; i++) {
            float dx = 8 * (float)roll(5) - 16, dy = 8 * (float)roll(5) - 16;
            tecs_move_and_slide(world, &tecs_column_mut(rows, Transform2D)[i], &tecs_column_mut(rows, Body2D)[i], dx,
                                dy);
        }
    }
    for (int i = 0; i < 12; i++) {
        float x = 8 * (float)roll(50) - 160, y = 8 * (float)roll(50) - 160;
        float dx = 64 * (float)roll(3) - 64, dy = 64 * (float)roll(3) - 64;
        tecs_hit hit;
        if (tecs_raycast(world, x, y, x + dx, y + dy, &hit))
            trace((double[]){hit.x, hit.y, hit.normal_x, hit.normal_y, hit.one_way, (double)hit.entity},
                  6 * sizeof(double));
    }
}

static void look(void)
{
    tecs_each (rows, placed) {
        trace(rows->entities, (size_t)rows->count * sizeof(tecs_entity));
        trace(tecs_column(rows, Transform2D), (size_t)rows->count * sizeof(Transform2D));
        for (int i = 0; tecs_column(rows, TileChunk) && i < rows->count; i++)
            trace(tecs_column(rows, TileChunk)[i].tiles, sizeof tecs_column(rows, TileChunk)->tiles);
    }
}

static void act_thrice(void)
{
    for (int i = 0; i < 3; i++)
        act();
}

static void step(void)
{
    tecs_defer(world);
    act_thrice();
    tecs_commit(world);
    tecs_update(world, 1 / 60.0);
    collide();
    look();
}

// ---- Comparing ----

typedef struct outcome {
    uint64_t traces[STEPS], outlines;
    tecs_buffer snapshot;
} outcome;

static outcome go_on(void)
{
    outcome o = {0};
    for (int i = 0; i < STEPS; i++) {
        step();
        o.traces[i] = tecs_resource(world, Play)->trace;
    }
    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    for (uint32_t i = 0; i < outlines->count; i++)
        o.outlines = tecs_hash_word(o.outlines) + outlines->chains[i].hash;
    assert_true(tecs_save(world, &o.snapshot, NULL));
    return o;
}

// A short way ahead, the pieces are often still those of the snapshot, and stay in place.
static void look_ahead(int play)
{
    tecs_resource(world, Play)->seed += 1000;
    for (int i = 0; i < play % 3; i++)
        act();
    tecs_update(world, 1 / 30.0);
}

static void expect_to_go_on_as(const outcome *original, int play, const char *where)
{
    restore();
    look_ahead(play);
    restore();
    expect_notes("");
    outcome o = go_on();
    for (int i = 0; i < STEPS; i++)
        if (o.traces[i] != original->traces[i])
            fail_msg("play %d, restored in %s, departs at step %d", play, where, i);
    if (o.outlines != original->outlines)
        fail_msg("play %d, restored in %s, has other outlines", play, where);
    if (o.snapshot.size != original->snapshot.size ||
        memcmp(o.snapshot.data, original->snapshot.data, o.snapshot.size) != 0)
        fail_msg("play %d, restored in %s, saves other bytes", play, where);
    tecs_buffer_free(&o.snapshot);
}

static void change_level(void)
{
    tecs_despawn_batch(roots);
    enter_level(4);
}

static void check_play(int play, bool saves_in_a_system)
{
    begin_run();
    tecs_set_resource(world, TECS(Play, .seed = (uint64_t)play << 32));
    for (int i = 0; i < STEPS; i++)
        step();
    if (saves_in_a_system) { // a snapshot does not say in which order several maps are about to go
        tecs_despawn_batch(roots);
        enter_level(3);
    }
    tecs_defer(world);
    if (saves_in_a_system) {
        change_level();
        save();
    } else {
        act_thrice();
    }
    tecs_commit(world);
    if (!saves_in_a_system)
        save();
    outcome original = go_on();
    expect_to_go_on_as(&original, play, "the same world");
    begin_run();
    expect_to_go_on_as(&original, play, "a new world");
    tecs_buffer_free(&original.snapshot);
}

static void write_levels(void)
{
    for (int i = 0; i < 3; i++)
        write_level(levels[i], i == 2, (uint64_t)i << 32);
    write_json("all.world", "{'maps':[{'fileName':'field.tmx'},{'fileName':'cave.tmx','x':-272}]}");
}

TEST(random_plays_go_on_as_the_original)
{
    write_levels();
    for (int play = 1; play <= PLAYS; play++)
        check_play(play, false);
}

TEST(a_level_change_that_is_saved_before_its_barrier_goes_on_as_the_original)
{
    write_levels();
    for (int play = 1; play <= PLAYS; play++)
        check_play(play, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(random_plays_go_on_as_the_original),
        CASE(a_level_change_that_is_saved_before_its_barrier_goes_on_as_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
