// Shaping, breaking and ordering text, and what an editor asks about it.
#include "assets/text/layout.h"
#include "assets/text/plain.h"
#include "os/os.h"
#include "test_font.h"

#include <stdio.h>

#define assert_close(got, expected) assert_float_equal(got, expected, 0.001)

// Right-to-left letters are escaped, so that an editor shows the code in the order in which it runs.
#define ALEF "\u05d0"
#define BET "\u05d1"
#define GIMEL "\u05d2"
#define FAMILY "\U0001f468\u200d\U0001f469\u200d\U0001f467"
#define FLAG "\U0001f1eb\U0001f1ee"

static tecs_font bars(void)
{
    return test_font("bars.ttf",
                     ",-12ABCD"
                     "\u00a0" ALEF BET GIMEL "กาเ。「っ一二三",
                     NO_EXTRA);
}

// The string, with "|" where each wrapped line starts.
static void check_lines(int columns, const char *expected)
{
    char string[128] = {0}, got[128] = {0};
    for (const char *next = expected; *next; next++)
        if (*next != '|')
            string[strlen(string)] = *next;
    Text text = {.text = string, .font = bars(), .size = 8, .wrap_width = (float)columns * 4};
    for (int at = 0, line = 0; string[at]; at++) {
        if (tecs_text_caret(&text, at).line > line && tecs_grapheme_previous(string, at + 1) == at) {
            got[strlen(got)] = '|';
            line++;
        }
        got[strlen(got)] = string[at];
    }
    assert_string_equal(got, expected);
}

static void lines_break_where_unicode_allows(void **state)
{
    (void)state;
    check_lines(5, "AB CD   |AB");
    check_lines(4, "AB-|CD");
    check_lines(4, "A |B\u00a0CD");
    check_lines(3, "AB\u200b|CD");
    check_lines(3, "ABC|DAB|C");
    check_lines(4, "A 一二|三一");
    check_lines(3, "一二|三。");
    check_lines(3, "一二|「三");
    check_lines(3, "一二|三っ");
    check_lines(3, "กก|กา|เก");
    check_lines(1, "  A|B");
    check_lines(1, "A\u0301\u0302|B");
    check_lines(3, "AB\u00ad|CD");
    check_lines(3, "A |B\u00ad|CDA");

    Text text = {.text = "AB\u00adCD", .font = bars(), .size = 8, .wrap_width = 13, .align = TECS_ALIGN_RIGHT};
    assert_close(tecs_text_caret(&text, 0).x, 1); // with the hyphen
    text = (Text){.text = "A\r\nB\u2028C\n", .font = bars(), .size = 8, .line_spacing = 1.5F};
    assert_int_equal(tecs_text_measure(&text).lines, 4);
    assert_close(tecs_text_measure(&text).height, 3 * 12 + 8);
    assert_close(tecs_text_measure(&text).width, 4);
}

static void invisible_characters_take_no_room(void **state)
{
    (void)state;
    const char *invisible[] = {"\u200b", "\u200c", "\u200d", "\u200e", "\u2060", "\u2069",    "\ufeff",
                               "\ufe0f", "\u00ad", "\x01",   "\x7f",   "\r",     "\U000e0041"};
    for (size_t i = 0; i < COUNT_OF(invisible); i++) {
        char string[32];
        snprintf(string, sizeof string, "%sA%sB%s", invisible[i], invisible[i], invisible[i]);
        assert_close(width_of(bars(), string), 8);
    }
    assert_close(width_of(bars(), "A\tB"), 24);
}

static void pairs_are_kerned(void **state)
{
    (void)state;
    tecs_font font = test_font("kerned.ttf", "AV一", GPOS_KERNING);
    assert_close(width_of(font, "AV"), 7);
    assert_close(width_of(font, "VA"), 8);
    assert_close(width_of(font, "AV一AV"), 18);
}

static uint32_t glyph_count(const char *string)
{
    tecs_layout layout = {0};
    assert_true(tecs_text_lay_out(&(Text){.text = string, .size = 8}, &layout));
    uint32_t count = layout.glyphs.count;
    tecs_layout_free(&layout);
    return count;
}

static void letters_join(void **state)
{
    (void)state;
    tecs_font built_in = {0};
    assert_int_equal(glyph_count("fit"), 2);
    assert_int_equal(glyph_count("e\u0301"), 1);
    assert_int_equal(glyph_count("\u0644\u0627"), 1); // lam and alef
    assert_close(width_of(built_in, "\u0628\u0628\u0628"), width_of(built_in, "\ufe91\ufe92\ufe90"));
    assert_close(width_of(built_in, "\u0628\u200c\u0628"), 2 * width_of(built_in, "\u0628"));
}

// An invisible character at the end sends the whole text through HarfBuzz.
static void the_table_of_pairs_agrees_with_harfbuzz(void **state)
{
    (void)state;
    const char *pieces[] = {"A", "V", "T", "o", "f", "f", "i", "l", " ", "1", ",", "é", "Ł", "’", "—", "y", "."};
    tecs_layout plain = {0}, shaped = {0};
    for (int round = 0; round < 300; round++) {
        char string[128];
        size_t length = 0;
        for (int i = 0; i < 20; i++)
            length += (size_t)snprintf(string + length, 4, "%s", pieces[random_below(COUNT_OF(pieces))]);
        for (int i = 0; i < 2; i++) // the second time with the words that it remembers
            assert_true(tecs_text_lay_out(&(Text){.text = string, .size = 20}, &plain));
        snprintf(string + length, 4, "\u2060");
        assert_true(tecs_text_lay_out(&(Text){.text = string, .size = 20}, &shaped));
        const tecs_glyph *own = plain.glyphs.at;
        ARRAY_EACH (glyph, shaped.glyphs) {
            own += own < plain.glyphs.at + plain.glyphs.count && plain.codes.at[own->character] == ' ' &&
                   own->character < glyph->character;
            if (shaped.codes.at[glyph->character] == ' ')
                continue;
            assert_int_equal(own->index, glyph->index);
            assert_close(glyph_origin(&plain, own).x, glyph_origin(&shaped, glyph).x);
            own++;
        }
    }
    const tecs_plain_character *known = plain.faces.at[0]->plain->characters;
    for (int letter = ' '; letter <= '~'; letter++)
        assert_int_equal(known[letter].contextual, letter == 'f');
    tecs_layout_free(&plain);
    tecs_layout_free(&shaped);
}

static void paragraphs_run_in_their_own_direction(void **state)
{
    (void)state;
    Text text = {.text = ALEF BET " 12 " GIMEL, .font = bars(), .size = 8};
    const float carets[][2] = {{0, 28}, {2, 24}, {4, 20}, {5, 8}, {6, 12}, {7, 8}, {8, 4}, {10, 0}};
    for (size_t i = 0; i < COUNT_OF(carets); i++)
        assert_close(tecs_text_caret(&text, (int)carets[i][0]).x, carets[i][1]);
    assert_true(tecs_text_caret(&text, 0).right_to_left && !tecs_text_caret(&text, 5).right_to_left);

    text = (Text){
        .text = ALEF BET " " GIMEL "\nA,", .font = bars(), .size = 8, .wrap_width = 10, .align = TECS_ALIGN_START};
    assert_close(tecs_text_caret(&text, 0).x, 10); // the space hangs out on the left
    assert_int_equal(tecs_text_caret(&text, 5).line, 1);
    assert_close(tecs_text_caret(&text, 5).x, 10);
    assert_close(tecs_text_caret(&text, 8).x, 0);
    text.direction = TECS_TEXT_RTL;
    assert_close(tecs_text_caret(&text, 8).x, 6); // the comma goes to its left
}

static void fonts_stand_in_for_each_other(void **state)
{
    (void)state;
    tecs_font latin = test_font("latin.ttf", "Aé", NO_EXTRA), built_in = {0};
    assert_close(width_of(latin, "A\u00a0e\u0301"), 12); // which it makes from what it has
    assert_close(width_of(latin, "AW"), 4 + width_of(built_in, "W"));
    tecs_font stack = tecs_font_stack(world, (tecs_font[]){built_in, bars()}, 2);
    assert_close(width_of(stack, "A一"), width_of(built_in, "A") + 4);
    assert_int_equal(tecs_font_stack(world, &stack, 1).id, stack.id);
    tecs_font_unload(bars()); // which the stack still uses
    assert_close(width_of(stack, "一"), 4);

    assert_int_equal(tecs_font_stack(world, NULL, 0).id, 0);
    assert_error("no font was given");
    assert_int_equal(tecs_font_stack(world, (tecs_font[TECS_MAX_STACKED_FONTS + 1]){0}, TECS_MAX_STACKED_FONTS + 1).id,
                     0);
    assert_error("at most 16 fonts");
    assert_int_equal(tecs_font_stack(world, &(tecs_font){9999}, 1).id, 0);
    assert_error("font 1 of 1 is not loaded");
}

static void markup_is_text_unless_it_is_asked_for(void **state)
{
    (void)state;
    Text text = {.text = "[color=#f00]A[color=gold]B[/color][/color]", .size = 8};
    assert_int_equal(tecs_text_length(&text), strlen(text.text));
    text.markup = true;
    assert_int_equal(tecs_text_length(&text), 2);
    text.text = "[b][/color][color=#ff][color=#fff";
    assert_int_equal(tecs_text_length(&text), strlen(text.text));

    char escaped[32], name[] = "[[color=red]é[";
    assert_int_equal(tecs_text_escape(escaped, sizeof escaped, name), strlen(name) + 3);
    text.text = escaped;
    assert_close(tecs_text_measure(&text).width, width_of(text.font, name));
    assert_int_equal(tecs_text_escape(escaped, 3, "a[b"), 4);
    assert_string_equal(escaped, "a");
}

static void graphemes_are_stepped_over_whole(void **state)
{
    (void)state;
    const char *parts[] = {"a",        "e\u0301", FAMILY, FLAG, FLAG, "\r\n", "\u1112\u1161\u11ab",
                           "👍🏽", "😀",       "\xff", "z"};
    char string[128];
    int length = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        length += snprintf(string + length, sizeof string - (size_t)length, "%s", parts[i]);
    assert_int_equal(tecs_text_length(&(Text){.text = string, .size = 8}), COUNT_OF(parts));
    for (int i = 0, start = 0, end; start < length; start = end) {
        end = start + (int)strlen(parts[i++]);
        for (int at = start; at < end; at++) {
            assert_int_equal(tecs_grapheme_next(string, at), end);
            assert_int_equal(tecs_grapheme_previous(string, at + 1), start);
        }
    }
    assert_int_equal(tecs_grapheme_next(string, 999), length);
    assert_int_equal(tecs_grapheme_previous(string, -1), 0);
    assert_int_equal(tecs_grapheme_next(NULL, 1), 0);
}

static void points_and_carets_lead_to_each_other(void **state)
{
    (void)state;
    Text text = {.text = "office e\u0301 wraps\n\n" ALEF BET, .size = 10, .wrap_width = 45, .align = TECS_ALIGN_CENTER};
    int length = (int)strlen(text.text);
    for (int at = 0; at < length; at = tecs_grapheme_next(text.text, at)) {
        tecs_caret caret = tecs_text_caret(&text, at);
        assert_int_equal(tecs_text_offset_at(&text, caret.x + 0.3F, caret.y + caret.height / 2), at);
    }
    assert_int_equal(tecs_text_offset_at(&text, -1e30F, -1e30F), 0);
    assert_int_equal(tecs_text_offset_at(&text, -1e30F, 1e30F), length);
    assert_close(tecs_text_caret(&text, 9).x, tecs_text_caret(&text, 7).x); // inside the accent
    assert_close(tecs_text_caret(&(Text){.font = bars(), .size = 8}, 5).height, 8);

    tecs_bounds boxes[3];
    text = (Text){.text = "AB" ALEF BET "\nCD", .font = bars(), .size = 8};
    assert_int_equal(tecs_text_selection(&text, 4, 1, boxes, 3), 2);
    assert_memory_equal(boxes, ((tecs_bounds[]){{4, 0, 8, 8}, {12, 0, 16, 8}}), 2 * sizeof *boxes);
    assert_int_equal(tecs_text_selection(&text, 0, 99, boxes, 1), 3);
}

static void bad_fonts_say_why(void **state)
{
    (void)state;
    assert_int_equal(test_font("painted.ttf", "A", PAINT_GRAPHS).id, 0);
    assert_error("painted.ttf: its colours are in the format COLRv1");
    write_text("empty.ttf", "");
    assert_int_equal(tecs_font_load(world, "empty.ttf").id, 0);
    assert_error("the file is empty");

    tecs_buffer file = {0};
    assert_true(tecs_os_read_file(TECS_FONT, &file));
    for (size_t tenths = 1; tenths < 10; tenths += 2) {
        assert_true(tecs_os_replace_file("short.ttf", file.data, file.size * tenths / 10));
        assert_int_equal(tecs_font_load(world, "short.ttf").id, 0);
        assert_error("cut short");
    }
    tecs_buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lines_break_where_unicode_allows),
        TEST(invisible_characters_take_no_room),
        TEST(pairs_are_kerned),
        TEST(letters_join),
        TEST(the_table_of_pairs_agrees_with_harfbuzz),
        TEST(paragraphs_run_in_their_own_direction),
        TEST(fonts_stand_in_for_each_other),
        TEST(markup_is_text_unless_it_is_asked_for),
        TEST(graphemes_are_stepped_over_whole),
        TEST(points_and_carets_lead_to_each_other),
        TEST(bad_fonts_say_why),
    };
    return RUN_TESTS(tests);
}
