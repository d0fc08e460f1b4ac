// The few calls of POSIX that the suites use and MinGW lacks. The compiler includes this ahead of each.
#pragma once

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for vasprintf
#include <direct.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define mkdir(path, mode) _mkdir(path)
#define setenv(name, value, overwrites) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#define remove(path) remove_file_or_folder(path)

static inline int remove_file_or_folder(const char *path)
{
    return _unlink(path) ? _rmdir(path) : 0;
}

static inline char *mkdtemp(char *name)
{
    return _mktemp(name) && !_mkdir(name) ? name : NULL;
}

static inline char *strndup(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    char *copy = (char *)calloc(length + 1, 1);
    return copy ? (char *)memcpy(copy, text, length) : NULL;
}

static inline int rand_r(unsigned *seed)
{
    *seed = *seed * 1103515245 + 12345;
    return (int)(*seed >> 16 & RAND_MAX);
}
