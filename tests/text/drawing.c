// How text looks: pixel fonts, outlines, shadows, colours and the typewriter.
#include "test_font.h"

enum {
    BAR = 3 * 6 // pixels
};

static tecs_font bars(void)
{
    return test_font("drawn.ttf", "AB", NO_EXTRA);
}

static tecs_entity label(Text text)
{
    return tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 9), TECS_FROM(Text, &text)); // a bar starts at (10, 10)
}

static void pixel_fonts_stay_sharp(void **state)
{
    (void)state;
    tecs_entity entity = label((Text){.text = "ABA\nB", .font = bars()});
    for (int round = 0; round < 24; round++) {
        int zoom = 1 + round % 3;
        Text *text = tecs_get_mut(world, entity, Text);
        text->size = 8.0F * (float)zoom;
        text->align = (tecs_align)random_below(3);
        text->wrap_width = 40 + (float)random_below(40) / 4;
        tecs_set(world, entity, TECS(Pivot, .x = 0.3F, .y = 0.1F));
        tecs_set(world, entity, TECS(Transform2D, .x = 40 + (float)random_below(8) / 4, .y = 20.5F));
        frame();
        assert_int_equal(count_of(WHITE), 4 * BAR * zoom * zoom);
        assert_int_equal(count_of(WHITE) + count_of(BLACK), WIDTH * HEIGHT);
    }
    const float sizes[] = {11, 13.7F, 300};
    for (size_t i = 0; i < 3; i++) {
        tecs_get_mut(world, entity, Text)->size = sizes[i];
        frame();
        assert_true(count_of(WHITE) > 0 && count_of(WHITE) + count_of(BLACK) == WIDTH * HEIGHT);
    }
}

static void outlines_and_shadows_lie_behind_all_letters(void **state)
{
    (void)state;
    Text text = {.text = "AB", .font = bars(), .size = 8, .outline = 2, .outline_color = {1, 0, 0, 1}};
    text.shadow = (tecs_vec2){0, 3};
    text.shadow_color = (tecs_color){0, 0, 1, 1};
    tecs_entity entity = label(text);
    frame();
    assert_int_equal(count_of(WHITE), 2 * BAR);
    assert_int_equal(count_of(RED), 11 * 10 - 2 * BAR);
    assert_int_equal(count_of(BLUE), 11 * 3);
    assert_pixel(8, 8, RED);

    tecs_set(world, entity, TECS(Tint, .r = 0, .b = 0));
    frame();
    assert_int_equal(count_of(GREEN), 2 * BAR);
    assert_pixel(8, 8, RED);
    tecs_set(world, entity, TECS(Tint, .a = 0.5F));
    frame();
    assert_near(pixel(8, 8), rgba(0.5, 0, 0, 1), 1);
}

static void a_smooth_font_has_a_round_outline(void **state)
{
    (void)state;
    label((Text){.text = "■", .size = 40, .outline = 6, .outline_color = {1, 0, 0, 1}});
    frame();
    int left = 0, top = 0;
    while (pixel(left, 35) != WHITE)
        left++;
    while (pixel(25, top) != WHITE)
        top++;
    assert_pixel(left - 5, 35, RED);
    assert_pixel(left - 8, 35, BLACK);
    assert_pixel(left - 3, top - 3, RED);
    assert_pixel(left - 6, top - 6, BLACK);
}

static void spans_keep_their_colours(void **state)
{
    (void)state;
    const char *string = "A[color=#f00]B[color=#0000ffff]A[/color]B[/color]A";
    tecs_entity entity = label((Text){.text = string, .font = bars(), .size = 8, .markup = true});
    frame();
    tecs_set(world, entity, TECS(Tint, .r = 0, .b = 0));
    frame();
    const uint32_t colors[] = {GREEN, RED, BLUE, RED, GREEN};
    for (int i = 0; i < 5; i++)
        assert_pixel(11 + 4 * i, 12, colors[i]);
}

static void a_typewriter_does_not_wrap_anew(void **state)
{
    (void)state;
    Text text = {.text = "A [color=white]BBB", .font = bars(), .size = 8, .wrap_width = 16, .markup = true};
    text.typewriter = true;
    tecs_entity entity = label(text);
    const int letters[] = {0, 1, 1, 2, 3, 4, 4};
    for (int count = 0; count < 7; count++) {
        tecs_get_mut(world, entity, Text)->visible = (float)count + 0.9F;
        frame();
        assert_int_equal(count_of(WHITE), letters[count] * BAR);
        assert_pixel(11, 20, count > 2 ? WHITE : BLACK);
    }
}

// The built-in font has a plain glyph for this emoji too.
static void emoji_have_their_own_colours(void **state)
{
    (void)state;
    tecs_font layers = test_font("layers.ttf", "😀", RED_LAYERS),
              pictures = test_font("pictures.ttf", "😀", GREEN_PICTURES);
    tecs_entity entity =
        label((Text){.text = "😀", .size = 16, .font = tecs_font_stack(world, (tecs_font[]){{0}, layers}, 2)});
    tecs_set(world, entity, TECS(Tint, .r = 0, .g = 0));
    frame();
    assert_int_equal(count_of(RED), 4 * BAR);

    tecs_get_mut(world, entity, Text)->font = tecs_font_stack(world, (tecs_font[]){{0}, pictures}, 2);
    frame();
    assert_int_equal(count_of(GREEN), 6 * 6);            // its edge is smoothed
    tecs_get_mut(world, entity, Text)->text = "😀\ufe0e"; // as text
    frame();
    assert_int_equal(count_of(GREEN), 0);
}

static void wild_numbers_draw_nothing_wrong(void **state)
{
    (void)state;
    const float numbers[] = {NAN, INFINITY, -INFINITY, 1e38F, -1, 1e-38F};
    spawn_box(GREEN, 100, 80, 4);
    tecs_entity entity = label((Text){0});
    for (size_t i = 0; i < 4 * sizeof numbers / sizeof *numbers; i++) {
        Text text = {.text = "A\nB", .font = bars(), .size = 8, .typewriter = true, .visible = 3};
        float *fields[] = {&text.line_spacing, &text.visible, &text.outline, &text.shadow.x};
        *fields[i % 4] = numbers[i / 4];
        tecs_set(world, entity, TECS_FROM(Text, &text));
        frame();
        assert_int_equal(count_of(GREEN), 16);
        assert_in_range(count_of(WHITE), 0, 2 * BAR);
        assert_in_range(tecs_text_offset_at(&text, numbers[i / 4], numbers[i / 4]), 0, 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(pixel_fonts_stay_sharp),
        TEST(outlines_and_shadows_lie_behind_all_letters),
        TEST(a_smooth_font_has_a_round_outline),
        TEST(spans_keep_their_colours),
        TEST(a_typewriter_does_not_wrap_anew),
        TEST(emoji_have_their_own_colours),
        TEST(wild_numbers_draw_nothing_wrong),
    };
    return RUN_TESTS(tests);
}
