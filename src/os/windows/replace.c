// Replaces a file in one step on Windows: a temporary file is written, flushed, and renamed onto it.
#include "os/os.h"

#include "base/error.h"
#include "base/hash.h"
#include "os/windows/win32.h"

#include <errno.h>
#include <inttypes.h>
#include <wchar.h>

// A virus scanner, a backup or another writer holds a file for a moment, and Windows then refuses to replace it.
enum {
    ATTEMPTS = 100,
    PAUSE_MILLISECONDS = 20
};

static bool may_try_again(int *attempts)
{
    tecs_win32_errno();
    if ((errno != EBUSY && errno != EACCES) || ++*attempts == ATTEMPTS)
        return false;
    Sleep(PAUSE_MILLISECONDS);
    return true;
}

// A file's temporary copy always has the same name, so the next save reuses one that a killed process left. Only one
// process at a time can have it open for writing.
static HANDLE open_temp_file(const tecs_wide_path *target)
{
    tecs_wide_path temp = *target;
    wchar_t *name = wcsrchr(temp.text, L'\\') + 1;
    uint64_t hash = tecs_hash(name, wcslen(name) * sizeof *name);
    swprintf(name, 32, L".tecs-%016" PRIx64 ".tmp", hash);

    HANDLE file;
    int attempts = 0;
    do
        file = CreateFileW(temp.text, GENERIC_WRITE | DELETE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, CREATE_ALWAYS,
                           FILE_ATTRIBUTE_NORMAL, NULL);
    while (file == INVALID_HANDLE_VALUE &&
           (GetLastError() == ERROR_SHARING_VIOLATION ? may_try_again(&attempts) : tecs_win32_errno()));
    return file;
}

static bool write_whole(HANDLE file, const uint8_t *data, size_t size)
{
    for (DWORD length; size; data += length, size -= length)
        if (!WriteFile(file, data, (DWORD)min(size, INT32_MAX), &length, NULL))
            return tecs_win32_errno();
    return FlushFileBuffers(file) || tecs_win32_errno();
}

// The file is renamed while it is still open, so that no other writer gets it in between.
static bool rename_onto(HANDLE file, const tecs_wide_path *target)
{
    union {
        FILE_RENAME_INFO info;
        char room[sizeof(FILE_RENAME_INFO) + sizeof *target];
    } request = {.info = {.ReplaceIfExists = TRUE, .FileNameLength = (DWORD)(wcslen(target->text) * sizeof(wchar_t))}};
    memcpy(request.room + offsetof(FILE_RENAME_INFO, FileName), target, sizeof *target);
    for (int attempts = 0; !SetFileInformationByHandle(file, FileRenameInfo, &request, sizeof request);)
        if (!may_try_again(&attempts))
            return false;
    FlushFileBuffers(file); // the new name too
    return true;
}

bool tecs_os_replace_file(const char *path, const void *data, size_t size)
{
    // Renaming onto a symbolic link would replace the link.
    char resolved[4096];
    tecs_file_status old;
    bool exists = tecs_os_stat(path, &old);
    if (exists && !old.is_file)
        return tecs_fail("%s: not a regular file", path);
    tecs_wide_path target;
    if (!tecs_win32_path(&target, exists && tecs_os_realpath(path, resolved, sizeof resolved) ? resolved : path))
        return tecs_fail_errno(path);

    HANDLE file = open_temp_file(&target);
    if (file == INVALID_HANDLE_VALUE)
        return tecs_fail_errno(path);
    bool replaced = (write_whole(file, data, size) && rename_onto(file, &target)) || tecs_fail_errno(path);
    if (!replaced)
        SetFileInformationByHandle(file, FileDispositionInfo, &(FILE_DISPOSITION_INFO){TRUE},
                                   sizeof(FILE_DISPOSITION_INFO));
    CloseHandle(file);
    return replaced;
}
