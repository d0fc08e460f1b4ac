// `tecs new`, `build` and `run` for C, and the stamp file.
#include "command/session.h"

#include <stdlib.h>

static void make_game(const char *main_c)
{
    run("mkdir -p game/src");
    write_file("game/src/main.c", main_c);
}

static void wrong_usage_exits_with_2(void **state)
{
    (void)state;
    assert_holds(run("tecs --help"), "tecs new mygame");
    assert_holds(run("tecs run --help"), "--screenshot PNG");
    assert_holds(run("tecs --version"), "tecs 0.");
    assert_holds(run_expecting(2, "tecs"), "usage: tecs COMMAND");
    assert_holds(run_expecting(2, "tecs play"), "unknown command \"play\"");
    assert_holds(run_expecting(2, "tecs run --bogus"), "unknown option --bogus");
    assert_holds(run_expecting(2, "tecs run --frames"), "--frames needs a value");
    assert_holds(run_expecting(2, "tecs run --frames 3x"), "not \"3x\"");
    assert_holds(run_expecting(2, "tecs build a b"), "unexpected argument \"b\"");
    assert_holds(run_expecting(2, "tecs new"), "needs a folder");
    assert_holds(run_expecting(2, "tecs new a --lang go"), "not \"go\"");
    assert_holds(run_expecting(1, "tecs build missing"), "missing: no such file");
    assert_holds(run_expecting(1, "tecs build"), ".: not a game");
}

static void a_new_game_runs_whatever_its_folder_is_called(void **state)
{
    (void)state;
    setenv("GAME", "l'été $x: 100% \"fun\"", 1);
    run("tecs new \"$GAME\"");
    assert_string_equal(run("tecs run \"$GAME\" --headless --frames 3 --screenshot shot.png"), "");
    assert_int_equal(pixel_in("shot.png", 640, 340), 0xd9483b); // the hero's hat
    run("cd / && TECS_HEADLESS=1 TECS_FRAMES=1 \"$OLDPWD/$GAME/build/$GAME\"");
    assert_holds(run("cat \"$GAME/build/compile_commands.json\""),
                 "l'été $x: 100% \\u0022fun\\u0022\", \"file\": \"src/main.c\"");
    assert_holds(run_expecting(1, "tecs run \"$GAME\""), "`tecs run --headless` needs none");
}

// As happens now and then with the precompiled header of `tecs dev`.
static void a_type_may_be_announced_before_those_that_it_requires(void **state)
{
    (void)state;
    make_game("#include <tecs/tecs.h>\n"
              "__attribute__((constructor(200))) static void early(void) { tecs_type_announce_(&Sprite_type); }\n"
              "static unsigned seen;\n"
              "__attribute__((constructor(201))) static void look(void) { seen = Sprite_type.index; }\n"
              "int main(void) { return !seen; }\n");
    run("tecs run game");
}

static void only_what_changed_is_built(void **state)
{
    (void)state;
    make_game("int a(void), b(void);\nint main(void) { return a() + b(); }\n");
    run("mkdir 'game/src/sub folder' game/maps && echo 1 > game/maps/one.txt && echo 2 > game/maps/one.txt~");
    write_file("game/src/value.h", "#define VALUE 1\n");
    write_file("game/src/sub folder/a.c", "#include \"value.h\"\nint a(void) { return VALUE; }\n");
    write_file("game/src/b.c", "int b(void) { return 10; }\n");
    assert_string_equal(run("tecs build game; ls game/build/maps"), "built 4 file(s)\none.txt\n");
    assert_string_equal(run("tecs build game"), "built 0 file(s)\n");

    run("cp -p game/src/value.h game/src/b.c .");
    write_file("game/src/value.h", "#define VALUE 2\n");
    assert_string_equal(run("tecs build game"), "built 1 file(s)\n");
    write_file("game/src/b.c", "int b(void) { return 20; }\n");
    run_expecting(22, "tecs run game");

    // Copies that are put back are older than their objects.
    run_expecting(12, "mv b.c game/src && tecs run game");
    run_expecting(11, "mv value.h game/src && tecs run game");

    run("rm -r game/maps && tecs build game && test ! -e game/build/maps");
    assert_holds(run_expecting(1, "rm game/src/b.c && tecs build game"), "undefined reference to `b'");
}

static void errors_name_the_file_and_the_line(void **state)
{
    (void)state;
    make_game("int main(void)\n{\n    return missing;\n}\n");
    const char *output = run_expecting(1, "tecs run game 2>&1 >/dev/null");
    assert_holds(output, "src/main.c:3:12: error:");
    assert_lacks(output, "ninja");
    assert_lacks(output, "-MMD");
    write_file("game/tecs.ini", "[c]\nflag = -O0\n");
    assert_holds(run_expecting(1, "tecs build game"), "game/tecs.ini:2: unknown setting \"flag\" in [c]");
    write_file("game/tecs.ini", "[build]\ncommand = echo oh no; exit 3\n");
    assert_holds(run_expecting(1, "tecs build game"), "oh no\ntecs.ini: the command \"echo oh no; exit 3\" failed");
}

static void settings_reach_the_compiler(void **state)
{
    (void)state;
    make_game("#include \"made.h\"\nint seven(void);\nint main(void) { return A + B + MADE + seven(); }\n");
    write_file("game/seven.c", "int seven(void) { return 7; }\n");
    write_file("game/tecs.ini",
               "\xef\xbb\xbf; comment\r\n[c]\r\nflags = -DA=10\r\n  -DB=20\r\nlibraries = libseven.a\r\n"
               "[build]\r\ncommand = echo '#define MADE 100' > src/made.h\r\n");
    run_expecting(137, "cd game && cc -c seven.c && ar rc libseven.a seven.o && tecs run");
    edit_file("game/seven.c", "7", "8");
    edit_file("game/tecs.ini", "command = echo", "; ");
    run_expecting(138, "cd game && cc -c seven.c && ar rc libseven.a seven.o && tecs run");
}

static void the_game_gets_its_arguments_and_gives_its_code(void **state)
{
    (void)state;
    run("mkdir -p game/src && cp \"$SOURCE/tests/command/games/stamp.c\" game/src/main.c");
    assert_holds(run_expecting(7, "tecs run game --headless -- 7"), "shut down at 1");
    assert_holds(run_expecting(1, "tecs run game --headless --frames 1 --screenshot no/shot.png"), "no/shot.png");
    assert_lacks(run("nm game/build/game"), "tecs_os_guard");
}

static void the_stamp_restarts_the_game_with_its_world(void **state)
{
    (void)state;
    run("mkdir -p game/src && cp \"$SOURCE/tests/command/games/stamp.c\" game/src/main.c");
    job *game = start("exec tecs run game --headless");
    await(game, "first build starts at 0");
    await(game, "passed 5");
    edit_file("game/src/main.c", "\"first", "\"second");
    edit_file("game/src/main.c", "(int, frames)", "(float, added), (int, frames)");
    run("cd game && tecs build && touch build/.tecs-reload-stamp");
    long frames = strtol(await(game, "shut down at "), NULL, 10);
    assert_true(frames >= 5);
    assert_int_equal(strtol(await(game, "second build starts at "), NULL, 10), frames);
    await(game, "passed 5");
    run("test ! -e game/build/.tecs-hot-reload.snapshot");
}

static void a_bad_snapshot_is_set_aside(void **state)
{
    (void)state;
    run("mkdir -p game/src game/build && cp \"$SOURCE/tests/command/games/stamp.c\" game/src/main.c");
    write_file("game/build/.tecs-hot-reload.snapshot", "torn");
    const char *output = run("tecs run game --headless --frames 1");
    assert_holds(output, ".tecs-hot-reload.snapshot.refused: not restored");
    assert_holds(output, "starts at 0");
    assert_string_equal(run("cat game/build/.tecs-hot-reload.snapshot.refused"), "torn");
    run("touch -d yesterday game/build/.tecs-hot-reload.snapshot");
    assert_holds(run("tecs run game --headless --frames 1"), "more than an hour old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(wrong_usage_exits_with_2),
        SHELL_TEST(a_new_game_runs_whatever_its_folder_is_called),
        SHELL_TEST(a_type_may_be_announced_before_those_that_it_requires),
        SHELL_TEST(only_what_changed_is_built),
        SHELL_TEST(errors_name_the_file_and_the_line),
        SHELL_TEST(settings_reach_the_compiler),
        SHELL_TEST(the_game_gets_its_arguments_and_gives_its_code),
        SHELL_TEST(the_stamp_restarts_the_game_with_its_world),
        SHELL_TEST(a_bad_snapshot_is_set_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
