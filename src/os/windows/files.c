// Reads, examines, renames and removes files on Windows.
#include "os/os.h"

#include "base/buffer.h"
#include "base/error.h"
#include "base/hash.h"
#include "os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

static const int64_t TICKS_PER_SECOND = 10000000, TICKS_BEFORE_1970 = 116444736000000000;

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool tecs_os_is_absolute(const char *path)
{
    return is_separator(path[0]) || (path[0] && path[1] == ':' && (!path[2] || is_separator(path[2])));
}

static bool examine(HANDLE file, tecs_file_status *status)
{
    *status = (tecs_file_status){.version = 1};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &info) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return tecs_win32_errno();
    status->is_folder = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    status->is_file = !status->is_folder;
    status->size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    status->time = (double)(times.LastWriteTime.QuadPart - TICKS_BEFORE_1970) / (double)TICKS_PER_SECOND;
    uint64_t facts[] = {info.nFileIndexHigh, info.nFileIndexLow, status->size, times.LastWriteTime.QuadPart,
                        times.ChangeTime.QuadPart};
    status->version = tecs_hash(facts, sizeof facts) | 1;
    return true;
}

bool tecs_os_stat(const char *path, tecs_file_status *status)
{
    HANDLE file = tecs_win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool known = examine(file, status);
    CloseHandle(file);
    return known;
}

static bool read_whole(HANDLE file, const char *path, tecs_buffer *out)
{
    tecs_file_status status;
    if (!examine(file, &status))
        return tecs_fail_errno(path);
    if (!status.is_file)
        return tecs_fail("%s: not a regular file", path);
    out->size = 0;
    if (!tecs_buffer_extend(out, status.size + 1))
        return tecs_wrap_error("%s", path);
    out->size = 0;
    bool read = true;
    for (DWORD length = 1; read && length && out->size < status.size; out->size += length)
        read = ReadFile(file, out->data + out->size, (DWORD)min(status.size - out->size, INT32_MAX), &length, NULL) ||
               tecs_win32_errno();
    out->data[out->size] = 0;
    return read || tecs_fail_errno(path);
}

bool tecs_os_read_file(const char *path, tecs_buffer *out)
{
    HANDLE file = tecs_win32_open(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return tecs_fail_errno(path);
    bool whole = read_whole(file, path, out);
    CloseHandle(file);
    return whole;
}

// Gives "C:/folder" for \\?\C:\folder, and "//server/share" for \\?\UNC\server\share.
static bool to_plain_path(wchar_t *path, char *out, size_t capacity)
{
    bool is_share = wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0;
    if (is_share)
        path[6] = L'\\';
    if (!tecs_win32_utf8(out, capacity, path + (is_share ? 6 : 4)))
        return false;
    for (char *at = out; (at = strchr(at, '\\'));)
        *at = '/';
    return true;
}

bool tecs_os_realpath(const char *path, char *resolved, size_t capacity)
{
    HANDLE file = tecs_win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    tecs_wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, WIDE_PATH_LENGTH, 0);
    CloseHandle(file);

    // The drivers of some virtual drives cannot tell. They have no links either.
    bool known = length && length < WIDE_PATH_LENGTH;
    return (known || tecs_win32_path(&wide, path)) && to_plain_path(wide.text, resolved, capacity);
}

// Unlike _wfopen, this lets the file be renamed or deleted while it is open, as on other platforms.
FILE *tecs_os_fopen(const char *path, char mode)
{
    bool appends = mode == 'a';
    HANDLE file = tecs_win32_open(path, appends ? GENERIC_WRITE : GENERIC_READ, appends ? OPEN_ALWAYS : OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)file, _O_NOINHERIT | (appends ? _O_WRONLY | _O_APPEND : _O_RDONLY));
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, appends ? "ab" : "rb");
    if (descriptor < 0)
        CloseHandle(file);
    else if (!stream)
        _close(descriptor);
    return stream;
}

bool tecs_os_remove(const char *path)
{
    tecs_wide_path wide;
    if (!tecs_win32_path(&wide, path))
        return false;
    DWORD attributes = GetFileAttributesW(wide.text);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    return (is_folder ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text)) || tecs_win32_errno();
}

bool tecs_os_rename(const char *from, const char *to)
{
    tecs_wide_path wide_from, wide_to;
    return tecs_win32_path(&wide_from, from) && tecs_win32_path(&wide_to, to) &&
           (MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING) || tecs_win32_errno());
}
