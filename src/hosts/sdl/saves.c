// The player's save folder. A replay has a folder of its own, and so overwrites no save.
#include "hosts/sdl/host.h"
#include "os/os.h"

#include <tecs/ecs.h>

static bool find_folder(tecs_path *path, const char *parent, const char *identity)
{
    char *folder = SDL_GetPrefPath(parent, identity);
    bool found = folder ? tecs_path_normalise(path, folder) : tecs_fail("%s", SDL_GetError());
    SDL_free(folder);
    return found;
}

// That folder is emptied, so it must not be one that holds anything else.
bool tecs_sdl_find_replay_folder(tecs_path *path, const tecs_path *identity)
{
    return tecs_path_stays_inside(identity) ? find_folder(path, "tecs-replays", identity->text)
                                            : tecs_fail("the identity %s is no name of a folder", identity->text);
}

// The game cannot have touched the folder before it first asks for a path, and many games never do.
static bool open_folder(tecs_sdl_host *host)
{
    tecs_path players, replays;
    if (!find_folder(&players, "", host->identity.text))
        return false;
    if (host->is_replay && !(tecs_sdl_find_replay_folder(&replays, &host->identity) &&
                             tecs_app_replay_saves(host->app, players.text, replays.text)))
        return false;
    host->save_folder = host->is_replay ? replays : players;
    tecs_app_record_saves(host->app, host->save_folder.text);
    return true;
}

static const char *current_folder(const tecs_sdl_host *host)
{
    return host->hooks.save_folder ? host->hooks.save_folder(host->hooks.user) : host->save_folder.text;
}

// Gives the host, with the path in its `save_path`, or NULL after reporting.
static tecs_sdl_host *locate(tecs_world *world, const char *name, const char *call)
{
    tecs_sdl_host *host = tecs_sdl_of(world, call);
    tecs_path normal;
    if (!host)
        return NULL;
    if (tecs_path_normalise(&normal, name ? name : "") &&
        (tecs_path_stays_inside(&normal) || tecs_fail("%s lies outside the save folder", normal.text)) &&
        (*host->save_folder.text || open_folder(host))) {
        const char *folder = current_folder(host);
        if (*folder && tecs_path_join(&host->save_path, folder, normal.text))
            return host;
    }
    tecs_report_error(world, call);
    return NULL;
}

const char *tecs_save_path(tecs_world *world, const char *name)
{
    const tecs_sdl_host *host = locate(world, name, __func__);
    return host ? host->save_path.text : NULL;
}

bool tecs_save_exists(tecs_world *world, const char *name)
{
    const tecs_sdl_host *host = locate(world, name, __func__);
    tecs_file_status status;
    return host && tecs_os_stat(host->save_path.text, &status) && status.is_file;
}

bool tecs_make_save_folder(tecs_world *world, const char *name)
{
    const tecs_sdl_host *host = locate(world, name, __func__);
    return host && (tecs_os_make_folder(host->save_path.text) || tecs_report_error(world, __func__));
}
