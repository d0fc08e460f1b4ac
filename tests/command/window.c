// A real window, driven by real events.
#include "command/screen.h"

enum {
    RED = 0xff0000,
    BLUE = 0x0000ff
};

static void the_window_follows_keyboard_mouse_and_size(void **state)
{
    (void)state;
    open_screen();
    run("mkdir -p game/src && cp \"$SOURCE/tests/command/games/square.c\" game/src/main.c && tecs build game");
    job *game = start("exec tecs run game");
    unsigned long window = await_window("Square");
    await_pixel(window, 160, 100, RED);
    await_pixel(window, 240, 100, BLUE);

    run("xdotool key Right");
    await(game, "key right");
    await_pixel(window, 240, 100, RED);
    await_pixel(window, 160, 100, BLUE);

    run("xdotool key shift+a");
    assert_string_equal(await(game, "key "), "lshift");
    assert_string_equal(await(game, "typed "), "A");
    run("xdotool mousemove --window %lu 240 60 click 3 click 4", window);
    assert_string_equal(await(game, "click "), "2 at 240 60, in the world 40 -20");
    assert_string_equal(await(game, "wheel "), "1");

    run("xdotool windowmove %lu 0 0 windowsize %lu 400 300", window, window);
    await(game, "resized to 400x300");
    await_pixel(window, 345, 175, RED);
    run("xdotool key F11");
    await(game, "resized to 640x480");
    await_pixel(window, 550, 280, RED);
    run("xdotool key F11");
    await(game, "resized to 400x300");

    run("xdotool key Escape");
    await(game, "shut down");
    assert_int_equal(finish(game), 3);

    game = start("exec tecs run game");
    window = await_window("Square");
    await_pixel(window, 160, 100, RED);
    close_window(window);
    await(game, "shut down");
    assert_int_equal(finish(game), 0);
}

static void a_replay_repeats_the_run_exactly(void **state)
{
    (void)state;
    open_screen();
    run("mkdir -p work/game/src && cp \"$SOURCE/tests/command/games/wander.c\" work/game/src/main.c");
    run("tecs build work/game"); // apart from its save folder, which a recording carries
    job *game = start("exec tecs run work/game --record run.rec");
    unsigned long window = await_window("Wander");
    run("xdotool mousemove --window %lu 30 30 key w", window);
    await(game, "press 1");
    run("xdotool windowsize --sync %lu 300 150 key w", window);
    await(game, "press 2");
    run("xdotool key Escape");
    assert_int_equal(finish(game), 2);
    run("test -s game/slot && echo mine > game/slot"); // the test's folder stands in for ~/.local/share

    assert_holds(output_of(game), "ended at");
    assert_string_equal(run_expecting(2, "tecs run work/game --headless --replay run.rec"), output_of(game));
    assert_string_equal(run_expecting(2, "tecs run work/game --replay run.rec --record again.rec"), output_of(game));
    assert_string_equal(run_expecting(2, "tecs run work/game --fast --replay run.rec --screenshot fast.png"),
                        output_of(game));
    run_expecting(2, "tecs run work/game --headless --replay run.rec --screenshot slow.png");
    run("grep -qx mine game/slot && grep -q TECSSNAP tecs-replays/game/slot");
    run("cmp fast.png slow.png && cmp run.rec again.rec && head -c 20 run.rec > torn.rec");
    assert_holds(run_expecting(1, "tecs run work/game --headless --replay torn.rec"),
                 "torn.rec: the recording has no frames");
    assert_holds(run_expecting(1, "tecs run work/game --headless --replay work/game/src/main.c"),
                 "main.c: not a recording");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_window_follows_keyboard_mouse_and_size),
        SHELL_TEST(a_replay_repeats_the_run_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
