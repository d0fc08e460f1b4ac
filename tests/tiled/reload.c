// Files that are saved while the game runs.
#include "support.h"

#include <tecs/ecs/replug.h>

#define ROW GRID "width='2' height='1'"
#define SOLID_SECOND "<tile id='1'>" PROPERTY("collides", "true") "</tile>"

static void write_tileset(const char *tiles)
{
    write_file("a.tsx", "<tileset tilewidth='8' tileheight='8'><image source='a.png'/>%s</tileset>", tiles);
}

TEST(a_saved_map_replaces_the_old_and_keeps_the_games_edits)
{
    shown s = show_map(ROW, ATLAS "<layer id='1'>" CSV("1,1") "</layer>");
    assert_true(tecs_tiled_set_tile(world, s.handle, 0, 1, 0, 3 | H));
    uint32_t revision = s.map->revision;

    write_map(ROW, "<tileset firstgid='11' name='a' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>"
                   "<layer id='2'/><layer id='1'>" CSV("12,12") "</layer>");
    assert_false(tecs_tiled_reload(world, "other.tmx"));
    assert_true(tecs_tiled_reload(world, "./map.tmx"));
    assert_true(s.map == tecs_tiled_data(world, s.handle) && s.map->revision > revision && s.map->layer_count == 2);
    assert_int_equal(count_of(TileChunk), 1);
    draw(0, 0, 16, 8);
    expect_pixel(0, 0, FROM(1, 8, 0));
    expect_pixel(8, 0, FROM(1, 23, 0));
}

TEST(a_saved_tileset_changes_the_collision)
{
    write_tileset("");
    show_map(ROW, "<tileset firstgid='1' source='a.tsx'/>" LAYER("1,2"));
    assert_false(tecs_overlaps(world, 12, 4, 0, 0));
    write_tileset(SOLID_SECOND);
    tecs_defer(world);
    assert_true(tecs_tiled_reload(world, "a.tsx"));
    assert_true(tecs_overlaps(world, 12, 4, 0, 0));
    tecs_commit(world);
    assert_true(tecs_overlaps(world, 12, 4, 0, 0));
}

TEST(an_atlas_that_was_widened_is_cut_anew)
{
    show_map(ROW, ATLAS LAYER("5,0"));
    write_sheet("a.png", 64, 32, 2);
    assert_true(tecs_gfx_reload(world, "a.png") > 0 && tecs_tiled_reload(world, "a.png"));
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(2, 32, 0));
}

TEST(a_broken_file_leaves_the_old_map_until_it_is_mended)
{
    write_tileset(SOLID_SECOND);
    show_map(ROW, "<tileset firstgid='1' source='a.tsx'/>" LAYER("1,2"));
    write_file("a.tsx", "<tileset tilewidth='8' til");
    assert_true(tecs_tiled_reload(world, "a.tsx"));
    expect_error("a.tsx:1: invalid XML: the file ends too early");
    draw(0, 0, 16, 8);
    expect_pixel(8, 0, FROM(1, 8, 0));
    assert_true(tecs_overlaps(world, 12, 4, 0, 0));

    write_tileset("");
    assert_true(tecs_tiled_reload(world, "a.tsx"));
    assert_false(tecs_overlaps(world, 12, 4, 0, 0));
}

TEST(a_map_that_lacked_a_file_comes_when_that_is_saved)
{
    shown s = show_map(ROW, ATLAS LAYER("1,1"));
    write_map(ROW, "<tileset firstgid='1' source='a.tsx'/>" LAYER("2,2"));
    assert_true(tecs_tiled_reload(world, "map.tmx"));
    expect_error("a.tsx: No such file");
    write_tileset("");
    assert_true(tecs_tiled_reload(world, "a.tsx"));
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, 0, 0), 2);
}

TEST(a_saved_world_moves_adds_and_removes_its_maps)
{
    for (int i = 0; i < 3; i++)
        write_file((const char *[]){"a.tmx", "b.tmx", "c.tmx"}[i], "<map " ROW ">" ATLAS LAYER("%d,0") "</map>", i + 1);
    write_file("all.world", "{\"maps\":[{\"fileName\":\"a.tmx\"},{\"fileName\":\"b.tmx\",\"x\":8}]}");
    show_file("all.world");
    write_file("all.world", "{\"maps\":[{\"fileName\":\"a.tmx\",\"x\":16},{\"fileName\":\"c.tmx\"}]}");
    assert_true(tecs_tiled_reload(world, "all.world"));
    tecs_update(world, 0);
    draw(0, 0, 24, 8);
    expect_pixel(0, 0, FROM(1, 16, 0));
    expect_pixel(8, 0, 0);
    expect_pixel(16, 0, FROM(1, 0, 0));
}

static tecs_entity count_call(tecs_world *in, const tecs_tiled_placement *placement, void *calls)
{
    (void)in;
    (void)placement;
    ++*(int *)calls;
    return 0;
}

static void *to_second(void *pointer, void *calls)
{
    return pointer == calls ? (int *)calls + 1 : NULL;
}

static void plugin(tecs_world *in)
{
    assert_true(tecs_tiled_set_tile(in, show_file("map.tmx").handle, 0, 0, 0, 2));
}

TEST(a_plugin_that_runs_again_keeps_the_map_as_the_game_left_it)
{
    int calls[2] = {0};
    tecs_tiled_register_object(world, .class_name = "Door", .call = count_call, .user = calls);
    write_map(ROW, ATLAS LAYER("1,1") "<objectgroup><object type='Door'/></objectgroup>");
    for (int run = 0; run < 2; run++) {
        assert_true(tecs_replug_begin(world));
        tecs_add_plugin(world, plugin);
        assert_true(tecs_replug_end(world, true));
        tecs_map map = tecs_tiled_load(world, "map.tmx");
        assert_int_equal(tecs_tiled_get_tile(tecs_tiled_data(world, map), 0, 0, 0), run ? 3 : 2);
        assert_true(tecs_tiled_set_tile(world, map, 0, 0, 0, 3));
        assert_true(count_of(TileChunk) == 1 && calls[0] == 1);
    }
    tecs_tiled_rebind(world, to_second, calls);
    show_file("map.tmx");
    assert_true(calls[0] == 1 && calls[1] == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_saved_map_replaces_the_old_and_keeps_the_games_edits),
        CASE(a_saved_tileset_changes_the_collision),
        CASE(an_atlas_that_was_widened_is_cut_anew),
        CASE(a_broken_file_leaves_the_old_map_until_it_is_mended),
        CASE(a_map_that_lacked_a_file_comes_when_that_is_saved),
        CASE(a_saved_world_moves_adds_and_removes_its_maps),
        CASE(a_plugin_that_runs_again_keeps_the_map_as_the_game_left_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
