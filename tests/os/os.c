#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "os/os.h"

#include <cmocka.h>
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, enter_new_folder, leave_folder)

enum {
    SIZE = 1 << 16
};

static char folder[32];

static int enter_new_folder(void **state)
{
    (void)state;
    snprintf(folder, sizeof folder, "files-XXXXXX");
    return !mkdtemp(folder) || chdir(folder);
}

static int count_files(bool removing)
{
    int count = 0;
    DIR *listing = opendir(".");
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        count += entry->d_type != DT_DIR && (!removing || !unlink(entry->d_name));
    return listing && !closedir(listing) ? count : -1;
}

static int leave_folder(void **state)
{
    (void)state;
    return count_files(true) < 0 || chdir("..") || rmdir(folder);
}

static bool save(const char *path, char letter)
{
    static char bytes[SIZE];
    return tecs_os_replace_file(path, memset(bytes, letter, SIZE), SIZE);
}

// The letter that fills the whole file.
static int letter_in(const char *path)
{
    tecs_buffer file = {0};
    assert_true(tecs_os_read_file(path, &file));
    assert_int_equal(file.size, SIZE);
    int letter = file.data && !memcmp(file.data, file.data + 1, SIZE - 1) ? *file.data : 0;
    tecs_buffer_free(&file);
    return letter;
}

static int status_of(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

// A limit on the size of files fails the write halfway, or with its signal left alone, kills the process there.
static int save_halfway(void (*on_limit)(int))
{
    pid_t child = fork();
    if (child)
        return status_of(child);
    signal(SIGXFSZ, on_limit);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){SIZE / 2, SIZE / 2});
    _exit(save("game.save", 'b') || strcmp(tecs_error(), "game.save: File too large") != 0);
}

TEST(a_full_disk_gives_an_error_and_keeps_the_old_file)
{
    assert_true(save("game.save", 'a'));
    assert_int_equal(save_halfway(SIG_IGN), 0);
    assert_int_equal(letter_in("game.save"), 'a');
    assert_int_equal(count_files(false), 1);
}

TEST(a_kill_keeps_the_old_file_and_the_next_save_clears_up)
{
    assert_true(save("game.save", 'a'));
    for (int i = 0; i < 3; i++) {
        int status = save_halfway(SIG_DFL);
        assert_true(WIFSIGNALED(status));
    }
    assert_int_equal(letter_in("game.save"), 'a');
    assert_true(save("game.save", 'c'));
    assert_int_equal(letter_in("game.save"), 'c');
    assert_int_equal(count_files(false), 1);
}

TEST(processes_that_save_at_once_never_mix_their_bytes)
{
    assert_true(save("game.save", 'a'));
    pid_t children[3];
    for (int i = 0; i < 3; i++) {
        if ((children[i] = fork()))
            continue;
        bool saved = true;
        for (int round = 0; round < 10; round++)
            saved &= save("game.save", 'b' + i);
        _exit(!saved);
    }
    for (int i = 0; i < 3; i++) {
        assert_in_range(letter_in("game.save"), 'a', 'd');
        assert_int_equal(status_of(children[i]), 0);
    }
    assert_int_equal(count_files(false), 1);
}

TEST(a_save_keeps_links_and_permissions_and_takes_any_name)
{
    char longest[256] = {0};
    struct stat status;
    assert_true(save(memset(longest, '%', 255), 'a'));
    assert_false(chmod(longest, 0400) || symlink(longest, "link"));
    assert_true(save("link", 'b'));
    assert_int_equal(letter_in(longest), 'b');
    assert_true(!stat(longest, &status) && (status.st_mode & 0777) == 0400);
}

TEST(a_pipe_is_refused_at_once)
{
    assert_false(mkfifo("pipe", 0600));
    assert_false(tecs_os_read_file("pipe", &(tecs_buffer){0}));
    assert_string_equal(tecs_error(), "pipe: not a regular file");
    assert_false(save("pipe", 'a'));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_full_disk_gives_an_error_and_keeps_the_old_file),
        CASE(a_kill_keeps_the_old_file_and_the_next_save_clears_up),
        CASE(processes_that_save_at_once_never_mix_their_bytes),
        CASE(a_save_keeps_links_and_permissions_and_takes_any_name),
        CASE(a_pipe_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
