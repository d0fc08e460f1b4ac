#include "cli/package.h"
#include "cli/process.h"

#include <string.h>

// Every desktop has these, and its graphics and sound drivers need their own versions of them.
static const char *const system_libraries[] = {
    "ld-linux",  "libc.",     "libm.",    "libmvec.",          "libdl.",    "libpthread.", "librt.",  "libresolv.",
    "libgcc_s.", "libstdc++", "libGL",    "libEGL.",           "libOpenGL", "libdrm",      "libgbm.", "libX11",
    "libxcb",    "libz.",     "libzstd.", "libwayland-client", "libexpat.", "libasound.",
};

static bool is_of_the_system(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(system_libraries); i++)
        if (!strncmp(name, system_libraries[i], strlen(system_libraries[i])))
            return true;
    return false;
}

// A line of ldd's: "\tNAME => PATH (ADDRESS)".
static bool add_library(tecs_listing *libraries, char *line)
{
    char *name = line + strspn(line, "\t "), *arrow = strstr(line, " => "), *address = strrchr(line, '(');
    if (!arrow || is_of_the_system(name))
        return true;
    *arrow = 0;
    if (!address)
        return tecs_fail("%s: the game needs this library, which cannot be found", name);
    address[-1] = 0;
    const char *path = tecs_arena_text(&libraries->memory, arrow + strlen(" => "));
    return path && ARRAY_PUSH(libraries->paths, path);
}

bool tecs_list_libraries(tecs_listing *libraries, const char *binary)
{
    tecs_buffer output = {0};
    bool listed = tecs_run_tool((const char *[]){"ldd", binary, NULL}, &output);
    for (size_t at = 0, length; listed && at < output.size; at += length + 1) {
        char *line = (char *)output.data + at;
        line[length = strcspn(line, "\n")] = 0;
        listed = add_library(libraries, line);
    }
    tecs_buffer_free(&output);
    return listed;
}
