// BMFont files and grids: reading, drawing, reloading and saving them.
#include "assets/font.h"
#include "assets/image.h"
#include "os/os.h"
#include "test_font.h"

#define HEAD "info face=\"Two Words\" size=-8\ncommon lineHeight=10 base=7\npage id=0 file=\"a page.png\"\n"
#define LETTER "char id=65 x=1 y=0 width=3 height=4 xoffset=1 yoffset=2 xadvance=5 page=0 chnl=15 letter=\"\"\"\n"
#define PAIR "kerning first=65 second=65 amount=-1\n"

static const char XML[] =
    "<?xml version='1.0'?><font><info size='8'/><common lineHeight='10' base='7'/>"
    "<pages><page id='0' file='a page.png'/></pages>"
    "<chars><char id='65' x='1' y='0' width='3' height='4' xoffset='1' yoffset='2' xadvance='4.6'/></chars>"
    "<kernings><kerning first='65' second='65' amount='-1'/></kernings></font>";

static const char BINARY[] = "BMF\3"
                             "\1\2\0\0\0\10\0"
                             "\2\17\0\0\0\12\0\7\0\10\0\10\0\1\0\0\0\0\0\0"
                             "\3\13\0\0\0a page.png\0"
                             "\4\24\0\0\0A\0\0\0\1\0\0\0\3\0\4\0\1\0\2\0\5\0\0\17"
                             "\5\12\0\0\0A\0\0\0A\0\0\0\377\377";

static tecs_font load(const char *path, const char *contents, size_t size)
{
    assert_true(tecs_os_replace_file(path, contents, size ? size : strlen(contents)));
    return tecs_font_load(world, path);
}

static tecs_entity label(tecs_font font, const char *string)
{
    return tecs_spawn(world, TECS(Transform2D), TECS(Text, .text = string, .font = font, .size = 8));
}

static void all_forms_read_alike(void **state)
{
    (void)state;
    write_png("a page.png", WHITE, 8, 8);
    const char *from_windows = "\xef\xbb\xbf"
                               "info size=8\r\n\r\ncommon\tlineHeight=10  base=7 \r\n"
                               "page id=0 file=\".\\a page.png\"\r\n" LETTER PAIR;
    tecs_font fonts[] = {load("text.fnt", HEAD "chars count=9\n" LETTER PAIR, 0), load("xml.xml", XML, 0),
                         load("binary.fnt", BINARY, sizeof BINARY - 1), load("windows.txt", from_windows, 0)};
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        assert_float_equal(tecs_font_native_size(fonts[i]), 8, 0);
        assert_float_equal(width_of(fonts[i], "AA"), 9, 0);
        assert_float_equal(width_of(fonts[i], "A\u200d\u200bA A"), 5 + 5 + 3 + 5, 0);
        tecs_entity entity = label(fonts[i], "AA\nA");
        frame();
        assert_int_equal(count_of(WHITE), 3 * 12);
        assert_true(pixel(1, 2) == WHITE && pixel(4, 2) == BLACK && pixel(7, 5) == WHITE && pixel(1, 12) == WHITE);
        tecs_get_mut(world, entity, Text)->size = 24;
        frame();
        assert_int_equal(count_of(WHITE), 3 * 12 * 9);
        tecs_despawn(world, entity);
    }
}

static void pages_hold_their_ink_in_several_ways(void **state)
{
    (void)state;
    write_png("grey.png", GREY, 4, 4);
    write_png("packed.png", 0xff000000, 4, 4);
    write_png("colour.png", 0x0000ff80, 4, 4);
    const char *file = "common lineHeight=8 base=8 packed=1\n"
                       "page id=0 file=grey.png\npage id=1 file=packed.png\npage id=2 file=colour.png\n"
                       "char id=65 x=0 y=0 width=4 height=4 xadvance=4 page=0 chnl=15\n"
                       "char id=66 x=0 y=0 width=4 height=4 xadvance=4 page=1 chnl=4\n"
                       "char id=67 x=0 y=0 width=4 height=4 xadvance=4 page=1 chnl=2\n"
                       "char id=68 x=0 y=0 width=4 height=4 xadvance=4 page=2 chnl=15\n";
    spawn_box(RED, 8, 8, 16);
    tecs_get_mut(world, label(load("inks.fnt", file, 0), "ABCD"), Transform2D)->z = 1;
    frame();
    const uint32_t colors[] = {0xff8080ff, WHITE, RED, 0x7f0080ff};
    for (int i = 0; i < 4; i++)
        assert_near(pixel(4 * i + 1, 1), colors[i], 1);
}

static void bad_files_say_where_and_why(void **state)
{
    (void)state;
    write_png("a page.png", WHITE, 8, 8);
    const char *files[][2] = {
        {"nothing", "bad.fnt: it has no \"common\""},
        {HEAD, "bad.fnt: it has no characters"},
        {HEAD "chars count=95\nchar id=65 x=1 y=0 width=3 height=4 xadvance=1",
         "bad.fnt:5: the file is cut short: it has 1 of its 95"},
        {HEAD "char id=65 x=1 y=0 width=3", "bad.fnt:4: height is missing"},
        {HEAD "char id=65 x=one", "bad.fnt:4: x=one is not a number"},
        {HEAD "char id=65 x=99999999999999999999", "is out of range"},
        {HEAD "char id=65 x=6 y=0 width=3 height=4 xadvance=5", "bad.fnt:4: the character 65, of 3x4 pixels at (6, 0)"},
        {HEAD "char id=65 x=0 y=0 width=3 height=4 xadvance=5 page=1", "is on page 1"},
        {HEAD "page id=1 file=gone.png", "bad.fnt:4: gone.png: "},
        {"<font>\n<common lineHeight='8'></font>", "bad.fnt:2: mismatched tag"},
        {"{\"chars\": []}", "it is in JSON"},
        {"BMF\2", "of version 2"},
        {"BMF\3\1\77", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(load("bad.fnt", files[i][0], 0).id, 0);
        assert_error(files[i][1]);
    }
}

// Four cells of 4x2 pixels, on a background: a blank, and letters that are 1, 2 and 3 pixels wide.
static tecs_image grid_image(const char *name, uint32_t background)
{
    uint32_t colors[4][8];
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 8; x++)
            colors[y][x] = x % 4 > 0 && x % 4 <= y / 2 * 2 + x / 4 ? WHITE : background;
    return image_of(name, 8, 4, colors[0]);
}

static void grids_are_cut_into_characters(void **state)
{
    (void)state;
    tecs_font_options options = {grid_image("cells", 0), .cell_width = 4, .cell_height = 2, .characters = "?é\nBC"};
    tecs_font font = tecs_font_grid_raw(world, &options);
    assert_float_equal(tecs_font_native_size(font), 2, 0);
    assert_float_equal(width_of(font, "é BC"), 4 * 16, 0);
    assert_float_equal(width_of(font, "?"), width_of((tecs_font){0}, "?"), 0); // its cell is blank

    options.image = grid_image("keyed cells", 0xff00ffff);
    options.proportional = true;
    font = tecs_font_grid_raw(world, &options);
    assert_float_equal(width_of(font, "é BC"), 4 * (2 + 2 + 3 + 4), 0);
    label(font, "é BC");
    frame();
    assert_int_equal(count_of(WHITE), 16 * 2 * (1 + 2 + 3));
    assert_int_equal(count_of(WHITE) + count_of(BLACK), WIDTH * HEIGHT);

    options.characters = "ABCDE";
    assert_int_equal(tecs_font_grid_raw(world, &options).id, 0);
    assert_error("keyed cells: there are more characters than its image has cells");
    assert_int_equal(tecs_font_grid(world, .image = options.image).id, 0);
    assert_error("cells need a width and height");
    assert_int_equal(tecs_font_grid(world, .cell_width = 4).id, 0);
    assert_error("the image is missing");
    assert_float_equal(width_of(font, "C"), 16, 0);
}

static void fonts_follow_their_files(void **state)
{
    (void)state;
    write_png("live.png", 0xfffffffe, 8, 8);
    const char *file = "info size=8\ncommon lineHeight=8\npage file=live.png\n" LETTER;
    tecs_font font = load("live.fnt", file, 0);
    tecs_font grid = tecs_font_grid(world, .image = tecs_image_load(world, "live.png"), .cell_width = 2,
                                    .cell_height = 8, .characters = "B");
    label(tecs_font_stack(world, (tecs_font[]){font, grid}, 2), "AB");
    frame();
    write_png("live.png", 0x00ff00fe, 8, 8);
    assert_int_equal(tecs_gfx_reload(world, "live.png"), 3);
    frame();
    assert_near(pixel(1, 2), GREEN, 1);

    write_text("live.fnt", "info size=8\ncommon lineHeight=oops\n");
    assert_int_equal(tecs_gfx_reload(world, "live.fnt"), -1);
    assert_error("live.fnt:2:");
    assert_float_equal(width_of(font, "A"), 5, 0);
    write_text("live.fnt", "info size=4\ncommon lineHeight=8\npage file=live.png\n" LETTER);
    assert_int_equal(tecs_gfx_reload(world, "live.fnt"), 1);
    assert_float_equal(width_of(font, "A"), 10, 0);
}

static void a_new_process_restores_stacks_and_grids(void **state)
{
    (void)state;
    write_png("a page.png", WHITE, 8, 8);
    tecs_font fonts[] = {
        load("saved.fnt", HEAD LETTER, 0),
        tecs_font_grid(world, .image = grid_image("saved cells", 0), .cell_width = 4, .cell_height = 2,
                       .characters = " XYZ", .proportional = true),
        {0},
        test_font("saved.ttf", "一", NO_EXTRA),
    };
    label(tecs_font_stack(world, fonts, COUNT_OF(fonts)), "AZ一q");
    frame();
    uint64_t picture = picture_hash();
    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL));

    assert_int_equal(close_world(NULL), 0);
    tecs_assets_free(&tecs_fonts);
    tecs_assets_free(&tecs_images);
    tecs_asset_reserve(&tecs_fonts, "which shifts the ids");
    assert_int_equal(open_world(NULL), 0);
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    assert_null(tecs_restore_note_at(world, 0));
    frame();
    assert_int_equal(picture_hash(), picture);
    tecs_buffer_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(all_forms_read_alike),        TEST(pages_hold_their_ink_in_several_ways),
        TEST(bad_files_say_where_and_why), TEST(grids_are_cut_into_characters),
        TEST(fonts_follow_their_files),    TEST(a_new_process_restores_stacks_and_grids),
    };
    return RUN_TESTS(tests);
}
