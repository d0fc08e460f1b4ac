// version1.snapshot was written by the last version that saved whole maps. Its game had loaded "seen.tmx", and showed
// "all.world", whose one map is "map.tmx". There it had set cell 0,0 to tile 6, flipped, cleared cell 1,0, collected
// the coin of object 1, and set the value of the other coin to 42.
#include "support.h"

TECS_COMPONENT(Coin, (int, value), (int, weight));

#define ROW GRID "width='3' height='1'"
#define TILESET(image, width)                                                                 \
    "<tileset name='a' tilewidth='8' tileheight='8'><image source='" image "' width='" #width \
    "' height='32'/></tileset>"
#define COIN(id, weight) "<object id='" #id "' type='Coin' x='" #id "0'>" PROPERTY("weight", #weight) "</object>"
#define CONTENTS(cells, objects)                                              \
    "<tileset firstgid='1' source='a.tsx'/><layer id='1' name='ground'>" CSV( \
        cells) "</layer><objectgroup id='2'>" objects "</objectgroup>"

static tecs_entity make_coin(tecs_world *in, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    return tecs_spawn(
        in, TECS(Coin, .value = 1, .weight = (int)tecs_tiled_number(placement->object->properties, "weight", 0)));
}

static void write_files_as_they_were(void)
{
    write_file("a.tsx", TILESET("a.png", 32));
    write_map(ROW, CONTENTS("1,2,3", COIN(1, 5) COIN(2, 5)));
    write_file("all.world", "{\"maps\":[{\"fileName\":\"map.tmx\"}]}");
}

static const tecs_tiled_map *restore_fixture(uint32_t first, uint32_t third)
{
    tecs_tiled_register_object(world, .class_name = "Coin", .call = make_coin);
    assert_true(tecs_snapshot_read(TECS_FIXTURE, &saved));
    restore();
    assert_int_equal(tecs_restore_version(world), 1);
    const tecs_tiled_map *map = tecs_tiled_data(world, tecs_get(world, first_of(WorldPart), Tilemap)->map);
    assert_int_equal(tecs_tiled_get_tile(map, 0, 0, 0), first | H);
    assert_int_equal(tecs_tiled_get_tile(map, 0, 1, 0), 0);
    assert_int_equal(tecs_tiled_get_tile(map, 0, 2, 0), third);
    assert_int_equal(count_of(TileChunk), 1);
    return map;
}

static void expect_the_coin(int weight)
{
    const Coin *coin = tecs_get(world, first_of(Coin), Coin);
    assert_true(coin->value == 42 && coin->weight == weight);
}

TEST(it_opens_whole_and_saves_in_todays_format)
{
    write_files_as_they_were();
    restore_fixture(6, 3);
    expect_notes("");
    assert_int_equal(count_of(Coin), 1);
    expect_the_coin(5);
    save();
    renew_world();
    restore();
    draw(0, 0, 24, 8);
    expect_pixel(0, 0, FROM(1, 15, 8));
    expect_pixel(8, 0, 0);
    expect_pixel(16, 0, FROM(1, 16, 0));
}

TEST(its_changes_are_applied_to_patched_files)
{
    write_files_as_they_were();
    assert_false(remove(path_of("a.png")));
    write_sheet("wider.png", 48, 32, 2);
    write_file("a.tsx", TILESET("wider.png", 48));
    write_map(ROW, CONTENTS("9,9,9", COIN(1, 5) COIN(2, 7) COIN(3, 5)));
    restore_fixture(8, 9);
    expect_notes("");
    assert_int_equal(count_of(Coin), 2);
    expect_the_coin(7);
}

TEST(a_size_that_the_files_have_always_misstated_moves_no_tile)
{
    write_files_as_they_were();
    write_sheet("a.png", 48, 32, 1);
    restore_fixture(6, 3);
}

TEST(its_own_copy_stands_in_for_a_file_that_is_gone)
{
    restore_fixture(6, 3);
    assert_non_null(strstr(notes, "map.tmx: the snapshot's own copy stands in for the file"));
    expect_the_coin(5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(it_opens_whole_and_saves_in_todays_format),
        CASE(its_changes_are_applied_to_patched_files),
        CASE(a_size_that_the_files_have_always_misstated_moves_no_tile),
        CASE(its_own_copy_stands_in_for_a_file_that_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
