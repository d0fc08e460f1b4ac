// A Lua game as a .love file.
#include "cli/package/love_archive.h"
#include "cli/package/package.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char engine_library[] = "tecs/ffi/libtecs.so";

// The engine's library looks for these in lib/ beside itself, and lua/tecs/ffi/native.lua unpacks them with it.
static bool add_libraries(tecs_archive *archive, tecs_build *build, const char *engine)
{
    tecs_listing libraries = {0};
    tecs_path path;
    bool added = tecs_list_libraries(&libraries, engine, NULL);
    uint32_t kept = 0;
    ARRAY_EACH (library, libraries.files)
        if (!tecs_is_fallback_library(library->path)) // LÖVE and its graphics driver bring those
            libraries.files.at[kept++] = *library;
    libraries.files.count = kept;
    ARRAY_EACH (library, libraries.files)
        added = added && tecs_path_in(&path, "tecs/ffi/lib", tecs_path_name(library->path)) &&
                tecs_archive_add(archive, path.text, library->path, 0);
    added = added && tecs_gather_notices(build, &libraries, &path) &&
            tecs_archive_add(archive, "tecs/NOTICES.txt", path.text, 0);
    tecs_listing_free(&libraries);
    return added;
}

// The engine's library is stripped, since nine tenths of it are debug information.
static bool add_engine(tecs_archive *archive, tecs_build *build, const tecs_manifest_entry *engine, const char *path)
{
    char name[32];
    tecs_path stripped, temp_file;
    tecs_buffer output = {0};
    snprintf(name, sizeof name, "%016" PRIx64 ".so", engine->digest);
    const char *strip[] = {"strip", "--strip-unneeded", "-R", ".note.gnu.build-id", "-o", temp_file.text, path, NULL};
    bool added = tecs_outputs_work_folder(&build->outputs, ".tecs/stripped", &stripped) &&
                 tecs_path_in(&stripped, stripped.text, name) &&
                 (tecs_os_file_version(stripped.text) ||
                  (tecs_outputs_temp_path(&build->outputs, name, &temp_file) && tecs_run_tool(strip, &output) &&
                   tecs_move_file(temp_file.text, stripped.text))) &&
                 tecs_archive_add(archive, engine->path, stripped.text, 0) && add_libraries(archive, build, path);
    tecs_buffer_free(&output);
    return added;
}

// The declarations for editors and the tools of `tecs dev` are of no use to a player.
static bool is_for_development(const char *path)
{
    return tecs_starts_with(path, "tecs/editors/") || tecs_starts_with(path, "tecs2d/dev/");
}

bool tecs_lua_uses_engine(const tecs_build *build)
{
    const tecs_manifest_entry *engine = tecs_manifest_find(&build->manifest, engine_library);
    return engine && engine->digest;
}

// Only what the build itself put in build/ is packed, so nothing that a game or a person left there.
bool tecs_lua_add_game(tecs_archive *archive, const tecs_project *project, tecs_build *build)
{
    bool added = true;
    ARRAY_EACH (entry, build->manifest.entries) {
        tecs_path path;
        if (entry->digest && !entry->is_left_out && !is_for_development(entry->path) &&
            strcmp(entry->path, engine_library) != 0)
            added = added && tecs_path_in(&path, project->build.text, entry->path) &&
                    tecs_archive_add(archive, entry->path, path.text, entry->digest);
    }
    return added;
}

bool tecs_lua_write_love(tecs_archive *archive, const tecs_project *project, tecs_build *build, const char *dist,
                         tecs_path *name)
{
    tecs_outputs outputs = {0};
    tecs_path path, temp_file;
    snprintf(name->text, sizeof name->text, "%s.love", project->name);
    bool packed = tecs_lua_add_game(archive, project, build) &&
                  (!tecs_lua_uses_engine(build) ||
                   (tecs_path_in(&path, project->build.text, engine_library) &&
                    add_engine(archive, build, tecs_manifest_find(&build->manifest, engine_library), path.text))) &&
                  tecs_outputs_open(&outputs, dist, &(tecs_build_manifest){0}, NULL, NULL) &&
                  tecs_path_in(&path, dist, name->text) && tecs_outputs_temp_path(&outputs, "archive", &temp_file) &&
                  tecs_archive_write(archive, path.text, temp_file.text);
    tecs_outputs_close(&outputs);
    return packed;
}

bool tecs_lua_package(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name)
{
    tecs_archive archive = {0};
    bool packed = tecs_lua_write_love(&archive, project, build, dist, name);
    tecs_archive_free(&archive);
    return packed;
}
