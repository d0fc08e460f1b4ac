// The player's save folder. A replay has a folder of its own, and so overwrites no save.
#include "hosts/sdl/host.h"

#include <tecs/ecs.h>

static bool find_folder(tecs_path *path, const char *parent, const char *identity)
{
    char *folder = SDL_GetPrefPath(parent, identity);
    bool found = folder ? tecs_path_normalise(path, folder) : tecs_fail("%s", SDL_GetError());
    SDL_free(folder);
    return found;
}

// That folder is emptied, so it must not be one that holds anything else.
static bool find_replay_folder(tecs_path *path, const tecs_path *identity)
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
    if (host->is_replay && !(find_replay_folder(&replays, &host->identity) &&
                             tecs_app_replay_saves(host->app, players.text, replays.text)))
        return false;
    host->save_folder = host->is_replay ? replays : players;
    tecs_app_record_saves(host->app, host->save_folder.text);
    return true;
}

const char *tecs_save_path(tecs_world *world, const char *name)
{
    tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    tecs_path normal;
    if (!host)
        return NULL;
    if (tecs_path_normalise(&normal, name ? name : "") &&
        (tecs_path_stays_inside(&normal) || tecs_fail("%s lies outside the save folder", normal.text)) &&
        (*host->save_folder.text || open_folder(host)) &&
        tecs_path_join(&host->save_path, host->save_folder.text, normal.text))
        return host->save_path.text;
    tecs_report_error(world, __func__);
    return NULL;
}
