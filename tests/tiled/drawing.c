// How maps look, beyond the faults of other loaders.
#include "support.h"

#define ONE_CELL GRID "width='1' height='1'"
#define BLINKING                                                                              \
    ATLAS_WITH("<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' " \
               "duration='200'/></animation></tile>")

TEST(the_render_order_holds_across_chunks_tilesets_and_sprites)
{
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    for (int sheet = 2; sheet <= 4; sheet++)
        write_sheet((const char *[]){"b.png", "c.png", "d.png"}[sheet - 2], 16, 16, sheet);
    for (int order = 0; order < 4; order++) {
        renew_world();
        write_file("map.tmx",
                   "<map " GRID "infinite='1' renderorder='%s'>"
                   "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.png'/></tileset>"
                   "<tileset firstgid='5' tilewidth='16' tileheight='16'><image source='b.png'/></tileset>"
                   "<tileset firstgid='6'><tile id='0'><image source='c.png'/></tile><tile id='1'><image "
                   "source='d.png'/></tile></tileset>"
                   "<layer>" CSV("<chunk x='-1' y='-1' width='2' height='2'>7,5,6,1</chunk>") "</layer></map>",
                   orders[order]);
        show_file("map.tmx");
        draw(0, -8, 1, 1); // where all four overlap
        assert_int_equal(pixel(0, -8) >> 8 & 255, order + 1);
    }
}

TEST(tiles_can_be_fitted_to_the_grid)
{
    write_plain("b.png", 4, 2, 0x102030ff);
    show_map(
        GRID "width='3' height='1'",
        "<tileset firstgid='1' tilewidth='4' tileheight='2' tilerendersize='grid'><image source='b.png'/></tileset>"
        "<tileset firstgid='2' tilewidth='4' tileheight='2' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<image source='b.png'/></tileset>" LAYER("1,2,%u"),
        2 | D);
    draw(0, 0, 24, 8);
    for (int i = 0; i < 64; i++) {
        int x = i % 8, y = i / 8;
        expect_pixel(x, y, 0x102030ff);
        expect_pixel(8 + x, y, y >= 2 && y < 6 ? 0x102030ff : 0);
        expect_pixel(16 + x, y, x >= 2 && x < 6 ? 0x102030ff : 0);
    }
}

TEST(a_collections_tile_may_be_part_of_its_image)
{
    show_map(ONE_CELL, "<tileset firstgid='1'><tile id='0' x='3' y='5' width='4' height='6'><image "
                       "source='a.png'/></tile></tileset>" LAYER("1"));
    draw(0, 0, 8, 8);
    expect_pixel(0, 2, FROM(1, 3, 5));
    expect_pixel(3, 7, FROM(1, 6, 10));
    expect_pixel(4, 7, 0);
}

// Two frames of 2 x 1 pixels: red and green, and then blue twice.
static void write_aseprite(const char *name)
{
    static const uint8_t header[128] = {[4] = 0xe0, 0xa5, [6] = 2, [8] = 2, [10] = 1, [12] = 32, [14] = 1};
    static const uint8_t layer[24] = {24, [4] = 0x04, 0x20, [6] = 1, [18] = 255};
    static const uint8_t cel[26] = {34, [4] = 0x05, 0x20, [12] = 255, [22] = 2, [24] = 1};
    static const uint8_t pixels[2][8] = {{255, 0, 0, 255, 0, 255, 0, 255}, {0, 0, 255, 255, 0, 0, 255, 255}};
    FILE *file = fopen(path_of(name), "wb");
    assert_non_null(file);
    fwrite(header, 1, sizeof header, file);
    for (int i = 0; i < 2; i++) {
        const uint8_t frame[16] = {i ? 50 : 74, [4] = 0xfa, 0xf1, [6] = 2 - i, [8] = 100};
        fwrite(frame, 1, sizeof frame, file);
        fwrite(layer, 1, i ? 0 : sizeof layer, file);
        fwrite(cel, 1, sizeof cel, file);
        fwrite(pixels[i], 1, sizeof pixels[i], file);
    }
    assert_int_equal(fclose(file), 0);
}

TEST(an_aseprite_file_shows_its_first_frame)
{
    const uint32_t red = 0xff0000ff, green = 0x00ff00ff;
    write_aseprite("b.aseprite");
    shown s =
        show_map("orientation='orthogonal' tilewidth='1' tileheight='1' width='4' height='1'",
                 "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='b.aseprite'/></tileset>"
                 "<tileset firstgid='9'><tile id='0'><image source='b.aseprite'/></tile></tileset>"
                 "<imagelayer offsety='1'><image source='b.aseprite'/></imagelayer>"
                 "<imagelayer offsety='3' repeatx='1'><image source='b.aseprite'/></imagelayer>" LAYER("2,1,9,0"));
    assert_int_equal(s.map->tilesets[0].count, 2);
    const uint32_t expected[5][5] = {{green, red, red, green}, {red, green}, {0}, {red, green, red, green, red}};
    draw(0, 0, 5, 5);
    for (int i = 0; i < 25; i++)
        expect_pixel(i % 5, i / 5, expected[i / 5][i % 5]);
}

TEST(an_oblique_map_shears_places_but_not_pictures)
{
    show_map("orientation='oblique' skewx='3' skewy='2' tilewidth='8' tileheight='8' width='2' height='2'",
             ATLAS LAYER("0,0,0,1"));
    draw(0, 0, 32, 32);
    expect_pixel(14, 10, FROM(1, 0, 0));
    expect_pixel(21, 17, FROM(1, 7, 7));
}

TEST(hexagonal_tiles_turn_about_their_centre)
{
    write_sheet("b.png", 8, 8, 2);
    show_map("orientation='hexagonal' hexsidelength='4' tilewidth='8' tileheight='8' width='2' height='1'",
             ATLAS "<tileset firstgid='17'><tile id='0'><image source='b.png'/></tile></tileset>" LAYER("%u,%u"),
             1 | D | TECS_TILED_TURN_120, 17 | D | TECS_TILED_TURN_120);
    draw(0, 0, 16, 8);
    expect_pixel(1, 2, FROM(1, 6, 5));
    expect_pixel(9, 2, FROM(2, 6, 5));
}

TEST(a_tile_object_is_sized_turned_and_faded)
{
    show_map(ONE_CELL, ATLAS
             "<objectgroup><object gid='1' x='4' y='4' width='16' height='8' rotation='90'/>"
             "<object gid='1' x='20' y='8' opacity='0.6'/><object gid='1' x='20' y='20' visible='0'/></objectgroup>");
    draw(0, 0, 32, 24);
    expect_pixel(4, 4, FROM(1, 0, 7));
    expect_pixel(11, 19, FROM(1, 7, 0));
    expect_near(20, 0, 0x00000199);
    expect_pixel(20, 19, 0);
}

TEST(objects_are_ordered_by_y_or_by_index)
{
    show_map(ONE_CELL,
             ATLAS "<objectgroup><object gid='1' y='9'/><object gid='2' y='8'/></objectgroup><objectgroup "
                   "draworder='index'><object gid='1' x='8' y='9'/><object gid='2' x='8' y='8'/></objectgroup>");
    draw(0, 0, 16, 8);
    expect_pixel(0, 1, FROM(1, 0, 0));
    expect_pixel(8, 1, FROM(1, 8, 1));
}

TEST(an_image_layer_repeats)
{
    show_map(ONE_CELL, "<imagelayer offsetx='3' offsety='1' repeatx='1'><image source='a.png'/></imagelayer>");
    draw(-70, 0, 8, 40);
    expect_pixel(-70, 1, FROM(1, 23, 0));
    expect_pixel(-70, 33, 0);
}

TEST(a_fractional_offset_rounds_as_in_tiled)
{
    show_map(ONE_CELL, ATLAS "<layer offsetx='2.499' offsety='2.5'>" CSV("1") "</layer>");
    draw(0, 0, 8, 8);
    expect_pixel(2, 3, FROM(1, 0, 0));
}

TEST(a_layer_has_a_blend_mode)
{
    write_plain("b.png", 8, 8, 0x804020ff);
    show_map(ONE_CELL, "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='b.png'/></tileset>" LAYER(
                           "1") "<layer mode='multiply'>" CSV("1") "</layer><imagelayer mode='add'><image "
                                                                   "source='b.png'/></imagelayer>");
    draw(0, 0, 8, 8);
    expect_near(0, 0, 0xc05024ff);
}

TEST(parallax_and_the_background_show_in_a_game)
{
    shown s = show_map(ONE_CELL " backgroundcolor='#102030' parallaxoriginx='4'",
                       ATLAS "<layer parallaxx='0.5'>" CSV("1") "</layer>");
    tecs_camera(world)->x = 12;
    draw_frame(32, 32);
    expect_pixel(16 - 12 + 4, 16, FROM(1, 0, 0));
    expect_pixel(16 - 12 + 3, 16, 0x102030ff);
    tecs_despawn(world, s.root);
    assert_true(tecs_pipeline(world)->background.b == 0);

    tecs_pipeline(world)->background = (tecs_color){1, 0, 0, 1};
    show_file("map.tmx");
    assert_true(tecs_pipeline(world)->background.r == 1);
}

TEST(animations_follow_the_clock_unless_the_map_is_paused)
{
    shown s = show_map(ONE_CELL, BLINKING LAYER("1"));
    const double steps[] = {0, 0.1, 0.001, 0.198, 0.002};
    const int sources[] = {8, 8, 16, 16, 8};
    for (int i = 0; i < 5; i++) {
        tecs_update(world, steps[i]);
        draw(0, 0, 8, 8);
        expect_pixel(0, 0, FROM(1, sources[i], 0));
    }
    tecs_set(world, s.root, TECS(Paused));
    tecs_update(world, 0);
    tecs_update(world, 0.15);
    assert_int_equal(tecs_get(world, first_of(TileSource), Sprite)->x, 8);
}

TEST(a_frame_is_stretched_to_its_tile_and_one_without_time_stops)
{
    write_sheet("b.png", 16, 16, 2);
    show_map(ONE_CELL,
             "<tileset firstgid='1'><tile id='0'><image source='a.png'/><animation><frame tileid='0' duration='50'/>"
             "<frame tileid='1' duration='0'/></animation></tile><tile id='1'><image "
             "source='b.png'/></tile></tileset>" LAYER("1"));
    for (int i = 0; i < 3; i++) {
        tecs_update(world, 0.06);
        draw(0, -24, 32, 32);
        expect_pixel(31, -24, FROM(2, 15, 0));
    }
}

TEST(the_pieces_follow_their_root)
{
    shown s = show_map(GRID "width='2' height='1'", BLINKING LAYER("4,1"));
    tecs_set(world, s.root, TECS(Transform2D, .x = 40, .y = 2, .rotation = 1.5707964F, .scale_x = 2, .scale_y = 2));
    tecs_set(world, s.root, TECS(Tint, .b = 0));
    tecs_set(world, s.root, TECS(Unlit));
    tecs_update(world, 0);
    draw(0, 0, 48, 48);
    expect_pixel(39, 2, FROM(0, 24, 0));
    expect_pixel(24, 33, FROM(0, 15, 7));
    assert_int_equal(count_of(Unlit), 3);

    tecs_remove(world, s.root, Unlit);
    tecs_update(world, 0);
    assert_int_equal(count_of(Unlit), 0);
    tecs_set(world, s.root, TECS(Disabled));
    assert_int_equal(count_of(MapPiece), 0);
    tecs_remove(world, s.root, Disabled);
    assert_int_equal(count_of(MapPiece), 2);
}

TEST(a_character_walks_behind_and_before_the_trees_of_a_tile_layer)
{
    write_plain("hero.png", 8, 16, 0xff0000ff);
    shown s =
        show_map(GRID "width='1' height='2'",
                 ATLAS_WITH("<tile id='0'>" PROPERTY("ySortOffset", "8") "</tile>") "<layer>" PROPERTY("ySort", "true")
                     CSV("1,5") "</layer><objectgroup/>");
    assert_int_equal(s.map->layers[0].z, s.map->layers[1].z);
    tecs_entity hero = tecs_spawn(world, TECS(Sprite, .image = tecs_image_load(world, "hero.png")));
    for (int feet = 15; feet <= 17; feet += 2) {
        tecs_set(world, hero, TECS(Transform2D, .x = 4, .y = (float)feet - 8, .z = (float)s.map->layers[1].z));
        draw(0, 0, 8, 16);
        expect_pixel(1, 4, feet < 16 ? FROM(1, 1, 4) : 0xff0000ff);
        expect_pixel(1, 12, feet < 16 ? FROM(1, 1, 12) : 0xff0000ff);
    }
}

TEST(companion_images_light_chunks_animations_and_collections)
{
    write_plain("a_e.png", 32, 32, 0x00ff00ff);
    write_sheet("b.png", 8, 8, 2);
    write_plain("b_e.png", 8, 8, 0xff0000ff);
    show_map(GRID "width='3' height='1'",
             BLINKING "<tileset firstgid='17'><tile id='0'><image source='b.png'/></tile></tileset>" LAYER("4,1,17"));
    tecs_pipeline(world)->ambient_light = (tecs_color){0, 0, 0, 1};
    draw_frame(64, 64);
    expect_near(32 + 4, 36, 0x00ff00ff);
    expect_near(32 + 12, 36, 0x00ff00ff);
    expect_near(32 + 20, 36, 0xff0000ff);

    write_sheet("c.png", 8, 8, 3);
    write_sheet("c_n.png", 8, 9, 3);
    write_file("wrong.tmx",
               "<map " ONE_CELL
               "><tileset firstgid='1' tilewidth='8' tileheight='8'><image source='c.png'/></tileset></map>");
    expect_refusal("wrong.tmx", "c_n.png: is 8x9, but as a material map of c.png");
}

TEST(tiles_cast_shadows_by_a_property)
{
    write_plain("b.png", 32, 8, 0xffffffff);
    shown s =
        show_map(GRID "width='8' height='1'",
                 "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='b.png'/><tile "
                 "id='1'>" PROPERTY("occluderHeight", "1") "</tile><tile id='2'>" PROPERTY(
                     "occluderHeight", "1") "<animation><frame tileid='2' "
                                            "duration='9'/></animation></tile></tileset>" LAYER("1,1,1,1,1,1,1,1"));
    tecs_pipeline(world)->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_spawn(world, TECS(Transform2D, .x = 2, .y = 4), TECS(PointLight2D, .height = 30));
    for (uint32_t gid = 1; gid <= 4; gid++) {
        assert_true(tecs_tiled_set_tile(world, s.handle, 0, 2, 0, gid));
        draw_frame(128, 32);
        uint32_t behind = pixel(64 + 32, 20) >> 24;
        assert_in_range(behind, gid == 2 || gid == 3 ? 0 : 100, gid == 2 || gid == 3 ? 30 : 255);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_render_order_holds_across_chunks_tilesets_and_sprites),
        CASE(tiles_can_be_fitted_to_the_grid),
        CASE(a_collections_tile_may_be_part_of_its_image),
        CASE(an_aseprite_file_shows_its_first_frame),
        CASE(an_oblique_map_shears_places_but_not_pictures),
        CASE(hexagonal_tiles_turn_about_their_centre),
        CASE(a_tile_object_is_sized_turned_and_faded),
        CASE(objects_are_ordered_by_y_or_by_index),
        CASE(an_image_layer_repeats),
        CASE(a_fractional_offset_rounds_as_in_tiled),
        CASE(a_layer_has_a_blend_mode),
        CASE(parallax_and_the_background_show_in_a_game),
        CASE(animations_follow_the_clock_unless_the_map_is_paused),
        CASE(a_frame_is_stretched_to_its_tile_and_one_without_time_stops),
        CASE(the_pieces_follow_their_root),
        CASE(a_character_walks_behind_and_before_the_trees_of_a_tile_layer),
        CASE(companion_images_light_chunks_animations_and_collections),
        CASE(tiles_cast_shadows_by_a_property),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
