// The table of platforms, and the files of their SDKs.
#include "cli/platform.h"

#include "cli/cli.h"
#include "cli/package/package.h"
#include "cli/project/engine.h"
#include "cli/web/web.h"
#include "cli/windows/windows.h"

static int play_natively(const tecs_project *project, tecs_build *build, const tecs_launch *launch,
                         tecs_command_line *command)
{
    tecs_build_end(build);
    if (tecs_game_command(project, launch, command))
        tecs_command_exec(command);
    return tecs_cli_failure();
}

static const tecs_platform platforms[] = {
    {"linux", NULL, tecs_c_package, tecs_lua_package, play_natively, NULL},
    {"windows", "game.exe", tecs_windows_package_c, tecs_windows_package_lua, tecs_windows_play,
     tecs_windows_resources},
    {"web", "game.js", tecs_web_package, NULL, tecs_web_play, NULL},
};

const tecs_platform *tecs_platform_native(void)
{
    return &platforms[0];
}

const tecs_platform *tecs_platform_option(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(platforms); i++)
        if (!strcmp(name, platforms[i].name))
            return &platforms[i];
    tecs_cli_misuse("--target is linux, windows or web, not \"%s\"", name);
    return NULL;
}

static bool ask_for_sdk(const tecs_platform *platform, const char *cause)
{
    return tecs_fail("--target %s needs its SDK, which %s. In the folder of Tecs's sources, run\n"
                     "    make sdk TARGET=%s\n"
                     "and then `make install` again if Tecs is installed.",
                     platform->name, cause, platform->name);
}

// A game is compiled against this engine's headers, so an SDK that was built with others would misread its structs.
static bool is_current(const tecs_platform *platform)
{
    tecs_listing headers = {0};
    tecs_path own, theirs, path;
    bool listed = tecs_platform_sdk_path(platform, "include/tecs", &theirs) && tecs_engine_path(&own, "include/tecs") &&
                  tecs_list_files(&headers, own.text, tecs_is_project_file, NULL);
    bool same = listed;
    ARRAY_EACH (header, headers.files) {
        uint64_t own_digest, their_digest;
        same = same && tecs_path_in(&path, own.text, header->path) && tecs_digest_file(path.text, &own_digest) &&
               tecs_path_in(&path, theirs.text, header->path) && tecs_digest_file(path.text, &their_digest) &&
               own_digest == their_digest;
    }
    tecs_listing_free(&headers);
    return same || (listed && ask_for_sdk(platform, "was built from another version of Tecs"));
}

bool tecs_platform_check(const tecs_platform *platform, const tecs_project *project)
{
    if (project->language == TECS_LANGUAGE_LUA && !platform->package_lua)
        return tecs_fail("%s: is a Lua game, and --target %s takes only games in C", project->name, platform->name);
    return !tecs_platform_is_foreign(platform) || is_current(platform);
}

bool tecs_platform_sdk_path(const tecs_platform *platform, const char *file, tecs_path *out)
{
    tecs_path inside;
    return tecs_path_in(&inside, "lib/tecs", platform->name) && tecs_path_in(&inside, inside.text, file) &&
           (tecs_engine_path(out, inside.text) || ask_for_sdk(platform, "this installation lacks"));
}

bool tecs_platform_product(const tecs_platform *platform, const tecs_project *project, tecs_path *out)
{
    return tecs_path_in(out, project->build.text, ".tecs") && tecs_path_in(out, out->text, platform->name) &&
           tecs_path_in(out, out->text, platform->product);
}
