// Lists and makes folders on Windows.
#include "os/os.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "os/windows/win32.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct listing {
    ARRAY(const char *) names;
    tecs_arena text;
} listing;

static bool add_name(listing *list, const wchar_t *wide, const char *folder)
{
    char name[MAX_PATH * 3];
    if (!tecs_win32_utf8(name, sizeof name, wide))
        return tecs_fail_errno(folder);
    if (!strcmp(name, ".") || !strcmp(name, ".."))
        return true;
    const char *copy = tecs_arena_text(&list->text, name);
    return copy && ARRAY_PUSH(list->names, copy);
}

static bool read_names(listing *list, const char *folder)
{
    tecs_wide_path pattern;
    if (!tecs_win32_path(&pattern, folder))
        return tecs_fail_errno(folder);
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");

    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return tecs_win32_errno() || tecs_fail_errno(folder);
    bool read;
    do
        read = add_name(list, entry.cFileName, folder);
    while (read && FindNextFileW(search, &entry));
    read = read && (GetLastError() == ERROR_NO_MORE_FILES || tecs_win32_errno() || tecs_fail_errno(folder));
    FindClose(search);
    return read;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool tecs_os_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user)
{
    listing list = {0};
    bool going = read_names(&list, path);
    if (going && list.names.count)
        qsort(list.names.at, list.names.count, sizeof *list.names.at, compare_names);
    ARRAY_EACH (name, list.names)
        going = going && visit(*name, user);
    tecs_free(list.names.at);
    tecs_arena_free(&list.text);
    return going;
}

bool tecs_os_make_folder(const char *path)
{
    tecs_wide_path wide;
    return tecs_os_is_folder(path) ||
           (tecs_win32_path(&wide, path) && (CreateDirectoryW(wide.text, NULL) || tecs_win32_errno())) ||
           tecs_fail_errno(path);
}
