// The tecs_main of a shipped game.
#include "app/main_loop.h"
#include "hosts/sdl/host.h"
#include "os/os.h"

#include <tecs/ecs/system.h>

typedef struct shipped_game {
    const tecs_config *config;
    int argc;
    char **argv;
    tecs_sdl_host sdl;
} shipped_game;

static bool init(void *user)
{
    shipped_game *game = user;
    if (!tecs_sdl_open(&game->sdl, game->config, game->argc, game->argv))
        return false;
    tecs_add_plugin(game->sdl.world, game->config->game);
    tecs_startup(game->sdl.world);
    return true;
}

static bool frame(void *user)
{
    shipped_game *game = user;
    return tecs_sdl_frame(&game->sdl);
}

static int quit(void *user)
{
    shipped_game *game = user;
    bool restarts = game->sdl.status == TECS_APP_RESTART;
    if (restarts)
        tecs_sdl_save(&game->sdl);
    tecs_shutdown(game->sdl.world);
    int code = tecs_sdl_close(&game->sdl);
    if (!restarts)
        return code;
    tecs_os_restart(game->sdl.executable.text, game->argv);
    tecs_log("cannot restart: %s", tecs_error());
    return 1;
}

int tecs_main(const tecs_config *config, int argc, char **argv)
{
    shipped_game game = {.config = config, .argc = argc, .argv = argv};
    return tecs_run_host(&(tecs_host){init, frame, quit, &game});
}
