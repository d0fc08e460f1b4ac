// The options screen, and its file.
#include "os/os.h"
#include "player.h"

#include <limits.h>

static const char path[] = "settings.txt";
static char logged[512];
static int leaves;

static void declare_options(void)
{
    leaves += tecs_ui_options(world);
}

static void keep_message(const char *message, void *user)
{
    (void)user;
    snprintf(logged, sizeof logged, "%s", message);
}

static void restart(void **state)
{
    *logged = 0;
    assert_int_equal(close_world(state) || open_interface(state), 0);
    assert_true(tecs_ui_load_settings(world, path, false));
}

static void choices_outlast_the_game(void **state)
{
    tecs_os_remove(path);
    restart(state);
    show(declare_options);
    assert_int_equal(tecs_os_file_version(path), 0);
    key("down"), key("left"), key("left"), key("down"), key("down"), key("return");
    key("down"), key("down"), key("return"), key("k"), key("escape");
    assert_int_equal(leaves, 1);

    restart(state);
    tecs_ui_request request;
    assert_true(tecs_ui_next_request(world, &request));
    assert_float_equal(request.settings.music, 0.9F, 0);
    assert_true(request.settings.fullscreen && !request.before.fullscreen && request.settings.master == 1);
    assert_string_equal(tecs_action_controls(world, "jump"), "scancode:k gamepad:y");

    show(declare_options);
    key("end"), key("left"), key("return");
    restart(state);
    assert_string_equal(tecs_action_controls(world, "jump"), "scancode:j gamepad:y");
}

static void what_a_screen_of_the_games_own_rebinds_is_kept(void **state)
{
    tecs_os_remove(path);
    restart(state);
    assert_true(tecs_rebind_action(world, "jump", "key:q"));
    restart(state);
    assert_string_equal(tecs_action_controls(world, "jump"), "key:q");
    assert_true(tecs_set_bindings_text(world, ""));
    restart(state);
    assert_string_equal(tecs_action_controls(world, "jump"), "scancode:j gamepad:y");
}

static void the_games_own_settings_are_kept_too(void **state)
{
    tecs_os_remove(path);
    restart(state);
    assert_int_equal(tecs_ui_own_setting(world, "language", 7), 7);
    assert_true(tecs_ui_set_own_setting(world, "language", 1) && tecs_ui_set_own_setting(world, "größe", INT_MIN) &&
                tecs_ui_set_own_setting(world, "language", 2));
    restart(state);
    assert_int_equal(tecs_ui_own_setting(world, "language", 7), 2);
    assert_int_equal(tecs_ui_own_setting(world, "größe", 0), INT_MIN);

    tecs_on_error(world, NULL, NULL);
    const char *const wrong[] = {NULL, "", "two words", "line\nbreak", "a_name_of_thirty_two_bytes_______"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(tecs_ui_set_own_setting(world, wrong[i], 1));
    for (int count = 2; count <= 256; count++) {
        char name[16];
        snprintf(name, sizeof name, "s%d", count);
        assert_int_equal(tecs_ui_set_own_setting(world, name, count), count < 256);
    }
    restart(state);
    assert_int_equal(tecs_ui_own_setting(world, "s255", 0), 255);
}

static void a_file_from_an_editor(void **state)
{
    write_text(path, "\xef\xbb\xbfsound 30 \r\n\r\nmaster\t100\r\nmusic 0\r\nfullscreen 0\r\nbind 0 jump key:q");
    restart(state);
    assert_string_equal(logged, "");
    assert_float_equal(tecs_ui_settings_of(world)->sound, 0.3F, 0);
    assert_string_equal(tecs_action_controls(world, "jump"), "key:q");
}

static void damaged_files(void **state)
{
    static const char *const files[][2] = {
        {"", "settings.txt: master is missing"},
        {"master 50\nmusic 1", "sound is missing"},
        {"master 50\nmusic loud\n", "settings.txt:2: music is not a number from 0 to 100"},
        {"master 500\n", "settings.txt:1: master is not a number"},
        {"own language\n", "settings.txt:1: language is not a number"},
        {"own language 4000000000\n", "settings.txt:1: language is not a number"},
        {"\xff\xfe%s%n", "settings.txt:1: this is no setting"},
        {"master 5\nmusic 5\nsound 5\nfullscreen 1\nbind 0 jump key:q\nbind 0 swing foot:left\n", "foot"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_text(path, files[i][0]);
        restart(state);
        assert_non_null(strstr(logged, files[i][1]));
        assert_float_equal(tecs_ui_settings_of(world)->master, 1, 0);
        assert_string_equal(tecs_action_controls(world, "jump"), "scancode:j gamepad:y");
        assert_int_equal(tecs_os_file_size("settings.txt.damaged"), strlen(files[i][0]));
    }
}

int main(void)
{
    tecs_set_log(keep_message, NULL);
    const struct CMUnitTest tests[] = {UI_TEST(choices_outlast_the_game), UI_TEST(a_file_from_an_editor),
                                       UI_TEST(the_games_own_settings_are_kept_too),
                                       UI_TEST(what_a_screen_of_the_games_own_rebinds_is_kept), UI_TEST(damaged_files)};
    return RUN_TESTS(tests);
}
