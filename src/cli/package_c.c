// A C game as a folder: its executable, its assets, and in lib/ the libraries that a player may lack.
#include "cli/build.h"
#include "cli/package.h"

#include <stdio.h>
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

static bool run_tool(const char *const *arguments, tecs_buffer *output)
{
    tecs_command command = {0};
    bool ready = true;
    for (const char *const *argument = arguments; ready && *argument; argument++)
        ready = tecs_command_add(&command, *argument);
    int status = ready ? tecs_command_run(&command, output) : -1;
    tecs_command_free(&command);
    return !status || (status > 0 && tecs_fail("%s failed: %s", arguments[0], tecs_text_of(output)));
}

static bool copy_into(const char *folder, const char *name, const char *from)
{
    tecs_path to;
    return tecs_path_join(&to, folder, name) && tecs_copy_file(from, to.text);
}

// A line of ldd's: "\tNAME => PATH (ADDRESS)".
static bool copy_library(const char *folder, char *line)
{
    char *name = line + strspn(line, "\t "), *arrow = strstr(line, " => "), *address = strrchr(line, '(');
    if (!arrow || is_of_the_system(name))
        return true;
    *arrow = 0;
    if (!address)
        return tecs_fail("%s: the game needs this library, which cannot be found", name);
    address[-1] = 0;
    return copy_into(folder, name, arrow + strlen(" => "));
}

static bool copy_program(const char *executable, const char *folder)
{
    tecs_path stripped, libraries;
    tecs_buffer output = {0};
    bool copied = tecs_path_join(&stripped, folder, tecs_path_name(executable)) &&
                  tecs_path_join(&libraries, folder, "lib") &&
                  run_tool((const char *[]){"strip", "-R", ".note.gnu.build-id", "-o", stripped.text, executable, NULL},
                           &output) &&
                  run_tool((const char *[]){"ldd", executable, NULL}, &output);
    for (size_t at = 0, length; copied && at < output.size; at += length + 1) {
        char *line = (char *)output.data + at;
        line[length = strcspn(line, "\n")] = 0;
        copied = copy_library(libraries.text, line);
    }
    tecs_buffer_free(&output);
    return copied;
}

static bool fill(const tecs_project *project, const tecs_words *files, const char *folder)
{
    tecs_command game = {0};
    tecs_path from;
    bool filled = tecs_make_folders(folder) && tecs_c_command(project, &(tecs_launch){0}, &game) &&
                  copy_program(game.arguments.at[0], folder);
    ARRAY_EACH (file, *files)
        filled = filled && tecs_path_join(&from, project->build.text, *file) && copy_into(folder, *file, from.text);
    tecs_command_free(&game);
    return filled;
}

// The last package goes only once the new one is whole.
bool tecs_c_package(const tecs_project *project, const tecs_words *files, tecs_path *package)
{
    tecs_path draft;
    return tecs_path_join(&draft, package->text, ".draft") && tecs_delete_tree(draft.text) &&
           tecs_path_join(package, package->text, *project->name ? project->name : "game") &&
           fill(project, files, draft.text) && tecs_delete_tree(package->text) &&
           (!rename(draft.text, package->text) || tecs_fail("%s: cannot be replaced", package->text));
}
