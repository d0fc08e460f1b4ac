// Memory and allocations grow with what a map holds, and not with how far apart that lies.
#include "support.h"

#include "support/allocations.h"

#define MAP "<map " GRID "width='1' height='1'>"
#define SOLID "<tile id='0'>" PROPERTY("collides", "true") "</tile>"

typedef struct cost {
    size_t allocations, bytes, snapshot;
} cost;

// From loading to a snapshot and back.
static cost cost_of(const char *name)
{
    renew_world();
    cost before = {allocations_made(), live_bytes(), 0};
    show_file(name);
    assert_non_null(tecs_collision_outlines(world, NULL));
    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL) && tecs_restore(world, snapshot.data, snapshot.size));
    size_t size = snapshot.size;
    tecs_buffer_free(&snapshot);
    return (cost){allocations_made() - before.allocations, live_bytes() - before.bytes, size};
}

// Arrays double, so ten times as much may take twenty times the bytes.
static void expect_linear(const char *name, const char *start, const char *item, int count, const char *end)
{
    write_repeated(name, start, item, count, end);
    cost few = cost_of(name);
    write_repeated(name, start, item, 10 * count, end);
    cost many = cost_of(name);
    assert_in_range(many.allocations, few.allocations, 11 * few.allocations);
    assert_in_range(many.bytes, few.bytes, 20 * few.bytes);
    assert_in_range(many.snapshot, few.snapshot, 11 * few.snapshot);
}

TEST(with_layers)
{
    expect_linear("map.tmx", MAP ATLAS_WITH(SOLID), "<layer offsetx='%1$d0'>" CSV("1") "</layer>", 300, "</map>");
}

TEST(with_tilesets)
{
    expect_linear("map.tmx", MAP,
                  "<tileset firstgid='%1$d00' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>", 300,
                  LAYER("100") "</map>");
}

TEST(with_objects)
{
    write_file("s.tsx", "<tileset tilewidth='8' tileheight='8'><image source='a.png'/>" SOLID "</tileset>");
    write_file("t.tx", "<template><tileset firstgid='1' source='s.tsx'/><object gid='1'/></template>");
    expect_linear("map.tmx", MAP "<objectgroup>", "<object id='%1$d' x='%1$d0' template='t.tx'/>", 2000,
                  "</objectgroup></map>");
}

TEST(with_the_maps_of_a_world)
{
    write_map(GRID "width='1' height='1'", ATLAS_WITH(SOLID) LAYER("1"));
    expect_linear("all.world", "{\"maps\":[", "{\"fileName\":\"map.tmx\",\"x\":%1$d0},", 200,
                  "{\"fileName\":\"map.tmx\"}]}");
}

TEST(instances_share_the_points_of_their_template)
{
    write_repeated("t.tx", "<template><object><polyline points='", "%1$d,0 ", 5000, "'/></object></template>");
    write_repeated("map.tmx", MAP "<objectgroup>", "<object template='t.tx'/>", 5000, "</objectgroup></map>");
    assert_in_range(cost_of("map.tmx").bytes, 0, 4 << 20);
}

TEST(two_tiles_a_million_cells_apart_are_tiny)
{
    show_map(GRID "width='1' height='1'", ATLAS LAYER("1"));
    draw(0, 0, 8, 8);
    write_file(
        "far.tmx",
        "<map orientation='orthogonal' tilewidth='16' tileheight='16' infinite='1'>" ATLAS_WITH(SOLID) "<layer>" CSV(
            "<chunk x='0' y='0' width='1' height='1'>1</chunk>"
            "<chunk x='1000000' y='1000000' width='1' height='1'>1</chunk>") "</layer></map>");
    cost far = cost_of("far.tmx");
    assert_in_range(far.bytes, 0, 1 << 20);
    assert_in_range(far.snapshot, 0, 8 << 10);
    assert_int_equal(count_of(TileChunk), 2);

    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    assert_true(outlines->count == 2 && outlines->chains[1].points[0].x == 16e6);
    tecs_hit hit;
    assert_true(tecs_raycast(world, 100, 108, 17e6F, 17e6F + 8, &hit) && hit.x == 16e6F);
    assert_true(tecs_overlaps(world, 16e6F + 8, 16e6F + 8, 0, 0));

    draw(0, 0, 16, 16);
    expect_pixel(1, 9, FROM(1, 1, 1));
    size_t bytes = live_bytes();
    draw(16000000, 16000000, 16, 16);
    expect_pixel(16000001, 16000009, FROM(1, 1, 1));
    assert_in_range(live_bytes(), 0, bytes + (1 << 20));
}

static tecs_entity make_door(tecs_world *in, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_entity door = tecs_spawn(in, TECS(Transform2D));
    assert_true(tecs_tiled_dress(in, door, placement));
    return door;
}

static bool is_first(const tecs_tiled_layer *layer, const tecs_tiled_tile *tile, uint32_t gid, void *user)
{
    (void)layer, (void)tile, (void)user;
    return gid == 1;
}

// Returns the image of the level, which has been unloaded.
static tecs_image play_level(int number)
{
    char image[16], name[16];
    snprintf(image, sizeof image, "%03d.png", number);
    snprintf(name, sizeof name, "%03d.tmx", number);
    write_sheet(image, 64, 64, number % 256);
    write_file(name,
               MAP ATLAS "<tileset firstgid='17' tilewidth='8' tileheight='8'><image source='%s'/></tileset>" LAYER(
                   "17") "<objectgroup><object id='1' type='Door' gid='18'/></objectgroup></map>",
               image);
    tecs_map map = tecs_tiled_load(world, name);
    tecs_tiled_spawn(world, map, &(tecs_tiled_options){.filter.call = is_first});
    assert_true(tecs_tiled_set_tile(world, map, 0, 0, 0, 1) && tecs_overlaps(world, 4, 4, 0, 0));
    save();
    restore();
    assert_non_null(tecs_image_describe(tecs_image_find(image)).pixels);
    tecs_tiled_unload(world, map);
    return tecs_image_find(image);
}

// What stays of a level is the names of its map and its image, with their records.
TEST(levels_that_are_unloaded_leave_only_their_names)
{
    tecs_tiled_register_object(world, .class_name = "Door", .call = make_door);
    tecs_image shared = tecs_image_load(world, "a.png");
    size_t bytes = 0, snapshot = 0;
    for (int level = 0; level < 300; level++) {
        assert_null(tecs_image_describe(play_level(level)).pixels);
        if (level == 100) {
            bytes = live_bytes();
            snapshot = saved.size;
        }
    }
    assert_non_null(tecs_image_describe(shared).pixels);
    assert_int_equal(tecs_stats(world).entities, 0);
    assert_int_equal(saved.size, snapshot);
    assert_in_range(live_bytes(), 0, bytes + (size_t)200 * 1024);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(with_layers),
        CASE(with_tilesets),
        CASE(with_objects),
        CASE(with_the_maps_of_a_world),
        CASE(instances_share_the_points_of_their_template),
        CASE(two_tiles_a_million_cells_apart_are_tiny),
        CASE(levels_that_are_unloaded_leave_only_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
