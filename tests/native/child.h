// Running part of a test in a process of its own, for what would end or spoil the test's.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// Gives what `run` returned, or 128 plus the signal that ended it. It has two minutes.
int in_child(int (*run)(const void *argument), const void *argument);

// Of the last child's standard error.
#define assert_said(part) check_said(part, true, __FILE__, __LINE__)
#define assert_did_not_say(part) check_said(part, false, __FILE__, __LINE__)
void check_said(const char *part, bool wanted, const char *file, int line);
