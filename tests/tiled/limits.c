// What is past a limit is refused within 256 MB, and what is large but empty takes next to nothing.
#include "archive.h"
#include "support.h"
#include "support/cap.h"

#include <tecs/files.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#define MAP "<map " GRID "width='2' height='2'>"
#define MEGABYTE 1000000

// Caps memory and time, until it is called with 0. The sanitizer's own maps would not fit.
static void constrain(size_t more)
{
#ifndef __SANITIZE_ADDRESS__
    cap_memory(more);
#endif
    alarm(more ? 120 : 0);
}

static void expect_limit(const char *name, const char *cause)
{
    constrain((size_t)256 * MEGABYTE);
    tecs_map map = tecs_tiled_load(world, name);
    constrain(0);
    assert_int_equal(map.id, 0);
    expect_error(cause);
}

static char *base64(const tecs_buffer *bytes)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = calloc(bytes->size * 2 + 2, 1);
    for (size_t bit = 0; bit < bytes->size * 8; bit += 6) {
        unsigned pair = bytes->data[bit / 8] << 8 | (bit / 8 + 1 < bytes->size ? bytes->data[bit / 8 + 1] : 0);
        text[bit / 6] = alphabet[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

static uint32_t mebibyte[1 << 18];

static void fill_mebibyte(uint32_t gid)
{
    for (size_t i = 0; i < sizeof mebibyte / sizeof *mebibyte; i++)
        mebibyte[i] = gid;
}

// A deflate stream of `count` times `mebibyte`, in zlib's wrapping or without. One piece is deflated, and repeated.
static tecs_buffer deflate_repeated(int count, bool wrapped)
{
    static uint8_t piece[1 << 16];
    z_stream stream = {
        .next_in = (uint8_t *)mebibyte, .avail_in = sizeof mebibyte, .next_out = piece, .avail_out = sizeof piece};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FULL_FLUSH), Z_OK);
    deflateEnd(&stream);
    tecs_buffer out = {0};
    tecs_buffer_append(&out, "\x78\x9c", wrapped ? 2 : 0);
    uLong sum = 1, each = adler32(1, (const uint8_t *)mebibyte, sizeof mebibyte);
    for (int i = 0; i < count; i++, sum = adler32_combine(sum, each, sizeof mebibyte))
        tecs_buffer_append(&out, piece, stream.total_out);
    tecs_buffer_append(&out, "\3\0", 2);
    tecs_buffer_append(&out, &(uint32_t){__builtin_bswap32((uint32_t)sum)}, wrapped ? 4 : 0);
    return out;
}

// Layers that each hold `count` times `mebibyte`.
static void write_packed(const char *tileset, const char *method, int layers, int width, int height, int count)
{
    tecs_buffer packed = strcmp(method, "zlib") == 0 ? deflate_repeated(count, true) : (tecs_buffer){0};
    static uint8_t frame[1 << 16];
    size_t frame_size = packed.size ? 0 : ZSTD_compress(frame, sizeof frame, mebibyte, sizeof mebibyte, 1);
    for (int i = 0; frame_size && i < count; i++)
        tecs_buffer_append(&packed, frame, frame_size);
    char *text = base64(&packed);
    FILE *file = fopen(path_of("map.tmx"), "w");
    fprintf(file, "<map " GRID "width='%d' height='%d'>%s", width, height, tileset);
    for (int i = 0; i < layers; i++)
        fprintf(file, "<layer><data encoding='base64' compression='%s'>%s</data></layer>", method, text);
    fputs("</map>", file);
    fclose(file);
    free(text);
    tecs_buffer_free(&packed);
}

TEST(cells_are_counted_before_they_are_inflated)
{
    fill_mebibyte(1);
    write_packed(ATLAS, "zlib", 1, 8192, 8224, 257);
    expect_limit("map.tmx", "8192 x 8224 is more than the 67108864 cells");
    write_packed(ATLAS, "zlib", 5, 8192, 8192, 256);
    expect_limit("map.tmx", "more than 1048576 regions");
    write_packed(ATLAS, "zlib", 5, 1, 1 << 22, 16);
    expect_limit("map.tmx", "more than 1048576 regions");
    const char *collection = "<tileset firstgid='1'><tile id='0'><image source='a.png'/></tile></tileset>";
    write_packed(collection, "zlib", 1, 2048, 2176, 17);
    expect_limit("map.tmx", "more than 4194304 cells are animated or from collections");
    write_packed(collection, "zlib", 4, 8192, 8192, 256);
    expect_limit("map.tmx", "more than 4194304 cells are animated or from collections");
}

TEST(data_that_inflates_to_more_than_its_layer_is_refused)
{
    fill_mebibyte(1);
    for (int zstd = 0; zstd < 2; zstd++) {
        write_packed(ATLAS, zstd ? "zstd" : "zlib", 1, 2, 2, 4096);
        expect_limit("map.tmx", "holds more cells than the 4 that 2 x 2 makes");
        write_packed(ATLAS, zstd ? "zstd" : "zlib", 1, 8192, 8192, 1024);
        expect_limit("map.tmx", "holds more cells than the 67108864");
    }
}

TEST(the_largest_layer_takes_no_memory_where_it_is_empty)
{
    fill_mebibyte(0);
    for (int zstd = 0; zstd < 2; zstd++) {
        renew_world();
        write_packed(ATLAS, zstd ? "zstd" : "zlib", 1, 8192, 8192, 256);
        constrain((size_t)16 * MEGABYTE);
        shown s = show_file("map.tmx");
        constrain(0);
        assert_true(tecs_tiled_set_tile(world, s.handle, 0, 8191, 8191, 1));
    }
}

TEST(a_large_compressed_layer_keeps_its_cells)
{
    for (uint32_t i = 0; i < sizeof mebibyte / sizeof *mebibyte; i++)
        mebibyte[i] = i % 17;
    for (int zstd = 0; zstd < 2; zstd++) {
        renew_world();
        write_packed(ATLAS, zstd ? "zstd" : "zlib", 1, 2176, 2048, 17);
        const tecs_tiled_map *map = tecs_tiled_data(world, tecs_tiled_load(world, "map.tmx"));
        for (int i = 0; i < 2176 * 2048; i += 1009)
            assert_int_equal(tecs_tiled_get_tile(map, 0, i % 2176, i / 2176), i % (1 << 18) % 17);
    }
}

TEST(a_file_may_not_be_too_large)
{
    write_file("map.tmx", MAP);
    assert_int_equal(truncate(path_of("map.tmx"), (512 << 20) + 1), 0);
    expect_limit("map.tmx", "map.tmx:1: the file is larger than 512 MiB");
    write_repeated("map.tmx", MAP, "<a/><a/><a/><a/><a/><a/><a/><a/>", 1 << 21, "</map>");
    expect_limit("map.tmx", "more than 16777216 elements and attributes");
    write_repeated("map.tmx", "{\"layers\":[{\"data\":[", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,", 2200000, "1]}]}");
    expect_limit("map.tmx", "the data takes more than 128 MiB");
    write_repeated("map.tmx", MAP "<layer width='16' height='16'><data encoding='csv'>", "1,", 100000, "<");
    expect_limit("map.tmx", "more cells than the 256");
}

TEST(counts_and_sizes_have_limits)
{
    static const struct {
        const char *start, *item;
        int count;
        const char *end, *cause;
    } cases[] = {
        {MAP, "<layer/>", 4097, "</map>", "more than 4096 layers"},
        {MAP, "<tileset firstgid='%1$d'/>", 4097, "</map>", "more than 4096 tilesets"},
        {MAP "<properties>", "<property/>", 10001, "</properties></map>", "more than 10000 properties"},
        {MAP, "<group>", 1000000, "", "nested more than 200 deep"},
        {"{", "\"layers\":[{", 1000000, "", "nested more than 200 deep"},
        {"{", "\"image\":1,", 100000, "\"a\":1}", "more than 1000 keys"},
        {MAP "<tileset firstgid='268435000'/>", "", 0, "</map>", "must stay below 16777216"},
        {MAP "<tileset firstgid='1'><tile id='200000000'/></tileset>", "", 0, "</map>", "must stay below 16777216"},
        {MAP "<imagelayer><image source='wide.png'/></imagelayer>", "", 0, "</map>", "more than 16384 pixels across"},
        {MAP "<group parallaxx='1e8'><layer parallaxx='1e8'/></group>", "", 0, "</map>", "the parallax is more than"},
    };
    write_plain("wide.png", 16385, 1, 0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_repeated("map.tmx", cases[i].start, cases[i].item, cases[i].count, cases[i].end);
        expect_limit("map.tmx", cases[i].cause);
    }
    write_repeated("all.world", "{\"maps\":[", "{\"fileName\":\"a\"},", 65537, "{}]}");
    expect_limit("all.world", "more than 65536 maps");
    write_json("all.world", "{'patterns':[{'regexp':'(.*.*.*.*.*.*.*.*)+(\\\\d)'}]}");
    write_file("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "a");
    expect_limit("all.world", "the pattern takes more than");
}

TEST(nothing_multiplies_without_end)
{
    write_file("map.tmx", "<!DOCTYPE map [<!ENTITY a 'aaaaaaaa'><!ENTITY b '&a;&a;&a;&a;'>]><map class='&b;'/>");
    expect_limit("map.tmx", "map.tmx:1: the DOCTYPE declares entities");

    // Each class holds the one before it ten times.
    FILE *file = fopen(path_of("game.tiled-project"), "w");
    fputs("{\"propertyTypes\":[", file);
    for (int class = 1; class <= 20; class ++) {
        fprintf(file, "{\"type\":\"class\",\"name\":\"%d\",\"members\":[", class);
        for (int i = 0; i < 10; i++)
            fprintf(file, "{\"name\":\"%d\",\"type\":\"class\",\"propertyType\":\"%d\"}%s", i, class - 1,
                    i < 9 ? "," : "]},");
    }
    fputs("{}]}", file);
    fclose(file);
    write_map(GRID "width='1' height='1' class='20'", " ");
    expect_limit("map.tmx", "or to more than 10000 members");

    write_repeated("t.tx", "<template><object><properties>", "<property name='%1$d'/>", 9000,
                   "</properties></object></template>");
    write_repeated("map.tmx", MAP "<objectgroup>", "<object template='t.tx'>" PROPERTY("a", "b") "</object>", 9000,
                   "</objectgroup></map>");
    expect_limit("map.tmx", "classes and templates multiply");
}

TEST(references_do_not_loop)
{
    write_file("s.tsx", "<tileset source='s.tsx'/>");
    write_file("map.tmx", MAP "<tileset firstgid='1' source='s.tsx'/></map>");
    expect_limit("map.tmx", "s.tsx:1: a tileset file cannot refer to another");
    write_file("t.tx", "<template><object template='t.tx'/></template>");
    write_file("map.tmx", MAP "<objectgroup><object template='t.tx'/></objectgroup></map>");
    expect_limit("map.tmx", "t.tx:1: a template cannot have a template");
    write_json("all.world", "{'maps':[{'fileName':'a://../all.world/.'}]}");
    expect_limit("all.world", "a world cannot hold another world");

    // A tile's shape is from a template that shows that tile, and a class holds itself.
    write_file("t.tx", "<template><tileset firstgid='1' source='s.tsx'/><object gid='1' type='A'/></template>");
    write_file("s.tsx", "<tileset><tile id='0'><objectgroup><object template='t.tx'/></objectgroup></tile></tileset>");
    write_json(
        "game.tiled-project",
        "{'propertyTypes':[{'type':'class','name':'A','members':[{'name':'a','type':'class','propertyType':'A'}]}]}");
    const tecs_tiled_object *object = show_file("map.tmx").map->layers[0].objects;
    assert_true(object->gid == 1 && object->properties.count == 1 && !object->properties.at->members.count);
}

TEST(an_archive_gives_no_more_than_it_says)
{
    memset(mebibyte, ' ', sizeof mebibyte);
    tecs_buffer blanks = deflate_repeated(2000, false), archive = {0}, asset = {0};
    member members[] = {{"honest.tmx", blanks.data, blanks.size, 2000U << 20},
                        {"lying.tmx", blanks.data, blanks.size, 9}};
    assert_true(write_archive(&archive, members, 2));
    FILE *file = fopen(path_of("game.zip"), "wb");
    fwrite(archive.data, 1, archive.size, file);
    fclose(file);
    assert_true(tecs_set_root(world, path_of("game.zip")));
    expect_limit("honest.tmx", "honest.tmx:1: the file is larger than 512 MiB");
    expect_limit("lying.tmx", "lying.tmx: its size or checksum in the archive is wrong");
    assert_false(tecs_read_asset(world, "honest.tmx", &asset));
    expect_error("honest.tmx: the file is larger than");
    assert_false(tecs_read_asset(world, "lying.tmx", &asset));
    expect_error("size or checksum in the archive is wrong");
    tecs_buffer_free(&blanks);
    tecs_buffer_free(&archive);
    tecs_buffer_free(&asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(cells_are_counted_before_they_are_inflated),
        CASE(data_that_inflates_to_more_than_its_layer_is_refused),
        CASE(the_largest_layer_takes_no_memory_where_it_is_empty),
        CASE(a_large_compressed_layer_keeps_its_cells),
        CASE(a_file_may_not_be_too_large),
        CASE(counts_and_sizes_have_limits),
        CASE(nothing_multiplies_without_end),
        CASE(references_do_not_loop),
        CASE(an_archive_gives_no_more_than_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
