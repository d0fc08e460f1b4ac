// Takes what a game needs from LÖVE for Windows: its zip as it was downloaded, its folder, or its love.exe.
#include "cli/windows/windows.h"

#include "files/root.h"
#include "files/zip_reader.h"
#include "os/os.h"

#include <strings.h>

typedef struct love_files {
    tecs_root root;
    tecs_path executable, folder; // within the root
    tecs_package_folder *package;
} love_files;

// The official zip has one folder, named after the version.
static bool find_in_archive(love_files *love)
{
    const tecs_zip_entry *entry;
    for (uint32_t i = 0; (entry = tecs_zip_entry_at(love->root.archive, i)); i++)
        if (!strcasecmp(tecs_path_name(entry->name), "love.exe"))
            return tecs_path_normalise(&love->executable, entry->name);
    return tecs_fail("it holds no love.exe");
}

static bool open_love(love_files *love, const char *path)
{
    tecs_path folder;
    if (!strcasecmp(tecs_path_extension(path), ".exe"))
        return tecs_path_beside(&folder, path, ".") && tecs_root_open(&love->root, folder.text) &&
               tecs_path_normalise(&love->executable, tecs_path_name(path));
    return tecs_root_open(&love->root, path) &&
           (love->root.archive ? find_in_archive(love) : tecs_path_normalise(&love->executable, "love.exe"));
}

// A program for Windows says at byte 60 where its header is, and that header starts with its processor.
static bool check_processor(const tecs_buffer *executable)
{
    static const char x86_64[] = {'P', 'E', 0, 0, 0x64, (char)0x86};
    uint32_t header = UINT32_MAX;
    if (executable->size >= 64)
        memcpy(&header, executable->data + 60, sizeof header);
    return (header + sizeof x86_64 <= executable->size && !memcmp(executable->data + header, x86_64, sizeof x86_64)) ||
           tecs_fail("its love.exe is no program for 64-bit Windows");
}

static bool add_if_needed(const char *name, void *user)
{
    love_files *love = user;
    if (strcasecmp(tecs_path_extension(name), ".dll") != 0 && strcasecmp(name, "license.txt") != 0)
        return true;
    tecs_path path;
    tecs_buffer bytes = {0};
    bool added = tecs_path_in(&path, love->folder.text, name) && tecs_root_read(&love->root, path.text, &bytes) &&
                 tecs_package_folder_write(love->package, name, bytes.data, bytes.size);
    tecs_buffer_free(&bytes);
    return added;
}

bool tecs_windows_add_love(tecs_package_folder *folder, const char *path, tecs_buffer *executable)
{
    love_files love = {.package = folder};
    bool found = open_love(&love, path) && tecs_root_read(&love.root, love.executable.text, executable) &&
                 check_processor(executable);
    if (!found)
        tecs_fail("--love %s: %s. It must be LÖVE for 64-bit Windows: its zip, its folder or its love.exe", path,
                  tecs_error());
    bool added = found && tecs_path_beside(&love.folder, love.executable.text, ".") &&
                 tecs_root_list(&love.root, love.folder.text, add_if_needed, &love);
    tecs_root_close(&love.root);
    return added;
}
