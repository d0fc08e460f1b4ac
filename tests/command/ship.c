// Packages, and the engine as it is installed.
#include "command/session.h"

#include <stdlib.h>

enum {
    HAT = 0xd9483b // the hero's, in the middle of the template's first frame
};

static void a_c_package_holds_what_players_need_and_no_more(void **state)
{
    (void)state;
    run("tecs new one/garden && cd one/garden && echo a > assets/old.txt && echo a > assets/.secret && tecs package");
    run("cd one/garden && rm assets/old.txt && touch build/save.snapshot Makefile CMakeLists.txt && tecs package");
    assert_string_equal(run("cd one/garden/dist && find . -type f ! -path '*/lib/*' | sort"),
                        "./garden/assets/garden.tmx\n./garden/assets/hero.png\n./garden/assets/tiles.png\n"
                        "./garden/garden\n");
#ifndef __SANITIZE_ADDRESS__
    run("tecs new two/garden && tecs package two/garden && diff -r one/garden/dist two/garden/dist");
#endif

    run("mv one/garden/dist/garden 'far away' && rm -r one");
    run("TECS_HEADLESS=1 TECS_FRAMES=2 TECS_SCREENSHOT=shot.png 'far away/garden'");
    assert_int_equal(pixel_in("shot.png", 640, 340), HAT);
    const char *libraries = run("ldd 'far away/garden' | grep 'far away/lib'");
    assert_holds(libraries, "libSDL2-");
    assert_holds(libraries, "libbrotlidec"); // which only another library needs
    assert_lacks(libraries, "libc.so");
    assert_string_equal(run("cd 'far away/lib' && ldd ../garden >../../found && "
                            "for file in *.so*; do grep -q \"far away/.*lib/$file\" ../../found || echo $file; done"),
                        "");
    const char *notices = run("grep -e '^====' -e Tecs-C 'far away/lib/NOTICES.txt'");
    assert_holds(notices, "runs on Tecs-C");
    assert_holds(notices, "fonts-dejavu-core/copyright");
    assert_holds(notices, "libogg-dev/copyright");
    assert_holds(notices, "common-licenses/LGPL");

    // The system's own comes before a spare one, which is there for a player who has none.
    assert_lacks(libraries, "libX11");
    run("cd 'far away/lib' && mv libyajl.so.2 spare/libeggs.so.2 && LC_ALL=C sed -i s/libyajl.so.2/libeggs.so.2/g "
        "*.so* "
        "../garden");
    assert_holds(run("ls 'far away/lib/spare'"), "libX11");
    assert_holds(run("ldd 'far away/garden'"), "far away/lib/spare/libegg");

    // A system that has none of the spare libraries still plays the game.
    run("LD_LIBRARY_PATH=\"$PWD/far away/lib/spare\" LD_BIND_NOW=1 TECS_HEADLESS=1 "
        "TECS_FRAMES=2 'far away/garden'");
}

static void a_c_package_is_small(void **state)
{
    (void)state;
    run("tecs new garden && tecs package garden && cd garden/dist && cmake -E tar cf ../../all.zip --format=zip "
        "garden");
    run("! grep -r -a -l -e tecs_inspector -e tecs_dev_ -e 'there is no request' garden/dist");
    const char *libraries = run("ls -R garden/dist/garden/lib");
    assert_lacks(libraries, "libcrypto");
    assert_lacks(libraries, "libsystemd");
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
    assert_in_range(strtol(run("stat -c %%s all.zip"), NULL, 10), 1000000, 5000000);
#endif
}

static void packages_leave_out_what_the_settings_name(void **state)
{
    (void)state;
    static const char *const languages[] = {"c", "lua"};
    for (int i = 0; i < 2; i++) {
        run("rm -rf game && tecs new game --lang %s && cd game && mkdir notes assets/art 'assets/old é' && "
            "touch TODO.txt notes/a.png assets/Hero.PSD assets/art/a.png assets/lines.txt 'assets/old é/b.png' "
            "assets/credits.md assets/other.md assets/secret.png",
            languages[i]);
        run("printf '  \"assets\\\\old é\", secret.png ; a comment\\r\\n' >>game/tecs.ini");
        run("echo '%s \"assets/credits.md\" \"assets/secret.png\"' >>game/%s", i ? "--" : "//",
            i ? "game.lua" : "src/main.c");
        const char *summary = run("tecs package game");
        assert_holds(summary, "left out: 6 file(s), 1 KB: TODO.txt, assets/Hero.PSD, assets/old é/b.png,");
        assert_holds(summary, "with the engine: ");
        assert_string_equal(
            run("cd game/dist && %s | grep -v 'lua$' | grep -o '\\(assets\\|notes\\|TODO\\).*' | LC_ALL=C sort",
                i ? "cmake -E tar tf game.love" : "find . -type f"),
            "assets/art/a.png\nassets/credits.md\nassets/garden.tmx\nassets/hero.png\nassets/lines.txt\nassets/"
            "tiles.png\n");
    }
}

static void packages_keep_the_art_that_maps_and_images_need(void **state)
{
    (void)state;
    run("tecs new game --lang lua && cd game/assets && mv tiles.png 'a & b.aseprite' && "
        "sed -i 's/tiles.png/a \\&amp; b.aseprite/' garden.tmx && "
        "touch 'a & b_n.aseprite' boss.ase boss_e.ase draft.ase draft_n.ase && echo '-- \"boss.ase\"' >>../game.lua");
    assert_holds(run("tecs package game"), "left out: 2 file(s), 1 KB: assets/draft.ase, assets/draft_n.ase\n");
}

static void a_lua_package_is_the_same_each_time_and_runs(void **state)
{
    (void)state;
    run("mkdir game");
    write_file("game/main.lua", "require('tecs').newWorld()\n"
                                "print(io.open('/proc/self/maps'):read('*a'):match('%S*libyajl'))\n"
                                "love.event.quit(5)\n");
    run("tecs package game && mv game/dist/game.love first.love && rm -r game/build");
    run("touch -d yesterday game/main.lua && TZ=UTC-9 tecs package game && cmp first.love game/dist/game.love");
    run("! grep -a -e tecsdev/ -e tecs2d/dev/ -e tecs/editors first.love");
    run("mkdir all && cd all && cmake -E tar xf ../first.love && test -d tecs/ffi && "
        "! grep -r -a -l -e tecs_inspector_serve -e tecs_json_put -e 'there is no request' .");
    assert_holds(run("cmake -E tar xf first.love tecs/NOTICES.txt && grep '^====' tecs/NOTICES.txt"),
                 "libyajl2/copyright");
#ifndef __SANITIZE_ADDRESS__ // LÖVE would need the sanitizer's runtime
    const char *library = run_expecting(5, "rm -r game; SDL_VIDEODRIVER=offscreen love first.love");
    assert_holds(library, "/love/first/tecs-"); // the package's own copy
#endif
}

static void an_installed_engine_works_wherever_it_is_moved(void **state)
{
    (void)state;
    run("cmake --install '%s' --prefix \"$PWD/first\" && mv first prefix", TECS_BUILD_DIR);
    run("prefix/bin/tecs new game && prefix/bin/tecs run game --headless --frames 2 --screenshot shot.png --profile "
        "c.json");
    assert_int_equal(pixel_in("shot.png", 640, 340), HAT);
    assert_lacks(run("cat game/build/compile_commands.json; ldd prefix/lib/tecs-dev-host"), TECS_BUILD_DIR);
    run("prefix/bin/tecs new lua --lang lua && prefix/bin/tecs run lua --headless --frames 2 --profile lua.json");
    run("grep -q MainGroup c.json && grep -q MainGroup lua.json");
    run("TECS_FRAMES=2 prefix/bin/tecs dev game --headless && TECS_FRAMES=2 prefix/bin/tecs dev lua --headless");
    assert_string_equal(run("bash -c '. prefix/share/bash-completion/completions/tecs; "
                            "COMP_WORDS=(tecs run --scr); COMP_CWORD=2; _tecs tecs; echo $COMPREPLY; "
                            "COMP_WORDS=(tecs pa); COMP_CWORD=1; _tecs tecs; echo $COMPREPLY'"),
                        "--screenshot\npackage\n");

    assert_string_equal(run("cd prefix/share/doc/tecs && grep -ro --include='*.md' '](\\([^):#]*\\)[#)]' . | "
                            "sed 's,[^/]*:](,,; s/.$//' >links && grep -q examples links && "
                            "while read -r link; do test -e \"$link\" || echo \"$link\"; done <links"),
                        "");

    run("cc game/src/main.c $(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs tecs) -o game/a");
    write_file("game/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
                                      "find_package(tecs 0.1 REQUIRED)\nadd_executable(b src/main.c)\n"
                                      "target_link_libraries(b PRIVATE tecs::tecs)\n");
    run("cmake -S game -B made -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" && ninja -C made && mv made/b game");
    assert_string_equal(run("export TECS_HEADLESS=1 TECS_FRAMES=2; game/a && game/b"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_c_package_holds_what_players_need_and_no_more),
        SHELL_TEST(a_c_package_is_small),
        SHELL_TEST(packages_leave_out_what_the_settings_name),
        SHELL_TEST(packages_keep_the_art_that_maps_and_images_need),
        SHELL_TEST(a_lua_package_is_the_same_each_time_and_runs),
        SHELL_TEST(an_installed_engine_works_wherever_it_is_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
