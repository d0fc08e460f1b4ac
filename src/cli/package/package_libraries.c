// Finds the shared libraries that a package must carry, and collects their licences.
#include "base/hash.h"
#include "cli/package/package.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// Every system that can run a game has these.
static const char *const of_the_system[] = {
    "ld-linux",   "libc.",     "libm.",     "libmvec.", "libdl.",  "libpthread.", "librt.",
    "libresolv.", "libgcc_s.", "libstdc++", "libGL",    "libEGL.", "libOpenGL",   NULL,
};

// Graphics and sound drivers need the system's own versions of these, where it has them.
static const char *const of_drivers[] = {
    "libdrm", "libgbm.", "libX", "libxcb", "libwayland-", "libz.", "libzstd.", "libexpat.", "libasound.", NULL,
};

static bool is_among(const char *name, const char *const *prefixes)
{
    while (*prefixes && !tecs_starts_with(name, *prefixes))
        prefixes++;
    return *prefixes;
}

bool tecs_is_stand_in(const char *path)
{
    return strstr(path, "/lib/tecs/stand-ins/");
}

bool tecs_is_fallback_library(const char *path)
{
    return tecs_is_stand_in(path) || is_among(tecs_path_name(path), of_drivers);
}

// A line of ldd's: "\tNAME => PATH (ADDRESS)".
static bool add_library(tecs_listing *libraries, char *line)
{
    char *name = line + strspn(line, "\t "), *arrow = strstr(line, " => "), *address = strrchr(line, '(');
    if (!arrow || is_among(name, of_the_system))
        return true;
    *arrow = 0;
    if (!address)
        return tecs_fail("%s: the game needs this library, which cannot be found", name);
    address[-1] = 0;
    tecs_file library = {.path = tecs_arena_text(&libraries->memory, arrow + strlen(" => "))};
    return library.path && tecs_check_uv(tecs_file_stat(&library, library.path), library.path) &&
           ARRAY_PUSH(libraries->files, library);
}

bool tecs_list_libraries(tecs_listing *libraries, const char *binary, const char *stand_ins)
{
    const char *users = getenv("LD_LIBRARY_PATH");
    tecs_buffer search = {0}, output = {0};
    bool listed = tecs_text_print(&search, "LD_LIBRARY_PATH=%s%s%s", stand_ins ? stand_ins : "",
                                  stand_ins && users ? ":" : "", users ? users : "") &&
                  tecs_run_tool((const char *[]){"env", tecs_text_of(&search), "ldd", binary, NULL}, &output);
    tecs_buffer_free(&search);
    for (size_t at = 0, length; listed && at < output.size; at += length + 1) {
        char *line = (char *)output.data + at;
        line[length = strcspn(line, "\n")] = 0;
        listed = add_library(libraries, line);
    }
    tecs_buffer_free(&output);
    return listed;
}

static bool write_notices(const char *path, const tecs_listing *libraries)
{
    static const char licence[] = {
#include "LICENSE.inc"
    };
    static const char chipmunk[] = {
#include "Chipmunk2D.txt.inc"
    };
    static const char script[] = {
#include "notices.sh.inc"
    };
    tecs_command_line command = {0};
    tecs_buffer notices = {0}, text = {0};
    bool written = tecs_command_shell(&command, script) && tecs_command_add(&command, "notices") &&
                   tecs_command_add(&command, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    ARRAY_EACH (library, libraries->files)
        written = written && tecs_command_add(&command, library->path);
    written = written && tecs_run_tool(command.arguments.at, &notices) &&
              tecs_text_print(
                  &text, "This game runs on Tecs-C.\n\n%s\nIts rigid bodies, if it has any, run on Chipmunk2D.\n\n%s%s",
                  licence, chipmunk, tecs_text_of(&notices)) &&
              tecs_update_file(path, &text);
    tecs_command_free(&command);
    tecs_buffer_free(&notices);
    tecs_buffer_free(&text);
    return written;
}

// Asking the system's packages takes longer than all the rest of packaging, so the answer is kept.
bool tecs_gather_notices(tecs_build *build, const tecs_listing *libraries, tecs_path *notices)
{
    uint64_t key = tecs_hash_text(TECS_VERSION);
    ARRAY_EACH (library, libraries->files)
        key = tecs_hash_word(key) + library->version;
    char name[32];
    snprintf(name, sizeof name, "%016" PRIx64 ".txt", key);
    return tecs_outputs_work_folder(&build->outputs, ".tecs/notices", notices) &&
           tecs_path_in(notices, notices->text, name) &&
           (tecs_os_file_version(notices->text) || write_notices(notices->text, libraries));
}
