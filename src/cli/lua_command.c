// Finding LÖVE, and starting a Lua game in it.
#include "cli/build/build.h"
#include "cli/project/engine.h"
#include "os/os.h"

#include <string.h>

#define HOOKS "share/tecs/lua/tecsdev/"
#define IN_APPLICATION "Contents/MacOS/love"

static bool is_program(const char *path)
{
    uv_fs_t request;
    int error = uv_fs_access(NULL, &request, path, X_OK, NULL);
    uv_fs_req_cleanup(&request);
    return !error && !tecs_os_is_folder(path);
}

static bool is_in(tecs_path *out, const char *folder, const char *name)
{
    return folder && tecs_path_join(out, folder, name) && is_program(out->text);
}

static bool is_on_path(tecs_path *out, const char *name)
{
    tecs_buffer folder = {0};
    bool found = false;
    for (const char *rest = getenv("PATH"); rest && *rest && !found; rest += *rest == ':') {
        size_t length = strcspn(rest, ":");
        folder.size = 0;
        found = tecs_text_append(&folder, rest, length) && is_in(out, tecs_text_of(&folder), name);
        rest += length;
    }
    tecs_buffer_free(&folder);
    return found;
}

static bool find_named(tecs_path *out, const char *name, const char *named_by)
{
    tecs_path here;
    bool found = !uv_cwd(here.text, &(size_t){sizeof here.text}) &&
                 ((!strchr(name, '/') && is_on_path(out, name)) || is_in(out, here.text, name) ||
                  (tecs_path_join(&here, here.text, name) && is_in(out, here.text, IN_APPLICATION)));
    return found || tecs_fail("%s: no such program (given by %s)", name, named_by);
}

static bool find_love(tecs_path *out, const char *option)
{
    const char *variable = getenv("TECS_LOVE");
    if (option)
        return find_named(out, option, "--love");
    if (variable && *variable)
        return find_named(out, variable, "TECS_LOVE");
    return is_on_path(out, "love") || is_in(out, "/", "Applications/love.app/" IN_APPLICATION) ||
           is_in(out, getenv("HOME"), "Applications/love.app/" IN_APPLICATION) ||
           tecs_fail("love: not found on PATH or in /Applications/love.app; install LÖVE 11, or name its executable "
                     "with --love or TECS_LOVE");
}

// An engine library that was built with sanitizers loads only into a process that started with their runtime.
static bool preload_sanitizers(const tecs_project *project, tecs_command_line *command)
{
    tecs_path engine;
    bool needed = *TECS_SANITIZER_RUNTIME && tecs_path_in(&engine, project->build.text, "tecs2d.lua") &&
                  tecs_os_file_version(engine.text);
    return !needed || (tecs_command_set(command, "LD_PRELOAD", TECS_SANITIZER_RUNTIME) &&
                       tecs_command_set(command, "ASAN_OPTIONS", "detect_leaks=0"));
}

bool tecs_lua_set_hook(const tecs_launch *launch, tecs_command_line *command)
{
    tecs_path hook;
    return tecs_engine_path(&hook, launch->dev ? HOOKS "start.lua" : HOOKS "frames.lua") &&
           tecs_command_set(command, "TECS_DEV_HOOK", hook.text);
}

bool tecs_lua_command(const tecs_project *project, const tecs_launch *launch, tecs_command_line *command)
{
    tecs_path love;
    return find_love(&love, launch->love) && tecs_command_add(command, love.text) &&
           tecs_command_add(command, project->build.text) && preload_sanitizers(project, command) &&
           tecs_lua_set_hook(launch, command) &&
           (!launch->headless || (tecs_command_set(command, "SDL_VIDEODRIVER", "offscreen") &&
                                  tecs_command_set(command, "ALSOFT_DRIVERS", "null")));
}
