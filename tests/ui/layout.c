// Sizes and places, and misuse.
#include "player.h"

#define assert_box(number, x, y, width, height)                                     \
    do {                                                                            \
        assert_float_equal(boxes[number].left, x, 0.01);                            \
        assert_float_equal(boxes[number].top, y, 0.01);                             \
        assert_float_equal(boxes[number].right - boxes[number].left, width, 0.01);  \
        assert_float_equal(boxes[number].bottom - boxes[number].top, height, 0.01); \
    } while (0)

#define block(number, ...) (tecs_ui_box(world, __VA_ARGS__), tecs_ui_end(world), note(number))

static void declare_row(void)
{
    tecs_ui_row(world, .width_share = 0.5F, .height = 100, .padding = 10, .gap = 5, .anchor = TECS_UI_BOTTOM_RIGHT,
                .x = 20, .y = 30);
    block(0, .width = 100, .height = 20);
    block(1, .grow = 1, .height_share = 1);
    block(2, .grow = 3, .height = 40, .max_width = 150);
    block(3, .width_share = 0.2F, .height = 20);
    block(4, .anchor = TECS_UI_TOP_RIGHT, .width = 8, .height = 8);
    tecs_ui_end(world), note(5);
}

static void sizes_and_anchors(void **state)
{
    (void)state;
    show(declare_row);
    assert_box(5, 620, 590, 640, 100);
    assert_box(0, 630, 630, 100, 20);
    assert_box(1, 735, 600, 234, 80);
    assert_box(2, 974, 620, 150, 40);
    assert_box(3, 1129, 630, 121, 20);
    assert_box(4, 1242, 600, 8, 8);
}

static void mirroring(void **state)
{
    (void)state;
    use_theme(.right_to_left = true);
    show(declare_row);
    assert_box(5, 20, 590, 640, 100);
    assert_box(0, 550, 630, 100, 20);
    assert_box(4, 30, 600, 8, 8);
}

static void it_follows_the_window(void **state)
{
    (void)state;
    show(declare_row);
    resize(2560, 1440, 2), wait_frames(2);
    assert_box(5, 620, 590, 640, 100);
    resize(1000, 360, 1), wait_frames(2);
    assert_box(5, 490, 295, 500, 50);
    use_theme(.height = TECS_UI_NONE), wait_frames(2);
    assert_box(5, 480, 230, 500, 100);

    pipeline->pixel_mode = true;
    pipeline->virtual_height = 180;
    resize(1280, 800, 1), use_theme(.height = 180), wait_frames(2);
    assert_box(5, 560, 240, 640, 400); // four pixels to a unit, between bars of 40
}

static void declare_grid(void)
{
    tecs_ui_box(world, .columns = 2, .gap = 10);
    block(0, .min_width = 30, .min_height = 10);
    block(1, .min_width = 50, .min_height = 25);
    block(2, .min_height = 5);
    tecs_ui_end(world), note(3);
    tecs_ui_box(world, .width = 100, .height = 100, .align = TECS_UI_END, .justify = TECS_UI_STRETCH);
    block(4, .width = 10, .height = 10);
    block(5, .width = 10, .height = 10);
    tecs_ui_end(world);
}

static void grids_and_alignment(void **state)
{
    (void)state;
    show(declare_grid);
    assert_box(3, 0, 0, 110, 40);
    assert_box(0, 0, 0, 50, 25);
    assert_box(1, 60, 0, 50, 25);
    assert_box(2, 0, 35, 50, 5);
    assert_box(5, 90, 90, 10, 10);
}

static const char *words;

static void declare_text(void)
{
    tecs_ui_box(world, .width = 200);
    tecs_ui_label(world, words), note(0);
    block(1, .height = 1);
    tecs_ui_end(world);
    tecs_ui_label(world, "[color=red]a[/color]"), note(2);
    tecs_ui_label(world, "[color=red]a[/color]", .markup = true), note(3);
}

static void text_wraps_and_is_no_markup(void **state)
{
    (void)state;
    words = "Short";
    show(declare_text);
    float line = boxes[0].bottom;
    words = "A text that is far too long for one line of this box";
    wait_frames(2);
    assert_true(boxes[0].bottom > line * 2.5F && boxes[1].top > boxes[0].bottom);
    assert_true(boxes[2].right > 150 && boxes[3].right < 20);
}

static tecs_entity enemy;

static void declare_bar(void)
{
    tecs_ui_progress(world, 0.5F, .entity = enemy, .y = -10, .width = 40, .height = 6), note(0);
}

static void pinning(void **state)
{
    (void)state;
    *tecs_camera(world) = (Camera){.zoom = 2};
    enemy = tecs_spawn(world, TECS(Transform2D, .x = 50));
    show(declare_bar);
    assert_box(0, 720, 334, 40, 6);
    tecs_camera(world)->x = 50;
    wait_frames(2);
    assert_box(0, 620, 334, 40, 6);
}

static const char *second;

static void declare_long_menu(void)
{
    tecs_ui_menu(world, second, .height = 200);
    for (int i = 0; i < 8; i++)
        tecs_ui_button(world, i == 1 ? second : "Same"), note(i);
    tecs_ui_end(world), note(8);
}

static void focus_scrolls_into_view_and_outlasts_edits(void **state)
{
    (void)state;
    second = "Second";
    show(declare_long_menu);
    for (int i = 1; i < 7; i++) {
        key("down");
        assert_int_equal(focused, i);
        assert_true(boxes[i].top >= boxes[8].top && boxes[i].bottom <= boxes[8].bottom);
    }
    float top = boxes[6].top;
    second = "Edited";
    use_theme(.accent = {1, 0, 0, 1}), wait_frames(2);
    assert_int_equal(focused, 6);
    assert_float_equal(boxes[6].top, top, 0);
}

static void declare_two_columns(void)
{
    tecs_ui_row(world, .takes_focus = true, .align = TECS_UI_START);
    for (int column = 0; column < 2; column++) {
        tecs_ui_box(world, .gap = column ? 2 : 30);
        for (int row = 0; row < 2; row++)
            tecs_ui_button(world, "Button"), note(column * 2 + row);
        tecs_ui_end(world);
    }
    tecs_ui_end(world);
}

static void focus_goes_straight_ahead(void **state)
{
    (void)state;
    static const struct {
        const char *key;
        int reached;
    } steps[] = {{"down", 1}, {"right", 3}, {"right", 3}, {"down", 2}, {"a", 0}, {"up", 1}};
    show(declare_two_columns);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        key(steps[i].key);
        assert_int_equal(focused, steps[i].reached);
    }
}

static void misuse(void **state)
{
    (void)state;
    tecs_ui_end(world);
    assert_error("no box is open");
    tecs_ui_label(world, "a", .width = NAN);
    assert_error("tecs_ui_label: a number of the style");
    tecs_ui_field(world, "a", (char[]){'a'}, 1);
    assert_error("no value");
    for (int i = 0; i < 65; i++)
        tecs_ui_box(world);
    assert_error("64 deep");
    wait_frames(1);
    assert_error("not ended");
    show(declare_grid);
    assert_box(3, 0, 0, 110, 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(sizes_and_anchors),
        UI_TEST(mirroring),
        UI_TEST(it_follows_the_window),
        UI_TEST(grids_and_alignment),
        UI_TEST(text_wraps_and_is_no_markup),
        UI_TEST(pinning),
        UI_TEST(focus_scrolls_into_view_and_outlasts_edits),
        UI_TEST(focus_goes_straight_ahead),
        UI_TEST(misuse),
    };
    return RUN_TESTS(tests);
}
