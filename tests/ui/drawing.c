// What reaches the picture, and what that costs.
#include "player.h"
#include "support/allocations.h"

#include <stdio.h>

static int score, count;
static tecs_entity enemy;

static void begin(void (*declare)(void))
{
    score = 0;
    tecs_gfx_set_target(world, &target);
    use_theme(.height = TECS_UI_NONE, .font_size = 10);
    show(declare);
}

static size_t uploaded(tecs_render_stats stats)
{
    return stats.instance_bytes + stats.grid_bytes + stats.order_bytes + stats.image_bytes;
}

static void declare_boxes(void)
{
    tecs_ui_box(world, .x = 10, .y = 10, .width = 20, .height = 20, .clip = true, .color = {0, 0, 1, 1});
    tecs_ui_box(world, .width = 10, .height = 50, .color = {1, 0, 0, 1});
    tecs_ui_end(world);
    tecs_ui_end(world);
    tecs_ui_box(world, .entity = enemy, .width = 4, .height = 4, .color = {0, 1, 0, 1});
    tecs_ui_end(world);
}

static void boxes_are_clipped_and_go(void **state)
{
    (void)state;
    enemy = tecs_spawn(world, TECS(Transform2D, .x = 80, .y = 50));
    begin(declare_boxes);
    frame();
    assert_int_equal(count_of(RED), 200);
    assert_int_equal(count_of(BLUE), 200);
    assert_pixel(78, 46, GREEN);
    uint64_t picture = picture_hash();
    tecs_gfx_release(world, false), frame();
    assert_true(picture_hash() == picture);
    tecs_despawn(world, enemy), frame();
    assert_int_equal(count_of(GREEN), 0);
    show(NULL), frame();
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT);
}

static void declare_button(void)
{
    tecs_ui_button(world, "", .x = 2.3F, .y = 2.3F, .width = 10, .height = 8);
}

static void a_pixel_theme_is_crisp(void **state)
{
    (void)state;
    begin(declare_button);
    const uint32_t colors[] = {RED, RED, RED, RED, BLUE, RED, RED, RED, RED};
    pipeline->pixel_mode = true;
    pipeline->virtual_height = 32;
    use_theme(.height = 32, .normal = {.image = image_of("frame", 3, 3, colors), .border = 1},
              .hovered.image = solid(GREEN, 3, 3));
    frame();
    assert_int_equal(count_of(BLUE), 8 * 6 * 9);
    assert_int_equal(count_of(RED), (10 * 8 - 8 * 6) * 9);
    wheel((tecs_vec2){20, 20}, 0), frame();
    assert_int_equal(count_of(GREEN), 10 * 8 * 9);
}

static void declare_two_lines(void)
{
    tecs_ui_button(world, "█\n███████", .width = 100, .height = 40);
}

static void each_line_of_a_button_is_centred(void **state)
{
    (void)state;
    begin(declare_two_lines);
    use_theme(.height = TECS_UI_NONE, .font_size = 10, .normal = {.color = {0, 0, 1, 1}, .text = {1, 0, 0, 1}});
    frame();
    assert_pixel(50, 14, RED);
    assert_pixel(27, 14, BLUE);
    assert_pixel(27, 26, RED);
}

static void declare_list(void)
{
    char text[32];
    snprintf(text, sizeof text, "Score %d", score);
    tecs_ui_menu(world, NULL, .width = 120, .height = 90, .padding = 2, .gap = 1);
    tecs_ui_label(world, score % 3 == 2 ? "" : text);
    tecs_ui_field(world, "", (char[8]){"Ann"}, 8);
    tecs_ui_rows rows;
    tecs_ui_list(world, count, &rows, .row_height = 12);
    for (int row = rows.first; row < rows.end; row++) {
        snprintf(text, sizeof text, "Row %d", row);
        tecs_ui_button(world, text);
    }
    tecs_ui_end(world);
    tecs_ui_end(world);
}

static void a_still_interface_is_free(void **state)
{
    (void)state;
    count = 10000;
    begin(declare_list);
    size_t whole = (tecs_gfx_release(world, false), frame().instance_bytes);
    frame();
    size_t allocations = allocations_made();
    for (int i = 0; i < 5; i++) {
        tecs_camera(world)->x += 500;
        assert_int_equal(uploaded(frame()), 0);
    }
    assert_int_equal(allocations_made(), allocations);
    score++;
    assert_in_range(frame().instance_bytes, 1, whole / 4);

    count = 30;
    wait_frames(1), tecs_gfx_release(world, false);
    assert_int_equal(frame().instance_bytes, whole);
}

// Skipping what has not changed must give the picture that painting all of it gives.
static void changes_match_a_fresh_picture(void **state)
{
    (void)state;
    count = 40;
    begin(declare_list);
    for (int round = 0; round < 25; round++) {
        score += (int)random_below(2);
        count = random_below(4) ? count : (int)random_below(40);
        random_below(2) ? key(random_below(3) ? "down" : "up") : wheel((tecs_vec2){60, 70}, (float)random_below(3) - 1);
        wait_frames(2), frame();
        uint64_t picture = picture_hash();
        use_theme(.height = TECS_UI_NONE, .font_size = 10), frame();
        assert_true(picture_hash() == picture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {UI_TEST(boxes_are_clipped_and_go), UI_TEST(a_pixel_theme_is_crisp),
                                       UI_TEST(each_line_of_a_button_is_centred), UI_TEST(a_still_interface_is_free),
                                       UI_TEST(changes_match_a_fresh_picture)};
    return RUN_TESTS(tests);
}
