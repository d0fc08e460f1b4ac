// Images and tilesets that a map names but cannot have: gone, spelled with other capitals, or in a format that is not
// read.
#include "support.h"

#define SIZE GRID "width='2' height='1'"
#define GONE(size) "<tileset firstgid='17' tilewidth='8' tileheight='8'><image source='gone.png' " size "/></tileset>"
#define SIZED GONE("width='16' height='8'")
#define COLLECTION(first)                                                         \
    "<tileset firstgid='17'><tile id='0'><image source='a.png'/>" first "</tile>" \
    "<tile id='1'><image source='gone.png'/></tile></tileset>"

static char logged[1024];

static void keep_log(const char *message, void *user)
{
    (void)user;
    snprintf(logged, sizeof logged, "%s", message);
}

static shown show_with_warning(const char *content)
{
    renew_world();
    *logged = 0;
    tecs_set_log(keep_log, NULL);
    shown s = show_map(SIZE, "%s", content);
    tecs_set_log(NULL, NULL);
    assert_non_null(strstr(logged, "warning: map.tmx:2: gone.png: No such file"));
    return s;
}

TEST(what_nothing_visible_uses_is_a_warning)
{
    static const char *const maps[] = {
        ATLAS SIZED LAYER("1,2"),
        ATLAS GONE("") LAYER("1,2"),
        ATLAS COLLECTION("") LAYER("1,17"),
        ATLAS SIZED LAYER("1,2") "<group visible='0'>" LAYER("17,18") "</group>",
        ATLAS SIZED LAYER("1,2") "<objectgroup><object id='1' gid='17' visible='0'/></objectgroup>",
        ATLAS LAYER("1,2") "<imagelayer visible='0'><image source='gone.png'/></imagelayer>",
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        show_with_warning(maps[i]);
        draw(0, 0, 8, 8);
        expect_pixel(3, 4, FROM(1, 3, 4));
    }
}

TEST(what_is_visible_needs_its_image)
{
    static const char *const maps[] = {
        ATLAS SIZED LAYER("1,2147483666"),
        ATLAS GONE("") LAYER("1,30"),
        ATLAS COLLECTION("") LAYER("1,18"),
        ATLAS COLLECTION("<animation><frame tileid='1' duration='9'/></animation>") LAYER("1,17"),
        ATLAS SIZED "<objectgroup><object id='1' gid='17'/></objectgroup>",
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        write_map(SIZE, "%s", maps[i]);
        expect_refusal("map.tmx", "map.tmx:2: gone.png: No such file");
    }
}

TEST(an_edit_needs_the_image_until_it_is_back)
{
    shown s = show_with_warning(ATLAS SIZED LAYER("1,2") "<layer visible='0'>" CSV("0,0") "</layer>");
    assert_false(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 18 | H));
    expect_error("gone.png: No such file");
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, 0, 0), 1);
    assert_true(tecs_tiled_set_tile(world, s.handle, 1, 0, 0, 18));

    write_sheet("gone.png", 16, 8, 2);
    assert_true(tecs_tiled_reload(world, "gone.png"));
    assert_true(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 18));
    draw(0, 0, 8, 8);
    expect_pixel(1, 2, FROM(2, 9, 2));
}

TEST(a_saved_edit_outlives_its_image)
{
    write_sheet("gone.png", 16, 8, 2);
    shown s = show_map(SIZE, ATLAS SIZED LAYER("1,2"));
    assert_true(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 18));
    save();
    assert_false(remove(path_of("gone.png")));
    renew_world();
    restore();
    assert_non_null(strstr(notes, "cannot be shown: map.tmx:2: gone.png: No such file"));
    assert_int_equal(tecs_tiled_get_tile(tecs_tiled_data(world, tecs_tiled_load(world, "map.tmx")), 0, 0, 0), 18);
    draw(0, 0, 16, 8);
    expect_pixel(9, 2, FROM(1, 9, 2));
}

#define GONE_TSX(first_gid) "<tileset firstgid='" #first_gid "' source='gone.tsx'/>"

TEST(a_missing_tileset_that_nothing_uses_is_a_warning)
{
    tecs_set_log(keep_log, NULL);
    shown s = show_map(SIZE, GONE_TSX(1) "<tileset firstgid='5' tilewidth='8' tileheight='8'><image source='a.png'/>"
                                         "</tileset>" LAYER("5,6") "<layer visible='0'>" CSV("0,0") "</layer>");
    tecs_set_log(NULL, NULL);
    assert_non_null(strstr(logged, "warning: map.tmx:2: gone.tsx: No such file"));
    assert_int_equal(tecs_tiled_gid(s.map, 1, 0), 5);
    draw(0, 0, 8, 8);
    expect_pixel(3, 4, FROM(1, 3, 4));
    assert_false(tecs_tiled_set_tile(world, s.handle, 1, 0, 0, 2));
    expect_error("gone.tsx: No such file");

    assert_true(tecs_tiled_set_tile(world, s.handle, 0, 1, 0, 7));
    save();
    write_sheet("b.png", 32, 8, 2);
    write_file("gone.tsx", "<tileset tilewidth='8' tileheight='8'><image source='b.png'/></tileset>");
    assert_true(tecs_tiled_reload(world, "gone.tsx"));
    restore();
    expect_notes("");
    assert_true(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 2));
    draw(0, 0, 16, 8);
    expect_pixel(1, 2, FROM(2, 9, 2));
    expect_pixel(9, 2, FROM(1, 17, 2));
}

// Its tiles may be solid, or give objects their classes.
TEST(even_what_is_hidden_needs_its_tileset)
{
    static const char *const maps[] = {
        ATLAS GONE_TSX(17) LAYER("1,300"),
        ATLAS GONE_TSX(17) "<layer visible='0'>" CSV("0,17") "</layer>",
        ATLAS GONE_TSX(17) "<objectgroup><object id='1' gid='18' visible='0'/></objectgroup>",
        ATLAS "<objectgroup><object id='1' template='t.tx'/></objectgroup>",
    };
    write_file("t.tx", "<template>" GONE_TSX(1) "<object gid='1'/></template>");
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        write_map(SIZE, "%s", maps[i]);
        assert_int_equal(tecs_tiled_load(world, "map.tmx").id, 0);
        expect_error("gone.tsx: No such file");
    }
}

TEST(other_capitals_are_named)
{
    write_sheet("Art/Sky.PNG", 8, 8, 2);
    write_map(SIZE, "<imagelayer><image source='art\\sky.png'/></imagelayer>");
    expect_refusal("map.tmx", "map.tmx:2: art/sky.png: No such file or directory; there is only Art/Sky.PNG,");
}

TEST(a_format_that_is_not_read_is_named)
{
#define FILE_OF(bytes, format)                                                                      \
    {                                                                                               \
        bytes, sizeof(bytes) - 1, "it is " format ", which is not read as an image; save it as PNG" \
    }
    static const struct {
        const char *bytes;
        size_t size;
        const char *error;
    } files[] = {
        FILE_OF("RIFF\x20\0\0\0WEBPVP8L", "WebP"),
        FILE_OF("\0\0\0\034ftypavif", "AVIF"),
        FILE_OF("II*\0\x08\0\0\0", "TIFF"),
        FILE_OF("BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x08\0\1\0\0\0", "a BMP with RLE compression"),
        FILE_OF("\xff\xd8\xff\xe0\0\2\xff\xc9\0\x0b\x08\0", "a JPEG with arithmetic coding"),
        FILE_OF("P6 1 1 255 abc", "Netpbm (PBM, PGM or PPM)"),
        FILE_OF("<?xml version='1.0'?>\n<svg/>", "SVG"),
    };
    write_map(SIZE, "<imagelayer><image source='b.png'/></imagelayer>");
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        FILE *file = fopen(path_of("b.png"), "wb");
        assert_non_null(file);
        fwrite(files[i].bytes, 1, files[i].size, file);
        fclose(file);
        assert_int_equal(tecs_tiled_load(world, "map.tmx").id, 0);
        expect_error(files[i].error);
        assert_int_equal(tecs_image_load(world, "b.png").id, 0);
        expect_error(files[i].error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(what_nothing_visible_uses_is_a_warning),
        CASE(what_is_visible_needs_its_image),
        CASE(an_edit_needs_the_image_until_it_is_back),
        CASE(a_saved_edit_outlives_its_image),
        CASE(a_missing_tileset_that_nothing_uses_is_a_warning),
        CASE(even_what_is_hidden_needs_its_tileset),
        CASE(other_capitals_are_named),
        CASE(a_format_that_is_not_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
