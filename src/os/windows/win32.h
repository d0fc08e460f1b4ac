// What the files here share: paths and errors, translated between the engine and Windows.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <windows.h>

enum {
    WIDE_PATH_LENGTH = 4096 + 64 // the engine's longest path, a prefix and the name of a temporary file
};

// An absolute path with backslashes, which Windows takes however long it is.
typedef struct tecs_wide_path {
    wchar_t text[WIDE_PATH_LENGTH];
} tecs_wide_path;

// These give false or INVALID_HANDLE_VALUE after setting errno.
bool tecs_win32_path(tecs_wide_path *out, const char *path);
bool tecs_win32_utf8(char *out, size_t capacity, const wchar_t *text);
HANDLE tecs_win32_open(const char *path, DWORD access, DWORD disposition); // others may still write, rename and delete
bool tecs_win32_errno(void);                                               // from GetLastError; always false
