// Using the command as a person at a shell would. `tecs` is on the PATH, and $SOURCE is the source tree.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>
#include <tecs/base.h>

#include <cmocka.h>

// A test that is set up by these runs in an empty folder of its own, and leaves no process behind.
int enter_folder(void **state);
int leave_folder(void **state);
#define SHELL_TEST(function) cmocka_unit_test_setup_teardown(function, enter_folder, leave_folder)

typedef struct job {
    pid_t pid;
    int pipe;
    tecs_buffer output; // both streams
    size_t seen;        // by `await`
} job;

TECS_PRINTF(1) job *start(const char *format, ...);
const char *await(job *running, const char *text); // in what is still unseen; gives what follows on its line
int finish(job *running);                          // waits, and gives the exit status, or 128 plus the signal
const char *output_of(const job *running);
void show_jobs(void); // prints what those that are still running have said

// These fail the test unless the status is as expected, and give the output.
TECS_PRINTF(2) const char *run_expecting(int status, const char *format, ...);
#define run(...) run_expecting(0, __VA_ARGS__)

void write_file(const char *path, const char *text);
void edit_file(const char *path, const char *old_text, const char *new_text);

#define assert_holds(text, part) check_holds(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_holds(text, part, false, __FILE__, __LINE__)
void check_holds(const char *text, const char *part, bool expected, const char *file, int line);

uint32_t pixel_in(const char *png, int x, int y); // 0xRRGGBB
