// For targets whose readers take a path: a folder of their own, in memory, which goes when they end.
#pragma once

#include "fuzz.h"

#include <dirent.h>
#include <unistd.h>

static char memory_folder[] = "/dev/shm/tecs-fuzz-XXXXXX";

static inline void remove_memory_folder(void)
{
    DIR *entries = opendir(memory_folder);
    REQUIRE(entries);
    for (const struct dirent *entry; (entry = readdir(entries));)
        unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
    rmdir(memory_folder);
}

// The path lasts until the next call.
static inline const char *in_memory(const char *name)
{
    static char path[256];
    REQUIRE(*path || (mkdtemp(memory_folder) && !atexit(remove_memory_folder)));
    snprintf(path, sizeof path, "%s/%s", memory_folder, name);
    return path;
}

static inline void write_input(const char *name, const uint8_t *data, size_t size)
{
    FILE *file = fopen(in_memory(name), "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && !fclose(file));
}
