// Lists and makes folders on POSIX systems.
#include "os/os.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_entry(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

bool tecs_os_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user)
{
    struct dirent **entries;
    int count = scandir(path, &entries, is_entry, alphasort);
    if (count < 0)
        return tecs_fail_errno(path);
    bool going = true;
    for (int i = 0; i < count; i++) {
        going = going && visit(entries[i]->d_name, user);
        free(entries[i]);
    }
    free(entries);
    return going;
}

bool tecs_os_make_folder(const char *path)
{
    return tecs_os_is_folder(path) || !mkdir(path, 0777) || tecs_fail_errno(path);
}
