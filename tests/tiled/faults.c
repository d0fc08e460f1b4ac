// The faults that users have reported against other loaders of Tiled's maps.
#include "support.h"

#include <locale.h>

#define BIG_SET(width, height) \
    "<tileset firstgid='1' tilewidth='" #width "' tileheight='" #height "'><image source='big.png'/></tileset>"
#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"

TEST(all_eight_flips_face_the_right_way)
{
    show_map(GRID "width='8' height='1'", ATLAS LAYER("%u,%u,%u,%u,%u,%u,%u,%u"), 1, 1 | H, 1 | V, 1 | H | V, 1 | D,
             1 | D | H, 1 | D | V, 1 | D | H | V);
    static const int sources[8][2] = {{1, 2}, {6, 2}, {1, 5}, {6, 5}, {2, 1}, {2, 6}, {5, 1}, {5, 6}};
    draw(0, 0, 64, 8);
    for (int i = 0; i < 8; i++)
        expect_pixel(8 * i + 1, 2, FROM(1, sources[i][0], sources[i][1]));
}

TEST(the_diagonal_flip_is_a_transpose)
{
    write_sheet("b.png", 8, 8, 2);
    show_map(GRID "width='2' height='1'",
             ATLAS "<tileset firstgid='17'><tile id='0'><image source='b.png'/></tile></tileset>" LAYER("%u,%u"), 1 | D,
             17 | D);
    draw(0, 0, 16, 8);
    for (int i = 0; i < 128; i++)
        expect_pixel(i % 16, i / 16, FROM(1 + i % 16 / 8, i / 16, i % 8));
}

TEST(a_turned_oblong_tile_keeps_its_bottom_left)
{
    write_sheet("big.png", 8, 16, 2);
    show_map(GRID "width='1' height='1'", BIG_SET(8, 16) LAYER("%u"), 1 | D);
    draw(0, -8, 20, 16);
    expect_pixel(0, 7, FROM(2, 7, 0));
    expect_pixel(15, 0, FROM(2, 0, 15));
    expect_pixel(0, -1, 0);
    expect_pixel(16, 0, 0);
}

TEST(a_gid_is_unsigned)
{
    shown s = show_map(GRID "width='1' height='1'", ATLAS LAYER("4026531846"));
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, 0, 0), 0xf0000006);
    assert_int_equal(tecs_tiled_tile_of(s.map, 0xf0000006).id, 5);
    draw(0, 0, 8, 8);
    expect_pixel(0, 1, FROM(1, 14, 15));
}

TEST(margin_and_spacing_move_the_source)
{
    show_map(GRID "width='1' height='1'", "<tileset firstgid='1' tilewidth='8' tileheight='8' margin='3' spacing='2'>"
                                          "<image source='a.png'/></tileset>" LAYER("6"));
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(1, 23, 13));
    expect_pixel(7, 7, FROM(1, 30, 20));
}

TEST(the_margin_is_taken_off_once)
{
    write_sheet("big.png", 256, 256, 2);
    shown s = show_map(GRID "width='1' height='1'",
                       "<tileset firstgid='1' tilewidth='31' tileheight='31' margin='1' spacing='1' columns='7'>"
                       "<image source='big.png' width='200' height='200'/></tileset>");
    assert_int_equal(s.map->tilesets[0].columns, 8);
    assert_int_equal(s.map->tilesets[0].count, 64);
}

TEST(the_last_column_needs_no_spacing)
{
    write_sheet("big.png", 26, 17, 2);
    show_map(GRID "width='2' height='1'", "<tileset firstgid='1' tilewidth='8' tileheight='8' spacing='1'>"
                                          "<image source='big.png'/></tileset>" LAYER("3,4"));
    draw(0, 0, 16, 8);
    expect_pixel(0, 0, FROM(2, 18, 0));
    expect_pixel(8, 0, FROM(2, 0, 9));
}

TEST(a_big_tile_shows_while_its_chunk_is_out_of_view)
{
    write_sheet("big.png", 200, 200, 2);
    show_map(GRID "width='1' height='1'", "<tileset firstgid='1' tilewidth='200' tileheight='200'>"
                                          "<tileoffset x='30' y='-20'/><image source='big.png'/></tileset>" LAYER("1"));
    draw(228, -213, 4, 4);
    expect_pixel(229, -212, FROM(2, 199, 0));
    expect_pixel(230, -212, 0);
    expect_pixel(229, -213, 0);
}

TEST(the_grid_gives_the_place_and_the_tile_the_size)
{
    write_sheet("big.png", 64, 128, 2);
    show_map("orientation='orthogonal' tilewidth='32' tileheight='32' width='2' height='2'",
             BIG_SET(64, 128) LAYER("0,0,0,1"));
    draw(0, -64, 128, 128);
    expect_pixel(32, 63, FROM(2, 0, 127));
    expect_pixel(95, -64, FROM(2, 63, 0));
    expect_pixel(31, 63, 0);
}

TEST(the_stagger_index_names_the_shifted_rows)
{
    for (int even = 0; even < 2; even++) {
        renew_world();
        show_map(even ? "orientation='staggered' staggerindex='even' tilewidth='8' tileheight='16' width='1' height='2'"
                      : "orientation='staggered' staggerindex='odd' tilewidth='8' tileheight='16' width='1' height='2'",
                 ATLAS LAYER("1,2"));
        draw(0, 0, 12, 24);
        expect_pixel(even ? 4 : 0, 8, FROM(1, 0, 0));
        expect_pixel(even ? 0 : 4, 16, FROM(1, 8, 0));
    }
}

TEST(the_lower_columns_of_a_hexagonal_row_are_in_front)
{
    show_map("orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='4' tilewidth='8' "
             "tileheight='8' width='3' height='2'",
             ATLAS LAYER("1,2,3,4,0,0"));
    draw(0, 0, 20, 16);
    expect_pixel(7, 5, FROM(1, 9, 1));
    expect_pixel(12, 5, FROM(1, 14, 1));
    expect_pixel(7, 9, FROM(1, 31, 1));
}

#define GAPPED                                                                                                   \
    "<tileset firstgid='1' tilecount='2'><tile id='9'><image source='c.png'/></tile><tile id='2'><image source=" \
    "'b.png'/></tile></tileset>"

TEST(the_ids_of_a_collection_have_gaps)
{
    write_sheet("b.png", 8, 8, 2);
    write_sheet("c.png", 8, 8, 3);
    shown s = show_map(GRID "width='2' height='1'", GAPPED LAYER("3,10"));
    assert_int_equal(tecs_tiled_gid(s.map, 0, 1), 0);
    draw(0, 0, 16, 8);
    expect_pixel(1, 1, FROM(2, 1, 1));
    expect_pixel(9, 1, FROM(3, 1, 1));
}

TEST(the_largest_first_gid_below_owns_a_tile)
{
    write_sheet("b.png", 8, 8, 2);
    write_sheet("c.png", 8, 8, 3);
    shown s = show_map(GRID "width='2' height='1'", "<tileset firstgid='11' tilewidth='8' tileheight='8' tilecount='1'>"
                                                    "<image source='a.png'/></tileset>" GAPPED LAYER("10,26"));
    assert_int_equal(s.map->problem_count, 0);
    draw(0, 0, 16, 8);
    expect_pixel(0, 0, FROM(3, 0, 0));
    expect_pixel(8, 0, FROM(1, 24, 24));
}

TEST(a_path_counts_from_the_file_that_holds_it)
{
    write_sheet("art/a.png", 8, 8, 2);
    write_file("sets/a.tsx", "<tileset tilewidth='8' tileheight='8'><image source='../art/a.png'/>"
                             "<properties><property name='f' type='file' value='b.ogg'/></properties></tileset>");
    shown s = show_map(GRID "width='1' height='1'", "<tileset firstgid='1' source='sets/a.tsx'/>" LAYER("1"));
    assert_string_equal(tecs_tiled_text(s.map->tilesets[0].properties, "f", ""), "sets/b.ogg");
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(2, 0, 0));
}

TEST(a_template_has_its_own_tileset)
{
    write_sheet("b.png", 16, 8, 2);
    write_file("b.tsx", "<tileset tilewidth='8' tileheight='8'><image source='b.png'/></tileset>");
    write_file("t/t.tx", "<template><tileset firstgid='1' source='../b.tsx'/><object gid='%u'/></template>", 2 | H);
    show_map(GRID "width='1' height='1'", ATLAS OBJECTS("<object id='1' template='t/t.tx' x='0' y='8'/>"));
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(2, 15, 0));
}

TEST(an_instance_inherits_what_it_omits)
{
    write_file("t.tx", "<template><object name='pond' type='Water' width='30' height='20'><ellipse/><properties>"
                       "<property name='depth' value='2'/><property name='fish' value='carp'/></properties></object>"
                       "</template>");
    shown s = show_map(GRID "width='1' height='1'",
                       OBJECTS("<object id='1' template='t.tx' height='5'>" PROPERTY("depth", "9") "</object>"));
    const tecs_tiled_object *pond = tecs_tiled_object_named(s.map, "pond");
    assert_true(pond->width == 30 && pond->height == 5 && pond->shape == TECS_TILED_ELLIPSE);
    assert_string_equal(pond->class_name, "Water");
    assert_int_equal(pond->properties.count, 2);
    assert_true(tecs_tiled_number(pond->properties, "depth", 0) == 9);
    assert_string_equal(tecs_tiled_text(pond->properties, "fish", ""), "carp");
}

TEST(a_tile_gives_only_defaults)
{
    shown s =
        show_map(GRID "width='1' height='1'",
                 ATLAS_WITH("<tile id='0'>" PROPERTY("gold", "1") "</tile>")
                     OBJECTS("<object id='1' gid='1'>" PROPERTY("gold", "50") "</object><object id='2' gid='1'/>"));
    assert_true(tecs_tiled_number(tecs_tiled_object_by_id(s.map, 1)->properties, "gold", 0) == 50);
    assert_true(tecs_tiled_number(tecs_tiled_object_by_id(s.map, 2)->properties, "gold", 0) == 1);
}

TEST(an_objects_own_class_replaces_its_tiles)
{
    write_json("p.tiled-project", "{'propertyTypes':["
                                  "{'name':'Crate','type':'class','members':[{'name':'hp','type':'int','value':1},"
                                  "{'name':'wood','type':'int','value':2},{'name':'mass','type':'int','value':3}]},"
                                  "{'name':'Boss','type':'class','members':[{'name':'hp','type':'int','value':500},"
                                  "{'name':'mass','type':'int','value':90}]}]}");
    shown s = show_map(GRID "width='1' height='1'",
                       ATLAS_WITH("<tile id='0' type='Crate'>" PROPERTY("mass", "7") "</tile>")
                           OBJECTS("<object id='1' gid='1' type='Boss'/><object id='2' gid='1'/>"));
    tecs_tiled_properties boss = tecs_tiled_object_by_id(s.map, 1)->properties;
    assert_int_equal(tecs_tiled_number(boss, "hp", 0), 500);
    assert_int_equal(tecs_tiled_number(boss, "mass", 0), 7);
    assert_null(tecs_tiled_find(boss, "wood"));
    assert_int_equal(tecs_tiled_number(tecs_tiled_object_by_id(s.map, 2)->properties, "hp", 0), 1);
}

TEST(type_and_class_are_one_thing)
{
    shown s = show_map(GRID "width='1' height='1'", ATLAS_WITH("<tile id='0' class='A'/><tile id='1' type='B'/>")
                                                        OBJECTS("<object id='1' class='C'/><object id='2' type='D'/>"));
    assert_string_equal(tecs_tiled_tile_of(s.map, 1).class_name, "A");
    assert_string_equal(tecs_tiled_tile_of(s.map, 2).class_name, "B");
    assert_string_equal(tecs_tiled_object_by_id(s.map, 1)->class_name, "C");
    assert_string_equal(tecs_tiled_object_by_id(s.map, 2)->class_name, "D");
}

TEST(layers_in_groups_are_drawn)
{
    shown s = show_map(GRID "width='1' height='1'",
                       ATLAS "<group offsetx='2' parallaxx='0.5'><group offsetx='3' offsety='1' parallaxx='0.5'>" LAYER(
                           "1") "</group></group><group visible='0'>" LAYER("2") "</group>");
    assert_true(s.map->layers[0].parallax.x == 0.25);
    draw(0, 0, 16, 16);
    expect_pixel(5, 1, FROM(1, 0, 0));
    expect_pixel(0, 0, 0);
}

TEST(tint_and_opacity_multiply_through_groups)
{
    write_plain("big.png", 8, 8, 0xc8c8c8ff);
    show_map(GRID "width='1' height='1'",
             BIG_SET(8, 8) "<group opacity='0.8' tintcolor='#80ffff'><layer opacity='0.75' tintcolor='#8080ff'>" CSV(
                 "1") "</layer></group>");
    draw(0, 0, 8, 8);
    expect_near(0, 0, 0x3264c899);
}

#define ISOMETRIC "orientation='isometric' tilewidth='32' tileheight='16' width='4' height='4'"

TEST(isometric_objects_count_in_tile_heights)
{
    shown s = show_map(ISOMETRIC, ATLAS OBJECTS("<object id='1' gid='1' x='48' y='16'/>"));
    tecs_tiled_point at = tecs_tiled_object_to_world(s.map, 48, 16);
    assert_true(at.x == 64 + 2 * 16 && at.y == 4 * 8);
    draw(80, 16, 32, 32);
    expect_pixel(92, 24, FROM(1, 0, 0));
}

TEST(tile_objects_stand_on_their_anchor)
{
    show_map(GRID "width='1' height='1'",
             ATLAS "<tileset firstgid='17' tilewidth='8' tileheight='8' objectalignment='topright'><image source="
                   "'a.png'/></tileset>" OBJECTS("<object gid='1' x='10' y='10'/><object gid='18' x='30' y='10'/>"));
    draw(0, 0, 32, 32);
    expect_pixel(10, 9, FROM(1, 0, 7));
    expect_pixel(10, 10, 0);
    expect_pixel(29, 10, FROM(1, 15, 0));
    expect_pixel(30, 10, 0);
}

TEST(an_infinite_map_reaches_as_far_as_its_chunks)
{
    shown s = show_map(GRID "width='2' height='2' infinite='1'",
                       ATLAS "<layer>" CSV("<chunk x='-18' y='-1' width='2' height='1'>0,2</chunk>"
                                           "<chunk x='40' y='3' width='1' height='1'>3</chunk>") "</layer>");
    tecs_tiled_rect bounds = tecs_tiled_bounds(s.map);
    assert_memory_equal(&bounds, (&(tecs_tiled_rect){-256, -128, 640, 256}), sizeof bounds);
    draw(bounds.x, bounds.y, bounds.width, bounds.height);
    expect_pixel(-136, -8, FROM(1, 8, 0));
    expect_pixel(320, 24, FROM(1, 16, 0));
}

TEST(a_property_of_several_lines_is_the_elements_text)
{
    shown s = show_map(GRID "width='1' height='1'",
                       "<properties><property name='sign'>Keep\r\n out &amp; away</property></properties>");
    assert_string_equal(tecs_tiled_text(s.map->properties, "sign", ""), "Keep\n out & away");
}

TEST(an_image_layer_has_a_colour_key)
{
    show_map(GRID "width='1' height='1'", "<imagelayer><image source='a.png' trans='020301'/></imagelayer>");
    draw(0, 0, 8, 8);
    expect_pixel(2, 3, 0);
    expect_pixel(3, 3, FROM(1, 3, 3));
}

TEST(numbers_ignore_the_locale_and_names_may_repeat)
{
    setenv("LOCPATH", TECS_LOCALE_DIR, 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
    write_file("map.tmj", "{\"orientation\":\"orthogonal\",\"tilewidth\":8,\"tileheight\":8,\"width\":1,\"height\":1,"
                          "\"layers\":[{\"type\":\"objectgroup\",\"opacity\":0.25}]}");
    shown xml = show_map(GRID "width='1' height='1'",
                         OBJECTS("<object id='1' name='twin' x='1.5'><polygon points='0.5,2.25 1,1'/></object>"
                                 "<object id='2' name='twin'/>"));
    shown json = show_file("map.tmj");
    setlocale(LC_NUMERIC, "C");
    const tecs_tiled_object *first = tecs_tiled_object_named(xml.map, "twin");
    assert_true(first->x == 1.5 && first->points[0].y == 2.25 && json.map->layers[0].opacity == 0.25F);
    assert_int_equal(xml.map->layers[0].object_count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(all_eight_flips_face_the_right_way),
        CASE(the_diagonal_flip_is_a_transpose),
        CASE(a_turned_oblong_tile_keeps_its_bottom_left),
        CASE(a_gid_is_unsigned),
        CASE(margin_and_spacing_move_the_source),
        CASE(the_margin_is_taken_off_once),
        CASE(the_last_column_needs_no_spacing),
        CASE(a_big_tile_shows_while_its_chunk_is_out_of_view),
        CASE(the_grid_gives_the_place_and_the_tile_the_size),
        CASE(the_stagger_index_names_the_shifted_rows),
        CASE(the_lower_columns_of_a_hexagonal_row_are_in_front),
        CASE(the_ids_of_a_collection_have_gaps),
        CASE(the_largest_first_gid_below_owns_a_tile),
        CASE(a_path_counts_from_the_file_that_holds_it),
        CASE(a_template_has_its_own_tileset),
        CASE(an_instance_inherits_what_it_omits),
        CASE(a_tile_gives_only_defaults),
        CASE(an_objects_own_class_replaces_its_tiles),
        CASE(type_and_class_are_one_thing),
        CASE(layers_in_groups_are_drawn),
        CASE(tint_and_opacity_multiply_through_groups),
        CASE(isometric_objects_count_in_tile_heights),
        CASE(tile_objects_stand_on_their_anchor),
        CASE(an_infinite_map_reaches_as_far_as_its_chunks),
        CASE(a_property_of_several_lines_is_the_elements_text),
        CASE(an_image_layer_has_a_colour_key),
        CASE(numbers_ignore_the_locale_and_names_may_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
