// A game is saved, its maps are patched, and another run restores the save: cells, pieces, filters and files.
#include "support.h"

#include <unistd.h>

#define ROW GRID "width='3' height='1'"
#define TILESET(first, name, image)                                                                             \
    "<tileset firstgid='" #first "' name='" name "' tilewidth='8' tileheight='8'><image source='" image "'/></" \
    "tileset>"
#define NAMED(id, name, cells) "<layer id='" #id "' name='" name "'>" CSV(cells) "</layer>"

TECS_RESOURCE(Levels, (tecs_map, kept), (tecs_map, left), TECS_PERSISTENT);

static void set(shown s, int layer, int x, uint32_t gid)
{
    assert_true(tecs_tiled_set_tile(world, s.handle, layer, x, 0, gid));
}

static const tecs_tiled_map *next_run(void)
{
    renew_world();
    restore();
    return tecs_tiled_data(world, tecs_get(world, first_of(Tilemap), Tilemap)->map);
}

static void expect_row(const tecs_tiled_map *map, int layer, uint32_t a, uint32_t b, uint32_t c)
{
    assert_int_equal(tecs_tiled_get_tile(map, layer, 0, 0), a);
    assert_int_equal(tecs_tiled_get_tile(map, layer, 1, 0), b);
    assert_int_equal(tecs_tiled_get_tile(map, layer, 2, 0), c);
}

TEST(only_the_cells_that_the_game_changed_outlast_a_repainting)
{
    shown s = show_map(ROW, ATLAS LAYER("1,1,1"));
    set(s, 0, 0, 2 | H);
    set(s, 0, 1, 2);
    set(s, 0, 1, 1);
    save();
    write_map(ROW, ATLAS LAYER("5,6,7"));
    expect_row(next_run(), 0, 2 | H, 6, 7);
    expect_notes("");
    draw(0, 0, 24, 8);
    expect_pixel(0, 0, FROM(1, 15, 0));
    expect_pixel(8, 0, FROM(1, 8, 8));

    tecs_tiled_unload(world, tecs_tiled_load(world, "map.tmx"));
    expect_row(show_file("map.tmx").map, 0, 5, 6, 7);
}

TEST(an_edit_keeps_its_picture_when_tilesets_are_added_reordered_widened_and_renamed)
{
    write_sheet("b.png", 16, 16, 2);
    shown s = show_map(ROW, TILESET(1, "a", "a.png") TILESET(17, "b", "b.png") LAYER("1,1,1"));
    set(s, 0, 0, 6);
    set(s, 0, 1, 20 | V);
    save();
    assert_false(remove(path_of("a.png")));
    write_sheet("wider.png", 48, 32, 3);
    write_sheet("new.png", 8, 8, 4);
    write_file("b.tsx", "<tileset name='other' tilewidth='8' tileheight='8'><image source='b.png'/></tileset>");
    write_map(ROW, TILESET(1, "new", "new.png") "<tileset firstgid='2' source='b.tsx'/>" TILESET(6, "a", "wider.png")
                       LAYER("6,6,6"));
    expect_row(next_run(), 0, 13, 5 | V, 6);
    expect_notes("");
    draw(0, 0, 24, 8);
    expect_pixel(0, 0, FROM(3, 8, 8));
    expect_pixel(8, 0, FROM(2, 8, 15));
}

TEST(an_edit_finds_its_layer_when_layers_are_added_reordered_renamed_and_made_again)
{
    shown s = show_map(ROW, ATLAS NAMED(1, "ground", "1,1,1") NAMED(2, "walls", "0,0,0") NAMED(3, "roof", "0,0,0"));
    for (int layer = 0; layer < 3; layer++)
        set(s, layer, layer, 10 + layer);
    save();
    write_map(ROW, ATLAS NAMED(5, "roof", "0,0,0") NAMED(4, "ground", "2,2,2") NAMED(2, "walls", "0,0,0")
                       NAMED(1, "floor", "1,1,1"));
    const tecs_tiled_map *map = next_run();
    expect_row(map, 0, 0, 0, 12);
    expect_row(map, 1, 2, 2, 2);
    expect_row(map, 2, 0, 11, 0);
    expect_row(map, 3, 10, 1, 1);
    expect_notes("");
}

TEST(edits_that_no_longer_fit_are_named)
{
    write_sheet("b.png", 16, 16, 2);
    shown s = show_map(GRID "width='4' height='1'",
                       ATLAS TILESET(17, "b", "b.png") NAMED(1, "ground", "1,1,1,1") NAMED(2, "walls", "0,0,0,0"));
    set(s, 0, 0, 18);
    set(s, 0, 1, 2);
    set(s, 0, 3, 2);
    set(s, 1, 1, 2);
    set(s, 1, 2, 2);
    save();
    write_map(ROW, ATLAS NAMED(1, "ground", "1,1,1"));
    expect_row(next_run(), 0, 1, 2, 1);
    expect_notes("map.tmx: layer \"ground\", cell 3,0: the game's edit is dropped, since the layer no longer reaches "
                 "there (1 such cell)\n"
                 "map.tmx: layer \"ground\", cell 0,0: the game's edit is dropped, since tile 1 of tileset \"b\" is "
                 "gone (1 such cell)\n"
                 "map.tmx: layer \"walls\", cell 1,0: the game's edit is dropped, since the layer is gone (2 such "
                 "cells)\n");
}

TEST(edits_follow_the_cells_of_a_map_that_was_resized)
{
    set(show_map(ROW, ATLAS LAYER("1,2,3")), 0, 1, 9);
    save();
    write_map(GRID "width='4' height='2'", ATLAS LAYER("1,2,3,4,5,6,7,8"));
    expect_row(next_run(), 0, 1, 9, 3);
    expect_notes("");

    write_map(GRID "width='5' height='2'", ATLAS LAYER("0,0,0,0,0,0,1,2,3,0"));
    const tecs_tiled_map *map = next_run();
    expect_row(map, 0, 0, 0, 0);
    assert_int_equal(tecs_tiled_get_tile(map, 0, 2, 1), 9);
    assert_non_null(strstr(notes, "map.tmx: resizing has moved its contents by 1,1 cells"));

    write_map(GRID "width='2' height='1'", ATLAS LAYER("2,3"));
    expect_row(next_run(), 0, 9, 3, 0);
    assert_non_null(strstr(notes, "by -1,0 cells"));

    write_map(GRID "width='4' height='1'", ATLAS LAYER("7,7,7,7"));
    expect_row(next_run(), 0, 7, 9, 7);
    assert_non_null(strstr(notes, "map.tmx: it was resized and repainted"));
}

TEST(the_edits_of_a_map_that_is_gone_wait_for_its_return)
{
    shown s = show_map(ROW, ATLAS LAYER("1,1,1"));
    set(s, 0, 1, 2);
    save();
    assert_false(remove(path_of("map.tmx")));
    assert_null(next_run());
    expect_notes("map.tmx: No such file or directory\n"
                 "map.tmx: the map cannot be read, so it is neither shown nor solid\n");
    tecs_update(world, 0.1);
    save();
    write_map(ROW, ATLAS LAYER("3,3,3"));
    expect_row(next_run(), 0, 3, 2, 3);
    assert_int_equal(count_of(TileChunk), 1);
}

TEST(a_broken_image_is_a_line_and_no_error)
{
    show_map(ROW, ATLAS LAYER("1,1,1"));
    save();
    renew_world();
    assert_false(truncate(path_of("a.png"), 50));
    assert_null(next_run());
    assert_non_null(strstr(notes, "a.png"));
}

TEST(a_save_does_not_grow_with_the_levels_seen)
{
    size_t first = 0;
    for (int level = 10; level < 40; level++) {
        char name[16];
        snprintf(name, sizeof name, "%d.tmx", level);
        write_file(name, "<map " ROW ">" ATLAS LAYER("1,2,3") "</map>");
        tecs_entity root = show_file(name).root;
        save();
        first = first ? first : saved.size;
        assert_int_equal(saved.size, first);
        tecs_despawn(world, root);
    }
}

TEST(a_handle_in_a_save_is_loaded_if_it_was)
{
    write_file("left.tmx", "<map " ROW "/>");
    write_file("kept.tmx", "<map " ROW "/>");
    tecs_set_resource(
        world, TECS(Levels, .kept = tecs_tiled_load(world, "kept.tmx"), .left = tecs_tiled_load(world, "left.tmx")));
    tecs_tiled_unload(world, tecs_resource(world, Levels)->left);
    save();
    renew_world();
    restore();
    Levels levels = *tecs_resource(world, Levels);
    assert_string_equal(tecs_tiled_data(world, levels.kept)->path, "kept.tmx");
    assert_null(tecs_tiled_data(world, levels.left));
    assert_int_equal(tecs_tiled_load(world, "left.tmx").id, levels.left.id);
}

TEST(a_loop_that_restores_keeps_what_was_saved_in_tiled)
{
    shown s = show_map(ROW, ATLAS LAYER("1,1,1"));
    set(s, 0, 0, 2);
    save();
    set(s, 0, 1, 2);
    write_map(ROW, ATLAS "<objectgroup/>" LAYER("1,1,3"));
    assert_true(tecs_tiled_reload(world, "map.tmx"));
    restore();
    expect_row(s.map, 1, 2, 1, 3);
}

TEST(a_tile_object_that_the_game_despawned_stays_gone)
{
    show_map(ROW, ATLAS "<objectgroup><object id='1' gid='1' y='8'/></objectgroup>");
    tecs_despawn(world, first_of(TileSource));
    save();
    next_run();
    assert_int_equal(count_of(TileSource), 0);
    save();
    write_map(ROW, ATLAS "<layer/><objectgroup><object id='2' gid='2'/><object id='1' gid='1'/></objectgroup>");
    next_run();
    assert_int_equal(count_of(TileSource), 1);
    assert_int_equal(tecs_get(world, first_of(TileSource), TileSource)->gid, 2);
}

// ---- Filters ----

static bool is_odd(const tecs_tiled_layer *layer, const tecs_tiled_tile *tile, uint32_t gid, void *user)
{
    (void)layer, (void)gid, (void)user;
    return tile->id % 2;
}

static void expect_solid(bool a, bool b, bool c)
{
    assert_int_equal(tecs_overlaps(world, 4, 4, 0, 0), a);
    assert_int_equal(tecs_overlaps(world, 12, 4, 0, 0), b);
    assert_int_equal(tecs_overlaps(world, 20, 4, 0, 0), c);
}

static tecs_map show_filtered(const char *name)
{
    tecs_map map = tecs_tiled_load(world, name);
    assert_true(tecs_tiled_spawn(world, map, &(tecs_tiled_options){.filter.call = is_odd}));
    return map;
}

TEST(a_filters_answers_outlast_the_process)
{
    write_map(ROW, ATLAS LAYER("1,2,3"));
    write_file("all.world", "{\"maps\":[{\"fileName\":\"map.tmx\"}]}");
    show_filtered("all.world");
    save();
    for (int run = 0; run < 2; run++) {
        next_run();
        expect_notes("");
        expect_solid(false, true, false);
        save();
    }
    assert_true(tecs_tiled_set_tile(world, tecs_tiled_load(world, "map.tmx"), 0, 0, 0, 16));
    expect_solid(true, true, false);
}

TEST(a_filters_answers_follow_their_tiles_until_it_is_set_again)
{
    write_map(ROW, ATLAS LAYER("1,2,3"));
    show_filtered("map.tmx");
    save();
    write_sheet("b.png", 24, 8, 2);
    write_map(ROW, TILESET(1, "b", "b.png") TILESET(4, "a", "a.png") "<objectgroup/>" LAYER("5,4,2"));
    next_run();
    assert_non_null(strstr(notes, "map.tmx: its layers or tiles have changed, but its collision filter is not there"));
    expect_solid(true, false, false);
    assert_true(tecs_tiled_set_filter(world, tecs_tiled_load(world, "map.tmx"), (tecs_tiled_filter){.call = is_odd}));
    expect_solid(true, false, true);
    restore();
    expect_notes("");
    expect_solid(true, false, true);
}

TEST(a_restore_takes_back_a_later_filter)
{
    show_map(ROW, ATLAS_WITH("<tile id='0'>" PROPERTY("collides", "true") "</tile>") LAYER("1,2,3"));
    save();
    show_filtered("map.tmx");
    expect_solid(false, true, false);
    restore();
    expect_solid(true, false, false);
}

// ---- Worlds ----

TEST(a_patched_world_moves_adds_and_removes_its_maps)
{
    for (int i = 0; i < 3; i++)
        write_file((const char *[]){"a.tmx", "b.tmx", "c.tmx"}[i], "<map " ROW ">" ATLAS LAYER("%d,0,0") "</map>",
                   i + 1);
    write_file("all.world", "{\"maps\":[{\"fileName\":\"a.tmx\"},{\"fileName\":\"b.tmx\",\"x\":8}]}");
    show_file("all.world");
    save();
    write_file("all.world", "{\"maps\":[{\"fileName\":\"a.tmx\",\"x\":16},{\"fileName\":\"c.tmx\"}]}");
    next_run();
    expect_notes("all.world: b.tmx is no longer among its maps, and is despawned with its objects\n");
    tecs_update(world, 0);
    draw(0, 0, 24, 8);
    expect_pixel(0, 0, FROM(1, 16, 0));
    expect_pixel(8, 0, 0);
    expect_pixel(16, 0, FROM(1, 0, 0));
}

TEST(a_map_of_a_world_that_the_game_disabled_stays_so)
{
    write_map(ROW, ATLAS LAYER("1,1,1"));
    write_file("all.world", "{\"maps\":[{\"fileName\":\"map.tmx\"}]}");
    show_file("all.world");
    tecs_update(world, 0);
    tecs_set(world, first_of(WorldPart), TECS(Disabled));
    save();
    next_run();
    tecs_update(world, 0);
    assert_int_equal(count_of(TileChunk), 0);
}

TEST(a_worlds_maps_join_the_state_of_the_world)
{
    write_map(ROW, ATLAS LAYER("1,1,1"));
    write_file("all.world", "{\"maps\":[{\"fileName\":\"map.tmx\"}]}");
    tecs_create_state(world, .name = "Level");
    tecs_create_state(world, .name = "Dialog");
    tecs_defer(world);
    tecs_push_state(world, "Level");
    show_file("all.world");
    tecs_push_state(world, "Dialog");
    tecs_commit(world);
    tecs_pop_state(world);
    assert_int_equal(count_of(TileChunk), 1);
    tecs_pop_state(world);
    assert_int_equal(tecs_stats(world).entities, 0);
}

TEST(an_unloaded_world_takes_the_maps_that_only_it_used)
{
    const char *names[] = {"own.tmx", "shared.tmx", "alone.tmx"};
    tecs_map parts[3];
    for (int i = 0; i < 3; i++) {
        write_file(names[i], "<map " ROW ">" ATLAS LAYER("1,1,1") "</map>");
        parts[i] = tecs_tiled_load(world, names[i]);
    }
    write_json("all.world", "{'maps':[{'fileName':'own.tmx'},{'fileName':'shared.tmx'},{'fileName':'alone.tmx'}]}");
    write_json("next.world", "{'maps':[{'fileName':'shared.tmx'}]}");
    tecs_map all = show_file("all.world").handle, next = tecs_tiled_load(world, "next.world");
    show_file("alone.tmx");

    tecs_tiled_unload(world, all);
    assert_null(tecs_tiled_data(world, parts[0]));
    assert_true(tecs_tiled_data(world, parts[1]) && tecs_tiled_data(world, parts[2]));
    assert_int_equal(count_of(TileChunk), 1);
    tecs_tiled_unload(world, next);
    assert_null(tecs_tiled_data(world, parts[1]));
    show_file("all.world");
    assert_int_equal(count_of(TileChunk), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(only_the_cells_that_the_game_changed_outlast_a_repainting),
        CASE(an_edit_keeps_its_picture_when_tilesets_are_added_reordered_widened_and_renamed),
        CASE(an_edit_finds_its_layer_when_layers_are_added_reordered_renamed_and_made_again),
        CASE(edits_that_no_longer_fit_are_named),
        CASE(edits_follow_the_cells_of_a_map_that_was_resized),
        CASE(the_edits_of_a_map_that_is_gone_wait_for_its_return),
        CASE(a_broken_image_is_a_line_and_no_error),
        CASE(a_save_does_not_grow_with_the_levels_seen),
        CASE(a_handle_in_a_save_is_loaded_if_it_was),
        CASE(a_loop_that_restores_keeps_what_was_saved_in_tiled),
        CASE(a_tile_object_that_the_game_despawned_stays_gone),
        CASE(a_filters_answers_outlast_the_process),
        CASE(a_filters_answers_follow_their_tiles_until_it_is_set_again),
        CASE(a_restore_takes_back_a_later_filter),
        CASE(a_patched_world_moves_adds_and_removes_its_maps),
        CASE(a_map_of_a_world_that_the_game_disabled_stays_so),
        CASE(a_worlds_maps_join_the_state_of_the_world),
        CASE(an_unloaded_world_takes_the_maps_that_only_it_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
