// Translates paths and errors between the engine and Windows.
#include "os/windows/win32.h"

#include <errno.h>
#include <wchar.h>

// libc's codes give the same messages and kinds of error as on other platforms.
static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

bool tecs_win32_errno(void)
{
    errno = errno_of(GetLastError());
    return false;
}

bool tecs_win32_utf8(char *out, size_t capacity, const wchar_t *text)
{
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, (int)capacity, NULL, NULL) || tecs_win32_errno();
}

// Without this prefix, Windows refuses a path of more than 260 characters.
static void lift_length_limit(wchar_t *path)
{
    bool is_share = path[0] == L'\\';
    if (is_share && (path[2] == L'?' || path[2] == L'.'))
        return;
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\", *rest = path + is_share;
    wmemmove(path + wcslen(prefix), rest, wcslen(rest) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

bool tecs_win32_path(tecs_wide_path *out, const char *path)
{
    enum {
        ROOM = WIDE_PATH_LENGTH - 64
    };
    wchar_t given[ROOM];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, ROOM))
        return tecs_win32_errno();

    // The engine's paths have no final slash, and to Windows a bare "C:" is that drive's current folder.
    if (wcslen(given) == 2 && given[1] == L':')
        wcscat(given, L"\\");
    DWORD length = GetFullPathNameW(given, ROOM, out->text, NULL);
    if (!length || length >= ROOM) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    lift_length_limit(out->text);
    return true;
}

HANDLE tecs_win32_open(const char *path, DWORD access, DWORD disposition)
{
    tecs_wide_path wide;
    if (!tecs_win32_path(&wide, path))
        return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL); // which also opens folders
    if (file == INVALID_HANDLE_VALUE)
        tecs_win32_errno();
    return file;
}
