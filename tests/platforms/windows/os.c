// src/os/windows. This program has no manifest, so its code page is the system's, as LÖVE's is.
#include <setjmp.h>
#include <stdarg.h>

#include "files/root.h"
#include "os/jobs.h"
#include "os/os.h"
#include "os/windows/win32.h"

#include <cmocka.h>
#include <errno.h>
#include <locale.h>
#include <stdatomic.h>
#include <time.h>

#define FOLDER "Zoë Ωμέγα 日本語 🎮"
#define SAVE FOLDER "/сохранение.sav"

static void assert_holds(const char *path, const char *text)
{
    tecs_buffer bytes = {0};
    assert_true(tecs_os_read_file(path, &bytes));
    assert_string_equal((char *)bytes.data, text);
    tecs_buffer_free(&bytes);
}

static void write_text(const char *path, const char *text)
{
    if (!tecs_os_replace_file(path, text, strlen(text)))
        fail_msg("%s", tecs_error());
}

static bool append_name(const char *name, void *list)
{
    strcat(strcat(list, name), ";");
    return true;
}

static void assert_lists(const char *folder, const char *names)
{
    char list[1024] = "";
    assert_true(tecs_os_list_folder(folder, append_name, list));
    assert_string_equal(list, names);
}

static bool remove_tree(const char *name, void *parent)
{
    tecs_path path;
    return tecs_path_join(&path, parent, name) &&
           (!tecs_os_is_folder(path.text) || tecs_os_list_folder(path.text, remove_tree, path.text)) &&
           tecs_os_remove(path.text);
}

static int start_empty(void **state)
{
    (void)state;
    remove_tree(FOLDER, ".");
    return !tecs_os_make_folder(FOLDER);
}

static void names_have_any_character(void **state)
{
    (void)state;
    write_text(SAVE, "one\r\n\x1a");
    assert_int_not_equal(GetFileAttributesW(L"" SAVE), INVALID_FILE_ATTRIBUTES);
    FILE *file = tecs_os_fopen(SAVE, 'a');
    assert_true(file && fputs("two\n", file) >= 0 && !fclose(file));
    assert_holds(SAVE, "one\r\n\x1atwo\n");
    assert_int_equal(tecs_os_file_size(SAVE), 10);
    assert_in_range(tecs_os_file_time(SAVE), time(NULL) - 3600, time(NULL) + 3600);

    write_text(FOLDER "/b", "old");
    write_text(FOLDER "/Z", "");
    assert_lists(FOLDER, "Z;b;сохранение.sav;");
    assert_true(tecs_os_rename(SAVE, FOLDER "/b"));
    assert_lists(FOLDER, "Z;b;");
    assert_int_equal(tecs_os_file_size(FOLDER "/b"), 10);
}

static void paths_may_be_long(void **state)
{
    (void)state;
    char path[1024] = FOLDER;
    while (strlen(path) < 600)
        assert_true(tecs_os_make_folder(strcat(path, "/a folder with a name of some length")));
    write_text(strcat(path, "/file"), "deep");
    write_text(path, "deeper");
    assert_holds(path, "deeper");
}

static void failures_name_the_file_and_the_cause(void **state)
{
    (void)state;
    tecs_buffer bytes = {0};
    assert_false(tecs_os_read_file(SAVE, &bytes));
    assert_string_equal(tecs_error(), SAVE ": No such file or directory");
    assert_int_equal(tecs_error_code(), TECS_ERROR_NOT_FOUND);
    assert_false(tecs_os_read_file(FOLDER, &bytes));
    assert_string_equal(tecs_error(), FOLDER ": not a regular file");
    assert_false(tecs_os_replace_file(FOLDER, "", 0));
    assert_false(tecs_os_replace_file(FOLDER "/missing/file", "", 0));
    assert_int_equal(tecs_error_code(), TECS_ERROR_NOT_FOUND);
    assert_false(tecs_os_replace_file(FOLDER "/\xff", "", 0));

    write_text(SAVE, "kept");
    assert_false(tecs_os_remove(FOLDER));
    assert_int_equal(errno, ENOTEMPTY);
}

static void a_refused_save_leaves_the_old_one(void **state)
{
    (void)state;
    write_text(SAVE, "old");
    uint64_t version = tecs_os_file_version(SAVE);
    HANDLE holder = CreateFileW(L"" SAVE, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_false(tecs_os_replace_file(SAVE, "new", 3));
    CloseHandle(holder);
    assert_holds(SAVE, "old");
    assert_lists(FOLDER, "сохранение.sav;");

    write_text(SAVE, "new");
    assert_holds(SAVE, "new");
    assert_true(tecs_os_file_version(SAVE) != version);
}

static void drives_and_shares_are_absolute(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"D:/game", "C:\\saves\\a", "C:/saves/a"},
                                           {"C:\\game", "../../a", "C:/a"},
                                           {"\\\\server\\share\\game", "../a", "//server/share/a"}};
    tecs_path path;
    for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
        assert_true(tecs_path_join(&path, cases[i][0], cases[i][1]));
        assert_string_equal(path.text, cases[i][2]);
    }

    // A game at the top of a drive has "C:" for its folder.
    assert_true(tecs_path_beside(&path, "C:\\game.exe", ".") && tecs_os_realpath(path.text, path.text, sizeof path));
    assert_string_equal(path.text, "C:/");

    tecs_root root;
    write_text(SAVE, "far");
    assert_true(tecs_os_realpath(SAVE, path.text, sizeof path) && tecs_root_open(&root, "C:\\windows"));
    assert_true(tecs_root_has(&root, path.text) && tecs_root_has(&root, "win.ini"));
    tecs_root_close(&root);
}

static void variables_and_numbers_ignore_the_locale(void **state)
{
    (void)state;
    SetEnvironmentVariableW(L"TECS_TRIED", L"" FOLDER);
    assert_string_equal(tecs_os_getenv("TECS_TRIED"), FOLDER);
    assert_null(tecs_os_getenv("TECS_NEVER_SET"));

    char *end;
    assert_non_null(setlocale(LC_ALL, "German"));
    double number = tecs_os_strtod("1.25e2,5", &end), whole = tecs_os_strtod("1e0,5", NULL);
    setlocale(LC_ALL, "C");
    assert_true(number == 125 && whole == 1);
    assert_string_equal(end, ",5");
}

// Each job waits for all the others, so this ends only if they run at once.
static void meet(void *arrived, size_t index)
{
    (void)index;
    ++*(atomic_int *)arrived;
    while (*(atomic_int *)arrived < 4)
        tecs_os_sleep(0.0001);
}

static void jobs_run_on_several_threads(void **state)
{
    (void)state;
    tecs_jobs_set_threads(4);
    for (int round = 0; round < 50; round++) {
        atomic_int arrived = 0;
        tecs_jobs_run(4, meet, &arrived);
        assert_int_equal(arrived, 4);
    }
}

#define TEST(name) cmocka_unit_test_setup(name, start_empty)

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(names_have_any_character),
                                       TEST(paths_may_be_long),
                                       TEST(failures_name_the_file_and_the_cause),
                                       TEST(a_refused_save_leaves_the_old_one),
                                       TEST(drives_and_shares_are_absolute),
                                       TEST(variables_and_numbers_ignore_the_locale),
                                       TEST(jobs_run_on_several_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
