// Each allocation fails in turn, in each step of a map's life. That gives an error or does no harm, and whatever is
// tried again comes out as if nothing had happened.
#include "support.h"

#include "base/hash.h"
#include "support/allocations.h"

#include <tecs/overlap.h>

static tecs_map map;
static tecs_entity root;
static tecs_buffer snapshot;

static void write_game(void)
{
    write_sheet("b.png", 8, 8, 2);
    write_json("game.tiled-project", "{'propertyTypes':[{'type':'class','name':'Wall','members':[{'name':'collides',"
                                     "'type':'bool','value':true}]}]}");
    write_json("s.tsj", "{'tilewidth':8,'tileheight':8,'image':'a.png','tiles':[{'id':0,'type':'Wall'},"
                        "{'id':1,'objectgroup':{'objects':[{'width':8,'height':8,'ellipse':true}]}},"
                        "{'id':2,'animation':[{'tileid':0,'duration':9}]}]}");
    write_file("t.tx", "<template><tileset firstgid='1' source='s.tsj'/><object gid='2'/></template>");
    write_map(GRID "width='2' height='2' infinite='1'",
              "<tileset firstgid='1' source='s.tsj'/><tileset firstgid='17'><tile id='0'><image source='b.png'/></tile>"
              "</tileset><group>" LAYER(
                  "1,2,3,17") "</group><layer><data encoding='base64' compression='zlib'>"
                              "eJxjYUAARiAGAABUAAY=</data></layer><objectgroup><object id='1' template='t.tx' x='20'/>"
                              "<object id='2' type='Door'/><object id='3' type='Wall' x='50'><polygon points='0,0 9,0 "
                              "0,9'/></object>"
                              "</objectgroup><imagelayer><image source='b.png'/></imagelayer>");
    write_json("room_1_0.tmj", "{" JSON_GRID JSON_ATLAS "'layers':[{'type':'tilelayer','data':[1,2,3,4]}]}");
    write_json("all.world",
               "{'maps':[{'fileName':'map.tmx'}],'patterns':[{'regexp':'_(\\\\d)_(\\\\d)','multiplierX':99}]}");
}

static tecs_entity make_door(tecs_world *in, const tecs_tiled_placement *placement, void *user)
{
    (void)placement, (void)user;
    return tecs_spawn(in, TECS(Hitbox2D, .radius = 9, .senses = 1));
}

// ---- The steps ----

static bool install(void)
{
    return tecs_tiled_install(world) && tecs_tiled_register_object(world, .class_name = "Door", .call = make_door);
}

static bool load(void)
{
    return tecs_tiled_load(world, "all.world").id && (map = tecs_tiled_load(world, "map.tmx")).id;
}

// A map that was shown in part is despawned first.
static bool spawn(void)
{
    tecs_despawn(world, root);
    root = tecs_tiled_spawn(world, tecs_tiled_load(world, "all.world"), &(tecs_tiled_options){.collision = true});
    return root;
}

static bool collide(void)
{
    Transform2D at = {.x = 4, .y = -20};
    return tecs_raycast(world, 4, -20, 4, 20, NULL) && tecs_overlaps(world, 52, 2, 1, 1) &&
           tecs_move_and_slide(world, &at, &(Body2D){.width = 2, .height = 2}, 0, 30) &&
           tecs_collision_outlines(world, NULL);
}

static bool edit(void)
{
    return tecs_tiled_set_tile(world, map, 0, 1, 0, 3) && tecs_tiled_set_tile(world, map, 0, -40, 70, 1 | D) &&
           tecs_tiled_set_tile(world, map, 0, 1, 1, 2) && tecs_tiled_set_tile(world, map, 1, 0, 0, 17);
}

static bool try_save(void)
{
    return tecs_save(world, &snapshot, NULL);
}

static bool try_restore(void)
{
    return tecs_restore(world, snapshot.data, snapshot.size);
}

static bool reload(void)
{
    return tecs_tiled_reload(world, "s.tsj");
}

static bool (*const steps[])(void) = {install, load, spawn, collide, edit, collide, try_save, reload, try_restore};

// ---- Running them ----

static void begin_run(void)
{
    renew_bare_world();
    root = 0;
    tecs_buffer_free(&snapshot);
}

// Of the cells that chunks show, the number of sprites and objects, and the outlines.
static uint64_t fingerprint(void)
{
    uint64_t sum = count_of(Sprite) << 8 | count_of(TiledObject);
    tecs_query *chunks = tecs_query_create(world, .include = TECS_TYPES(TileChunk));
    tecs_each (rows, chunks)
        for (int i = 0; i < rows->count; i++)
            sum += tecs_hash(tecs_column(rows, TileChunk)[i].tiles, sizeof tecs_column(rows, TileChunk)->tiles);
    tecs_query_destroy(chunks);
    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    for (uint32_t i = 0; i < outlines->count; i++)
        sum += tecs_hash(outlines->chains[i].points, outlines->chains[i].count * sizeof(tecs_point));
    return sum;
}

static void run_up_to(size_t end)
{
    begin_run();
    for (size_t i = 0; i < end; i++)
        assert_true(steps[i]());
    assert_string_equal(errors, "");
}

static void fail_each_in(size_t step, void (*fail_from)(size_t))
{
    run_up_to(step + 1);
    uint64_t wanted = fingerprint();
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        run_up_to(step);
        fail_from(n);
        bool done = steps[step]();
        failed = stop_failing();
        bool reported = *errors, left_behind = strstr(errors, "tecs_despawn");
        if (reported)
            expect_error("out of memory");
        if (fail_from == fail_allocations_from || left_behind)
            continue; // what could not be taken back stays, so it is enough that the world ends cleanly
        if (!(reported ? steps[step]() : done) || *errors || fingerprint() != wanted)
            fail_msg("step %zu, allocation %zu, %s: %s", step, n, reported ? "tried again" : "not reported", errors);
    }
}

TEST(one_allocation_fails)
{
    write_game();
    for (size_t step = 0; step < sizeof steps / sizeof *steps; step++)
        fail_each_in(step, fail_allocation);
    tecs_buffer_free(&snapshot);
}

TEST(all_fail_from_one_on)
{
    write_game();
    for (size_t step = 0; step < sizeof steps / sizeof *steps; step++)
        fail_each_in(step, fail_allocations_from);
    tecs_buffer_free(&snapshot);
}

TEST(overlaps_are_found_once_there_is_memory)
{
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        renew_world();
        tecs_entity trigger = tecs_spawn(world, TECS(Hitbox2D, .radius = 9, .senses = 1)), found[8];
        assert_true(tecs_spawn_batch(world, 5, NULL, TECS(Hitbox2D, .radius = 1)));
        fail_allocation(n);
        if (tecs_overlap_install(world))
            tecs_update(world, 0.02F);
        failed = stop_failing();
        errors[0] = 0;
        assert_true(tecs_overlap_install(world));
        tecs_update(world, 0.02F);
        assert_int_equal(tecs_sensed(world, trigger, found, 8), 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(one_allocation_fails),
        CASE(all_fail_from_one_on),
        CASE(overlaps_are_found_once_there_is_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
