// Opens a project, and decides which files belong to it.
#include "cli/project/project.h"

#include "base/memory.h"
#include "cli/project/settings.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

static bool try_main(tecs_project *project, const char *sources, const char *extension)
{
    char name[128];
    tecs_path path;
    snprintf(name, sizeof name, "%smain.%s", sources, extension);
    if (!tecs_path_in(&path, project->folder.text, name) || !tecs_os_file_version(path.text))
        return false;
    project->sources = sources;
    project->main = tecs_arena_text(&project->memory, name);
    return project->main;
}

static bool try_lua_main(tecs_project *project, const char *sources)
{
    ARRAY_EACH (compiler, project->compilers)
        if (*compiler->command && try_main(project, sources, compiler->extension))
            return true;
    return try_main(project, sources, "lua");
}

static bool find_main(tecs_project *project, const char *folder)
{
    if (try_main(project, "src/", "c"))
        return true;
    project->language = TECS_LANGUAGE_LUA;
    if (try_lua_main(project, "") || try_lua_main(project, "src/"))
        return true;
    if (try_main(project, "", "tua") || try_main(project, "src/", "tua"))
        return tecs_fail("%s: no compiler is set for .tua; give its command under [compilers] in tecs.ini",
                         project->main);
    return tecs_fail("%s: not a game, since it has no src/main.c, main.lua or src/main.lua (`tecs new` makes one)",
                     folder);
}

static bool locate(tecs_project *project, const char *folder)
{
    const char *path = project->folder.text;
    return tecs_real_path(&project->folder, folder) &&
           (tecs_os_is_folder(path) || tecs_fail("%s: not a folder", folder)) &&
           (!strchr(path, '\\') || tecs_fail("%s: a game takes \\ for /, so it cannot run from this folder", path)) &&
           tecs_path_in(&project->build, path, "build") &&
           (project->name = tecs_arena_text(&project->memory, *tecs_path_name(path) ? tecs_path_name(path) : "game"));
}

bool tecs_project_open(tecs_project *project, const char *folder)
{
    *project = (tecs_project){.flags = "", .libraries = ""};
    if (locate(project, folder) && tecs_read_settings(project, folder) && find_main(project, folder))
        return true;
    tecs_project_close(project);
    return false;
}

void tecs_project_close(tecs_project *project)
{
    tecs_free(project->compilers.at);
    tecs_free(project->excluded.at);
    tecs_arena_free(&project->memory);
    *project = (tecs_project){0};
}

const char *tecs_project_compiler(const tecs_project *project, const char *path)
{
    const char *extension = tecs_path_extension(path);
    ARRAY_EACH (compiler, project->compilers)
        if (*extension && *compiler->command && !strcmp(extension + 1, compiler->extension))
            return compiler->command;
    return NULL;
}

static bool is_project_name(const char *name, size_t length)
{
    static const char *const endings[] = {"~", ".swp", ".tmp", "___jb_tmp___", "___jb_old___", "___jb_bak___"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length >= strlen(endings[i]) && tecs_starts_with(name + length - strlen(endings[i]), endings[i]))
            return false;
    return *name != '.' && !(*name == '#' && name[length - 1] == '#');
}

static const char *const output_folders[] = {"build", "dist", NULL};

bool tecs_is_project_file(const char *path)
{
    size_t length = strcspn(path, "/");
    for (const char *const *folder = output_folders; *folder; folder++)
        if (length == strlen(*folder) && tecs_starts_with(path, *folder))
            return false;
    for (; is_project_name(path, length); length = strcspn(path += length + 1, "/"))
        if (!path[length])
            return true;
    return false;
}

bool tecs_project_files(const char *folder, tecs_listing *listing)
{
    return tecs_list_files(listing, folder, tecs_is_project_file, output_folders);
}

bool tecs_check_output_folder(const tecs_project *project, const char *path)
{
    tecs_path target, own;
    tecs_file file = {0};
    if (tecs_file_lstat(&file, path) || file.kind != TECS_FILE_LINK || !tecs_real_path(&target, path))
        return true;
    if (!tecs_path_in(&target, target.text, ".") || !tecs_path_in(&own, project->folder.text, "."))
        return false;
    *strrchr(target.text, '.') = *strrchr(own.text, '.') = 0; // each now ends in one slash
    bool is_among_sources =
        tecs_starts_with(own.text, target.text) ||
        (tecs_starts_with(target.text, own.text) && tecs_is_project_file(target.text + strlen(own.text)));
    return !is_among_sources ||
           tecs_fail("%s: is a link to %s, where the game's own files are, so nothing was written", path, target.text);
}
