// A game for Windows: a folder with NAME.exe, and its zip.
#include "cli/package/package.h"
#include "cli/package/love_archive.h"
#include "cli/windows/windows.h"
#include "os/os.h"

#include <stdio.h>
#include <strings.h>

static bool add_from_sdk(tecs_package_folder *folder, const tecs_build *build, const char *file, const char *path)
{
    tecs_path original;
    return tecs_platform_sdk_path(build->platform, file, &original) &&
           tecs_package_folder_copy(folder, path, original.text);
}

// ---- C ----

static bool is_linux_library(const char *path)
{
    return !strcmp(tecs_path_extension(path), ".so") || strstr(tecs_path_name(path), ".so.");
}

static bool has_file(const tecs_listing *assets, const char *path)
{
    ARRAY_EACH (asset, assets->files)
        if (!strcasecmp(asset->path, path))
            return true;
    return false;
}

static bool add_c_game(tecs_package_folder *folder, const tecs_project *project, tecs_build *build, const char *program)
{
    tecs_listing assets = {0};
    tecs_path path;
    bool added = tecs_c_list_assets(project, build, &assets) && tecs_windows_check_names(&assets) &&
                 (!has_file(&assets, program) ||
                  tecs_fail("%s: has the name of the game's executable; remove or rename it", program));
    ARRAY_EACH (asset, assets.files)
        if (!is_linux_library(asset->path))
            added = added && tecs_path_in(&path, project->build.text, asset->path) &&
                    tecs_package_folder_copy(folder, asset->path, path.text);
    const char *notices = has_file(&assets, "NOTICES.txt") ? "NOTICES-tecs.txt" : "NOTICES.txt";
    tecs_listing_free(&assets);
    return added && add_from_sdk(folder, build, "NOTICES.txt", notices) &&
           tecs_platform_product(build->platform, project, &path) &&
           tecs_package_folder_copy(folder, program, path.text);
}

// ---- Lua ----

// LÖVE runs an archive that follows its own bytes.
static bool append_game(tecs_buffer *executable, const tecs_project *project, tecs_build *build)
{
    tecs_archive archive = {0};
    tecs_buffer bytes = {0};
    tecs_path path, temp_file;
    bool appended = tecs_lua_add_game(&archive, project, build) &&
                    tecs_outputs_temp_path(&build->outputs, "game.love", &path) &&
                    tecs_outputs_temp_path(&build->outputs, "archive", &temp_file) &&
                    tecs_archive_write(&archive, path.text, temp_file.text) && tecs_os_read_file(path.text, &bytes) &&
                    tecs_buffer_append(executable, bytes.data, bytes.size);
    tecs_archive_free(&archive);
    tecs_buffer_free(&bytes);
    return appended;
}

// The engine's library lies beside the executable, where lua/tecs/ffi/native.lua need not unpack it.
static bool add_lua_game(tecs_package_folder *folder, const tecs_project *project, tecs_build *build,
                         const char *program, const char *love)
{
    tecs_buffer executable = {0};
    bool added = tecs_windows_add_love(folder, love, &executable) && append_game(&executable, project, build) &&
                 tecs_package_folder_write(folder, program, executable.data, executable.size) &&
                 (!tecs_lua_uses_engine(build) || (add_from_sdk(folder, build, "tecs.dll", "tecs.dll") &&
                                                   add_from_sdk(folder, build, "NOTICES.txt", "NOTICES.txt")));
    tecs_buffer_free(&executable);
    return added;
}

static bool add_windows_engine(tecs_archive *archive, const tecs_build *build)
{
    tecs_path library, notices;
    return !tecs_lua_uses_engine(build) || (tecs_platform_sdk_path(build->platform, "tecs.dll", &library) &&
                                            tecs_platform_sdk_path(build->platform, "NOTICES.txt", &notices) &&
                                            tecs_archive_add(archive, "tecs/ffi/tecs.dll", library.text, 0) &&
                                            tecs_archive_add(archive, "tecs/NOTICES-windows.txt", notices.text, 0));
}

// ---- Both ----

bool tecs_windows_write_folder(tecs_package_folder *folder, const tecs_project *project, tecs_build *build,
                               const char *parent, const char *love)
{
    tecs_path name, program;
    snprintf(name.text, sizeof name.text, "%s-windows", project->name);
    snprintf(program.text, sizeof program.text, "%s.exe", project->name);
    return (tecs_windows_check_name(program.text) || tecs_wrap_error("the project's folder names the game")) &&
           tecs_package_folder_open(folder, parent, name.text, &build->diagnostics) &&
           (project->language == TECS_LANGUAGE_C ? add_c_game(folder, project, build, program.text)
                                                 : add_lua_game(folder, project, build, program.text, love)) &&
           tecs_package_folder_commit(folder);
}

bool tecs_windows_package_c(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name)
{
    tecs_package_folder folder = {0};
    bool packed = tecs_windows_write_folder(&folder, project, build, dist, build->love) &&
                  tecs_package_folder_zip(&folder, false, name);
    tecs_package_folder_close(&folder);
    return packed;
}

bool tecs_windows_package_lua(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name)
{
    tecs_archive archive = {0};
    bool packed = add_windows_engine(&archive, build) && tecs_lua_write_love(&archive, project, build, dist, name) &&
                  (!build->love || tecs_windows_package_c(project, build, dist, name));
    tecs_archive_free(&archive);
    return packed;
}
