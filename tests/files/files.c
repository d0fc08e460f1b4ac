#include "files/root.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zip.h>

#include <cmocka.h>

static void paths_have_one_normal_form(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"maps/town.tmx", "tiles.png", "maps/tiles.png"},
        {"maps/town.tmx", "..\\art\\été 1.png", "art/été 1.png"},
        {"maps\\town.tmx", "./a//b/../c.png", "maps/a/c.png"},
        {"town.tmx", "../../art/a.png", "../../art/a.png"},
        {"/maps/town.tmx", "../../a.png", "/a.png"},
        {"maps/town.tmx", "/art/a.png", "/art/a.png"},
        {"maps/town.tmx", "C:\\art\\a.png", "C:/art/a.png"},
        {"m/town.tmx", "..", "."},
        {"a/b/town.tmx", "../c.png", "a/c.png"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        tecs_path path;
        assert_true(tecs_path_beside(&path, cases[i][0], cases[i][1]));
        assert_string_equal(path.text, cases[i][2]);
    }
    assert_string_equal(tecs_path_extension("a.b/c.d.tmx"), ".tmx");
    assert_string_equal(tecs_path_extension("a.b\\c"), "");
}

static void an_overlong_path_is_refused(void **state)
{
    (void)state;
    char text[5000] = {0};
    memset(text, 'a', sizeof text - 1);
    tecs_path path;
    assert_false(tecs_path_normalise(&path, text));
    assert_non_null(strstr(tecs_error(), "too long"));
}

static bool append_name(const char *name, void *names)
{
    return tecs_buffer_append(names, name, strlen(name) + 1);
}

static void check_root(const char *path)
{
    tecs_root root;
    tecs_buffer bytes = {0};
    assert_true(tecs_root_open(&root, path));
    assert_true(tecs_root_read(&root, "maps/..\\art/é.txt", &bytes));
    assert_int_equal(bytes.size, 5);
    assert_string_equal((char *)bytes.data, "hello");
    assert_true(tecs_root_has(&root, "art/é.txt"));
    assert_false(tecs_root_has(&root, "art"));
    assert_false(tecs_root_read(&root, "art/none.txt", &bytes));
    assert_non_null(strstr(tecs_error(), "art/none.txt: No such file"));

    assert_null(strstr(tecs_error(), "letter case"));
    assert_false(tecs_root_read(&root, "Art\\É.TXT", &bytes));
    assert_non_null(strstr(tecs_error(), "; there is only art/é.txt, whose letter case differs"));
    assert_int_equal(tecs_error_code(), TECS_ERROR_NOT_FOUND);

    bytes.size = 0;
    assert_true(tecs_root_list(&root, "art", append_name, &bytes));
    assert_int_equal(bytes.size, sizeof "é.txt");
    assert_string_equal((char *)bytes.data, "é.txt");
    tecs_buffer_free(&bytes);
    tecs_root_close(&root);
}

static void a_folder_is_a_root(void **state)
{
    (void)state;
    mkdir("game", 0777);
    mkdir("game/art", 0777);
    FILE *file = fopen("game/art/é.txt", "wb");
    assert_non_null(file);
    fputs("hello", file);
    fclose(file);
    check_root("game");
}

static void an_archive_is_a_root(void **state)
{
    (void)state;
    zip_t *archive = zip_open("game.love", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(archive);
    assert_true(zip_dir_add(archive, "art", 0) >= 0);
    assert_true(zip_file_add(archive, "art/é.txt", zip_source_buffer(archive, "hello", 5, 0), 0) >= 0);
    assert_int_equal(zip_close(archive), 0);
    check_root("game.love");
}

static void an_archive_may_follow_a_program(void **state)
{
    an_archive_is_a_root(state);
    assert_int_equal(system("cat '" TECS_SOURCE_DIR "/LICENSE' game.love >fused.exe"), 0);
    check_root("fused.exe");
}

static void another_file_is_no_root(void **state)
{
    (void)state;
    tecs_root root;
    assert_false(tecs_root_open(&root, TECS_SOURCE_DIR "/LICENSE"));
    assert_non_null(strstr(tecs_error(), "LICENSE: Not a zip archive"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_have_one_normal_form), cmocka_unit_test(an_overlong_path_is_refused),
        cmocka_unit_test(a_folder_is_a_root),         cmocka_unit_test(an_archive_is_a_root),
        cmocka_unit_test(another_file_is_no_root),    cmocka_unit_test(an_archive_may_follow_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
