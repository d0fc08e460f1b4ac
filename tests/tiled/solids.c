// What in a map collides, and where.
#include "support.h"

#include <tecs/ecs/embed.h>

// Tile 1 is solid, 2 has a box in its top left corner, 3 is a platform, and 4 is plain.
#define SHAPED                                                                                              \
    ATLAS_WITH("<tile id='0'>" PROPERTY(                                                                    \
        "collides", "true") "</tile>"                                                                       \
                            "<tile id='1'><objectgroup><object width='4' height='2'/></objectgroup></tile>" \
                            "<tile id='2'><objectgroup><object width='8' height='2'>" PROPERTY(             \
                                "oneWay", "true") "</object></objectgroup></tile>")
#define ONE_CELL GRID "width='1' height='1'"

static bool is_solid(float x, float y)
{
    return tecs_overlaps(world, x, y, 0, 0);
}

TEST(shapes_flip_as_pictures_do)
{
    shown s = show_map(ONE_CELL, SHAPED LAYER("0"));
    for (uint32_t flags = 0; flags < 8; flags++) {
        assert_true(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 2 | flags << 29));
        draw(0, 0, 8, 8);
        for (int i = 0; i < 64; i++) {
            int x = i % 8, y = i / 8;
            bool in_box = pixel(x, y) >> 24 < 8 + 4 && (pixel(x, y) >> 16 & 255) < 2;
            assert_int_equal(is_solid((float)x + 0.5F, (float)y + 0.5F), in_box);
        }
    }
}

TEST(a_floor_is_one_outline_across_chunks_and_layers)
{
    shown s = show_map(GRID "infinite='1'", SHAPED "<layer/><layer/>");
    for (int x = -20; x < 20; x++)
        assert_true(tecs_tiled_set_tile(world, s.handle, x > 5, x, 0, 1));
    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    assert_true(outlines->count == 1 && outlines->chains[0].count == 4);

    Transform2D at = {.x = -150, .y = -2, .scale_x = 1, .scale_y = 1};
    Body2D body = {.width = 4, .height = 4, .platformer = true};
    for (int step = 0; step < 300; step++)
        tecs_move_and_slide(world, &at, &body, 1, 1);
    assert_float_equal(at.x, 150, 0.01);
    assert_true(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 4));
    assert_int_equal(tecs_collision_outlines(world, NULL)->count, 2);
}

TEST(layers_decide_by_their_visibility_and_a_property)
{
    show_map(GRID "width='4' height='1'", SHAPED
             "<layer visible='0'>" CSV("1,0,0,0") "</layer>"
                                                  "<layer visible='0' offsety='4'>" PROPERTY("collides", "true")
                                                      CSV("0,4,0,0") "</layer>"
                                                                     "<layer>" PROPERTY("collides", "false")
                                                                         CSV("0,0,1,0") "</layer>" LAYER("0,0,0,4"));
    assert_true(is_solid(12, 11));
    assert_false(is_solid(4, 4) || is_solid(12, 3) || is_solid(20, 4) || is_solid(28, 4));
}

TEST(a_platform_stops_only_what_comes_from_above)
{
    show_map(ONE_CELL, SHAPED LAYER("3"));
    tecs_hit hit;
    assert_true(tecs_raycast(world, 4, -10, 4, 10, &hit) && hit.one_way && hit.y == 0);
    assert_false(tecs_raycast(world, 4, 10, 4, -10, NULL));
}

TEST(objects_collide_by_their_tiles_shapes_or_a_property)
{
    show_map(ONE_CELL, SHAPED
             "<objectgroup><object gid='2' x='100' y='16' width='16' height='16'/><object x='200' width='9' "
             "height='9'/></objectgroup>"
             "<objectgroup>" PROPERTY(
                 "collides", "true") "<object x='300' width='20' height='10'><ellipse/></object>"
                                     "<object x='400' width='20' height='10' rotation='90'><capsule/></object><object "
                                     "x='500'><polyline points='0,0 0,9'/></object></objectgroup>");
    assert_true(is_solid(107, 3) && is_solid(310, 1) && is_solid(391, 5) && tecs_raycast(world, 490, 4, 510, 4, NULL));
    assert_false(is_solid(109, 3) || is_solid(204, 4) || is_solid(301, 1) || is_solid(390.5F, 0.5F));
}

TEST(isometric_cells_and_shapes_are_diamonds)
{
    show_map("orientation='isometric' tilewidth='32' tileheight='16' width='3' height='1'",
             "<tileset firstgid='1' tilewidth='32' tileheight='32'><grid orientation='isometric' width='32' "
             "height='16'/><image source='a.png'/>"
             "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>"
             "<tileset firstgid='2' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>"
             "<layer>" PROPERTY("collides", "true") CSV("1,2,1") "</layer>");
    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    assert_true(outlines->count == 1 && outlines->chains[0].count == 4);
    assert_true(is_solid(16, 1) && is_solid(48, 31) && !is_solid(2, 2));
}

static bool only_plain(const tecs_tiled_layer *layer, const tecs_tiled_tile *tile, uint32_t gid, void *user)
{
    (void)user;
    return strcmp(layer->name, "ground") == 0 && tile->id == 3 && gid == 4;
}

TEST(a_filter_decides_instead_in_c_and_in_a_host)
{
    write_map(GRID "width='2' height='1'", SHAPED LAYER("1,4"));
    for (int host_callback = 0; host_callback < 2; host_callback++) {
        renew_world();
        tecs_tiled_options options = {
            .filter = {.call = host_callback ? NULL : only_plain, .host_callback = host_callback}};
        tecs_tiled_spawn(world, tecs_tiled_load(world, "map.tmx"), &options);
        tecs_call_iterator iterator;
        tecs_calls_begin_waiting(world, &iterator);
        while (tecs_calls_next(world, &iterator))
            if (((const tecs_tiled_question *)iterator.event)->gid == 4)
                tecs_tiled_affirm(world, iterator.event);
        assert_true(!is_solid(4, 4) && is_solid(12, 4));
    }
}

TEST(boundaries_go_where_the_map_goes_and_can_be_switched_off)
{
    shown s = show_map(ONE_CELL, SHAPED LAYER("1"));
    tecs_get_mut(world, s.root, Transform2D)->x = 50;
    assert_true(is_solid(54, 4) && !is_solid(4, 4));
    for (int on = 0; on < 2; on++) {
        tecs_get_mut(world, s.root, Tilemap)->collision = on;
        tecs_update(world, 0);
        assert_int_equal(is_solid(54, 4), on);
    }
    tecs_defer(world);
    tecs_tiled_unload(world, s.handle);
    assert_false(is_solid(54, 4));
    tecs_commit(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(shapes_flip_as_pictures_do),
        CASE(a_floor_is_one_outline_across_chunks_and_layers),
        CASE(layers_decide_by_their_visibility_and_a_property),
        CASE(a_platform_stops_only_what_comes_from_above),
        CASE(objects_collide_by_their_tiles_shapes_or_a_property),
        CASE(isometric_cells_and_shapes_are_diamonds),
        CASE(a_filter_decides_instead_in_c_and_in_a_host),
        CASE(boundaries_go_where_the_map_goes_and_can_be_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
