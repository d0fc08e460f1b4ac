// C games under `tecs dev`.
#include "command/screen.h"

#include <signal.h>
#include <stdlib.h>

#define MAIN "src/main.c"
#define SEED TECS_BUILD_DIR "/tests/command/seed" // a project whose precompiled header the tests start with

enum {
    BAR = 0xb21414,
    GREEN = 0x00ff00
};

static void use_game(const char *name)
{
    run("mkdir -p src && cp \"$SOURCE/tests/command/games/%s.c\" " MAIN, name);
    run("test -e build || cp -a '" SEED "/build' .");
}

static int make_seed(void **state)
{
    if (enter_folder(state))
        return 1;
    run("rm -rf '" SEED "' && mkdir -p '" SEED "/src' && cd '" SEED
        "' && printf '#include <tecs/tecs.h>\\nint main(void) {}' >" MAIN " && tecs dev");
    return leave_folder(state);
}

static job *develop(const char *name)
{
    use_game(name);
    return start("exec tecs dev --headless");
}

// Makes several changes as one save.
#define EDIT(...) edit_main((const char *[]){__VA_ARGS__, NULL})
static void edit_main(const char *const *pairs)
{
    run("cp " MAIN " .draft");
    for (; *pairs; pairs += 2)
        edit_file(".draft", pairs[0], pairs[1]);
    assert_int_equal(rename(".draft", MAIN), 0);
}

static long await_number(job *dev, const char *before)
{
    return strtol(await(dev, before), NULL, 10);
}

static void the_world_stays_while_code_and_components_change(void **state)
{
    (void)state;
    job *dev = develop("live");
    long pid = await_number(dev, "pid ");
    assert_string_equal(await(dev, "report A: "), "2 pets, Rex of 7, in step; poked the world; poked Rex;");
    size_t started = dev->seen;

    EDIT("report A", "report B", " poked", " patted");
    await(dev, "[tecs dev] reloaded");
    assert_string_equal(await(dev, "report B: "), "2 pets, Rex of 7, in step; patted the world; patted Rex;");

    EDIT("(int, age), (float, weight, 2), (tecs_string, name)",
         "(tecs_string, name), (int, legs, 4), (double, weight), (int, age)", "(int, points)",
         "(double, unused), (int, points)", "(double)pet->weight", "pet->weight * pet->legs");
    assert_string_equal(await(dev, "report B: "), "2 pets, Rex of 28, in step; patted the world; patted Rex;");

    EDIT("tecs_observe(world, 0,", "// ", "tecs_add_system(world, .phase = TECS_UPDATE", "(void)grow; // ");
    assert_int_equal(await_number(dev, "pid "), pid);
    assert_string_equal(await(dev, "report B: "), "2 pets, Rex of 28, out of step; patted Rex;");

    write_file("src/more.c", "#include <stdio.h>\n#include <tecs/tecs.h>\n"
                             "void more(tecs_world *world, float dt) { static int n; if (!n++) puts(\"added\"); }\n");
    EDIT("static int plugs, reported;", "static int plugs, reported;\ntecs_system_fn more;", "plugs++;",
         "plugs++; tecs_add_system(world, .phase = TECS_FIRST, .run = more);");
    await(dev, "added\n");
    assert_lacks(output_of(dev) + started, "started");
}

static void new_settings_restart_with_the_world(void **state)
{
    (void)state;
    job *dev = develop("live");
    long pid = await_number(dev, "pid ");
    EDIT(".width = 64", ".width = 80", ".weight = 7", ".weight = 8");
    await(dev, "the settings of TECS_MAIN changed");
    assert_int_not_equal(await_number(dev, "pid "), pid);
    assert_holds(await(dev, "report A: "), "2 pets, Rex of 7,");
}

static void a_bad_build_leaves_the_game_running(void **state)
{
    (void)state;
    job *dev = develop("live");
    long pid = await_number(dev, "pid ");
    EDIT("plugs++;", "plugs++");
    await(dev, MAIN ":");
    await(dev, "rebuild: failed");
    EDIT("plugs++", "extern int nowhere; plugs = nowhere;");
    assert_holds(await(dev, "undefined "), "nowhere"); // each linker has its own words
    use_game("live");                                  // as it was at first
    assert_int_equal(await_number(dev, "pid "), pid);
    assert_holds(await(dev, "report A: "), "in step");

    assert_int_equal(kill((pid_t)pid, SIGSEGV), 0);
    await(dev, "the game crashed");
    EDIT("report A", "report B");
    await(dev, "report B");
}

static void statics_keep_what_the_game_changed(void **state)
{
    (void)state;
    job *dev = develop("statics");
    assert_string_equal(await(dev, "report 1: "), "speed 10 lives 2 flag 1, pool 2 1 6, score 70 gravity 100, "
                                                  "retyped 9 mood 1, Start hello hello 1");
    EDIT("{10, 3,", "{20, 5,", "gravity = 100", "gravity = 200", "gravity, retyped;", "gravity; static float retyped;",
         "\"start\"", "\"other\"", "hello", "howdy", "ANGRY\n", "ANGRY, TIRED\n", "static item pool",
         "char pushes_the_rest_along[100];\nstatic item pool");
    assert_string_equal(await(dev, "report 2: "), "speed 20 lives 2 flag 1, pool 2 1 6, score 70 gravity 200, "
                                                  "retyped 9 mood 1, Start howdy howdy 1");

    // A plugin that faults halfway loses nothing.
    EDIT("    score = 0;", "abort(); score = 0;");
    await(dev, ": abort");
    EDIT("abort(); ", "", "{20, 5,", "{30, 5,", "howdy", "aloha", "CALM,", "CALM, BORED,");
    assert_string_equal(await(dev, "report 3: "), "speed 30 lives 2 flag 1, pool 2 1 6, score 70 gravity 200, "
                                                  "retyped 9 mood 2, Start aloha aloha 1");
}

static void reshape_statics(const char *compiler)
{
    static const char kept[] = "lives 2 bits 1 -3 9, grid 7, name Rex, head 2 6, cursor 5, user 5, ";
    use_game("shapes");
    job *dev = start("CC=%s exec tecs dev --headless", compiler);
    const char *report = await(dev, "report 1: ");
    assert_holds(report, kept);
    assert_holds(report, "heap 1 1");
    EDIT("    int value;", "    double weight;\n    int value;", "int lives, gone;", "char first;\n    long lives;",
         "hero.gone = 1;", "", "bool armed : 1;", "unsigned spare : 7;\n    bool armed : 1;", "int mood : 4;",
         "int mood : 6;", "grid[2][3]", "grid[3][5]", "name[8]", "name[32]");
    await(dev, "report 2: ");
    assert_holds(output_of(dev), "[tecs dev] hero.gone is no longer declared");
    assert_holds(output_of(dev), "[tecs dev] heap starts afresh, since its type changed");
    report = strstr(output_of(dev), "report 2: ");
    assert_holds(report, kept);
    assert_holds(report, "heap 0 0");
}

static void statics_keep_their_fields_in_another_layout(void **state)
{
    (void)state;
    reshape_statics("cc");
}

static void so_they_do_with_clang(void **state)
{
    (void)state;
#ifndef WITH_CLANG
    skip();
#endif
    reshape_statics("clang");
}

// Clang leaves out all that an unused function has, and GCC does when it optimises.
static void statics_outlast_a_time_out_of_the_build(void **state)
{
    (void)state;
    write_file("tecs.ini", "[c]\nflags = -O1 -Wno-unused-function\n");
    use_game("faults");
    EDIT("return zero;", "static int calls; return zero + 100 * ++calls;");
    job *dev = start("exec tecs dev --headless");
    await(dev, "report 101");
    EDIT("+ trouble(0)", "+ 0 /* away */");
    await(dev, "report 2:");
    EDIT("/* away */", "/* still away */");
    await(dev, "report 3:");
    EDIT("0 /* still away */", "trouble(0)");
    assert_int_equal(await_number(dev, "report "), 204);
    EDIT("100 *", "1000 *");
    assert_int_equal(await_number(dev, "report "), 3005);
}

static void a_library_of_the_game_keeps_its_state(void **state)
{
    (void)state;
    write_file(".next.c", "int next(void) { static int count = 40; return ++count; }\n");
    write_file("tecs.ini", "[c]\nlibraries = libnext.a -lm\n");
    run("cc -fPIC -c .next.c -o next.o && ar rc libnext.a next.o");
    use_game("live");
    EDIT("plugs++;", "int next(void); printf(\"next %d\\n\", next());");
    job *dev = start("exec tecs dev --headless");
    await(dev, "next 41");
    EDIT("\"next", "\"then");
    await(dev, "then 42");
}

static void a_fault_pauses_until_a_fix(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"return *(int *)(long)zero;", "segmentation fault at address 0x0"},
        {"assert(zero); return 0;", "abort"},
        {"return reports / zero;", "division by zero"},
        {"return trouble(zero) * trouble(zero);", "stack overflow"},
        {"return ((int (*)(void))(long)zero)();", "segmentation fault at address 0x0"},
        {"return tecs_alive((tecs_world *)8, 1);", "segmentation fault"},
    };
    open_screen();
    use_game("faults");
    job *dev = start("exec tecs dev");
    long reports = await_number(dev, "report ");
    unsigned long window = await_window("Faults");
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        EDIT("return zero;", faults[i][0]);
        await(dev, "reloaded code");
        await(dev, faults[i][1]);
        assert_holds(await(dev, "in trouble at " MAIN ":"), i == 3 ? "1" : "12");
        await_pixel(window, 2, 2, BAR);
        await_pixel(window, 2, 398, GREEN);

        EDIT(faults[i][0], "return zero;");
        long later = await_number(dev, "report ");
        assert_true(later > reports);
        reports = later;
        await_pixel(window, 2, 2, GREEN);
    }
    assert_holds(output_of(dev),
                 MAIN ":12: division by zero\n    in trouble at " MAIN ":12\n    in work at " MAIN ":18\n");
    assert_lacks(output_of(dev), "2 entities");

    EDIT("return zero;", "return zero");
    await_pixel(window, 2, 2, BAR);
    EDIT("return zero", "return zero;");
    await_pixel(window, 2, 2, GREEN);
    close_window(window);
    assert_int_equal(finish(dev), 0);
}

static void a_fault_while_starting_starts_again_after_a_fix(void **state)
{
    (void)state;
    use_game("faults");
    EDIT("(void)dt;", "abort();");
    job *dev = start("exec tecs dev --headless");
    await(dev, MAIN ":24: abort");
    EDIT("abort();", "");
    assert_string_equal(await(dev, "report 1: "), "1 entities");
}

static void saved_assets_show_and_broken_ones_do_not(void **state)
{
    (void)state;
    enum {
        WALL = 0x4a4e60,
        SAND = 0xcdb07c,
        WATER = 0x3f7fc4
    };
    open_screen();
    run("tecs new .");
    use_game("picture");
    write_file("assets/paint.glsl", "void material(inout Surface surface) { surface.color.rgb = vec3(0, 1, 0); }\n");
    job *dev = start("exec tecs dev");
    await(dev, "dev: started");
    unsigned long window = await_window("Picture");
    await_pixel(window, 364, 300, GREEN);
    await_pixel(window, 65, 10, WALL);

    edit_file("assets/paint.glsl", "0, 1, 0", "0, 1 0");
    await(dev, "assets/paint.glsl:1");
    edit_file("assets/garden.tmx", "<map ", "<map  "); // another save does not make the bar go
    await(dev, "[tecs dev] reloaded assets/garden.tmx");
    await_pixel(window, 2, 2, BAR);
    await_pixel(window, 364, 300, GREEN);
    edit_file("assets/paint.glsl", "0, 1 0", "0, 0, 1");
    await(dev, "[tecs dev] reloaded assets/paint.glsl");
    await_pixel(window, 364, 300, 0x0000ff);

    edit_file("assets/garden.tmx", "\n4,4,", "\n5,4,");
    await(dev, "[tecs dev] reloaded assets/garden.tmx");
    await_pixel(window, 65, 10, WATER);

    run("cp assets/tiles.png .whole && head -c 100 .whole > assets/tiles.png");
    await(dev, "assets/tiles.png: ");
    await_pixel(window, 2, 2, BAR);
    run("cp \"$SOURCE/tests/command/games/sand.png\" assets/tiles.png");
    await(dev, "[tecs dev] reloaded assets/tiles.png");
    await_pixel(window, 65, 10, SAND);
}

static void a_file_that_is_still_being_written_is_no_error(void **state)
{
    (void)state;
    open_screen();
    run("tecs new .");
    use_game("picture");
    write_file("assets/paint.glsl", "void material(inout Surface surface) {}\n");
    job *dev = start("exec tecs dev");
    unsigned long window = await_window("Picture");
    await_pixel(window, 65, 10, 0x4a4e60);

    // The pause is longer than the time for which a failure is held back.
    run("f=\"$SOURCE/tests/command/games/sand.png\"; { head -c 60 \"$f\"; sleep 1; tail -c +61 \"$f\"; } "
        ">assets/tiles.png");
    await(dev, "[tecs dev] reloaded assets/tiles.png");
    await_pixel(window, 65, 10, 0xcdb07c);
    assert_lacks(output_of(dev), "assets/tiles.png: ");
}

static void a_loop_plays_again_with_the_edited_code(void **state)
{
    (void)state;
    open_screen();
    use_game("square");
    EDIT("tecs_column_mut(rows, Transform2D)->x += 40;",
         "printf(\"at %g\\n\", tecs_column_mut(rows, Transform2D)->x += 40);");
    job *dev = start("exec tecs dev");
    await(dev, "dev: started");
    await_window("Square");
    run("xdotool key Right");
    await(dev, "at 40\n");
    run("xdotool key F5");
    await(dev, "recording a loop");
    run("xdotool key Right");
    await(dev, "at 80\n");
    run("xdotool key F5");
    await(dev, "playing the loop");
    for (int round = 0; round < 3; round++)
        assert_string_equal(await(dev, "\nat "), "80");
    EDIT("+= 40", "+= 1");
    await(dev, "at 41\n");
    await(dev, "at 41\n");
    run("xdotool key F5");
    await(dev, "left the loop\n");
    run("xdotool key Escape");
    assert_int_equal(finish(dev), 3);
}

static void f8_restarts_with_the_world_and_f9_afresh(void **state)
{
    (void)state;
    open_screen();
    use_game("square");
    EDIT("tecs_column_mut(rows, Transform2D)->x += 40;",
         "printf(\"at %g for %s\\n\", tecs_column_mut(rows, Transform2D)->x += 40, tecs_argument(rows->world, 2));",
         "tecs_quit(world, 3)", "__builtin_trap()");
    job *dev = start("exec tecs dev . -- --level 'the cave'");
    static const char *const steps[][2] = {{NULL, "40"}, {"F8", "80"}, {"F9", "40"}, {"F8", "80"}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        if (i == 3) { // while it is paused
            run("xdotool key Escape");
            await(dev, "paused:");
        }
        if (steps[i][0]) {
            run("xdotool key %s", steps[i][0]);
            assert_holds(await(dev, "restarting the game: "), steps[i][0]);
        }
        await(dev, "dev: started");
        await_window("Square");
        run("xdotool key Right");
        const char *line = await(dev, "at ");
        assert_holds(line, steps[i][1]);
        assert_holds(line, "for the cave");
    }
}

static void the_overlay_shows_figures_and_outlines(void **state)
{
    (void)state;
    open_screen();
    run("tecs new .");
    EDIT(".window.title", ".window.width = 640, .window.height = 360, .window.title");
    job *dev = start("exec tecs dev");
    await(dev, "dev: started");
    unsigned long window = await_window("Garden");
    run("xdotool key F3");
    await_pixel(window, 352, 200, 0x00ffff); // between two chunks
    await_pixel(window, 560, 244, 0xff00ff); // the top of a wall
}

static long kilobytes_besides_code(long pid)
{
    static const char sum[] = "/^[0-9a-f]+-/ { game = /game-/ } !game && /^Rss:/ { sum += $2 } END { print sum }";
    return strtol(run("awk '%s' /proc/%ld/smaps", sum, pid), NULL, 10);
}

// Two builds take turns as copies, which spares the compiler's time and nothing else.
static void five_hundred_reloads_keep_the_state_and_leak_nothing(void **state)
{
    (void)state;
    use_game("live");
    job *dev = start("TECS_RECORD=.run.rec exec tecs dev --headless"); // without the timeline, which grows with time
    long pid = await_number(dev, "pid ");
    run("cp build/.tecs/dev/game.so .0.so");
    EDIT("report A", "report B", "(int, age),", "(char, spare), (int, age),");
    await(dev, "report B");
    run("cp build/.tecs/dev/game.so .1.so");
    long before = kilobytes_besides_code(pid);

    job *copier = start("mkfifo .turns; echo ready; while read -r turn; do cp .$((turn %% 2)).so .copy;"
                        "mv .copy build/.tecs/dev/game.so; echo $turn > turn.txt; done < .turns");
    await(copier, "ready");
    FILE *turns = fopen(".turns", "we");
    assert_non_null(turns);
    for (int turn = 0; turn < 500; turn++) {
        fprintf(turns, "%d\n", turn);
        fflush(turns);
        assert_string_equal(await(dev, turn % 2 ? "report B: " : "report A: "),
                            "2 pets, Rex of 7, in step; poked the world; poked Rex;");
    }
    fclose(turns);
    long growth = kilobytes_besides_code(pid) - before;
    print_message("grew by %ld kB a reload, besides the code\n", growth / 500);
#ifndef __SANITIZE_ADDRESS__         // which holds on to freed memory, and finds leaks itself
    assert_true(growth <= 500L * 8); // a page of zeroed statics, and the loader's records
#endif
    assert_int_equal(kill(dev->pid, SIGINT), 0);
    assert_int_equal(finish(dev), 128 + SIGINT);
    assert_int_equal(kill((pid_t)pid, 0), -1);
    assert_lacks(output_of(dev), "Sanitizer");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_world_stays_while_code_and_components_change),
        SHELL_TEST(new_settings_restart_with_the_world),
        SHELL_TEST(a_bad_build_leaves_the_game_running),
        SHELL_TEST(statics_keep_what_the_game_changed),
        SHELL_TEST(statics_keep_their_fields_in_another_layout),
        SHELL_TEST(so_they_do_with_clang),
        SHELL_TEST(statics_outlast_a_time_out_of_the_build),
        SHELL_TEST(a_library_of_the_game_keeps_its_state),
        SHELL_TEST(a_fault_pauses_until_a_fix),
        SHELL_TEST(a_fault_while_starting_starts_again_after_a_fix),
        SHELL_TEST(saved_assets_show_and_broken_ones_do_not),
        SHELL_TEST(a_file_that_is_still_being_written_is_no_error),
        SHELL_TEST(a_loop_plays_again_with_the_edited_code),
        SHELL_TEST(f8_restarts_with_the_world_and_f9_afresh),
        SHELL_TEST(the_overlay_shows_figures_and_outlines),
        SHELL_TEST(five_hundred_reloads_keep_the_state_and_leak_nothing),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, make_seed, NULL);
}
