// Opening and closing the SDL host, for a shipped game and for the dev host alike.
#include "hosts/sdl/host.h"

#include "app/app.h"
#include "os/os.h"

#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>

static const char attachment[] = "tecs.native";

tecs_sdl_host *tecs_sdl_of(tecs_world *world, const char *caller)
{
    if (tecs_refuse_in_parallel(world, caller))
        return NULL;
    tecs_sdl_host *host = tecs_attached(world, attachment);
    if (!host)
        tecs_report(world, "%s: the world is not that of tecs_main", caller);
    return host;
}

const char *tecs_argument(tecs_world *world, int index)
{
    const tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    return host && index >= 0 && index < host->argc ? host->argv[index] : NULL;
}

static void restore(tecs_world *world, float dt)
{
    (void)dt;
    tecs_app *app = ((tecs_sdl_host *)tecs_user(world))->app;
    if (tecs_app_has_snapshot(app) && !tecs_restore_file(world, tecs_app_snapshot_path(app)))
        tecs_app_refuse_snapshot(app, tecs_error());
}

static void present(tecs_world *world, float dt)
{
    (void)dt;
    const tecs_sdl_host *host = tecs_user(world);
    tecs_app_capture(host->app);
    if (!host->app->skipping)
        tecs_window_present(host);
}

bool tecs_sdl_identity(tecs_path *identity, const char *given, const char *executable)
{
    if (!tecs_path_normalise(identity, given ? given : tecs_path_name(executable)))
        return false;
    char *extension = (char *)tecs_path_extension(identity->text);
    if (!given && !SDL_strcasecmp(extension, ".exe"))
        *extension = 0;
    return true;
}

static bool create_app(tecs_sdl_host *host, tecs_config config)
{
    tecs_path folder;
    if (!tecs_sdl_identity(&host->identity, config.identity, host->executable.text) ||
        !tecs_path_beside(&folder, host->executable.text, "."))
        return false;
    if (!config.root)
        config.root = folder.text;
    host->app = tecs_app_create(&config);
    if (!host->app)
        return false;
    tecs_world *world = host->world = tecs_app_world(host->app);
    srand(tecs_seed(world));
    host->is_replay = tecs_app_replaying(host->app);
    tecs_window_update_size(host);
    tecs_sdl_open_devices(host);
    tecs_sdl_replay(host);
    return tecs_attach(world, attachment, host, NULL) && tecs_sdl_audio_install(host, &config) &&
           tecs_add_system(world, .name = "native.restore", .phase = TECS_POST_STARTUP, .order = TECS_ORDER_RESTORE,
                           .run = restore, .user = host) &&
           tecs_add_system(world, .name = "native.present", .phase = TECS_RENDER_LAST, .order = TECS_ORDER_PRESENT,
                           .run = present, .user = host);
}

static void release(tecs_sdl_host *host)
{
    tecs_sdl_audio_close(host); // first, since its thread reads the world's mixer
    tecs_app_destroy(host->app);
    tecs_joysticks_close(host);
    tecs_window_close(host);
}

bool tecs_sdl_open(tecs_sdl_host *host, const tecs_config *config, int argc, char **argv)
{
    *host = (tecs_sdl_host){.argc = argc, .argv = argv};
    if ((config->game || tecs_fail("the configuration has no `game`")) &&
        tecs_os_executable(host->executable.text, sizeof host->executable.text) &&
        tecs_window_open(host, &config->window) && create_app(host, *config))
        return true;
    tecs_log("%s: %s", argc > 0 ? tecs_path_name(argv[0]) : "tecs_main", tecs_error());
    if (!tecs_os_has_standard_error() && !tecs_app_headless())
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot start", tecs_error(), NULL);
    release(host);
    return false;
}

void tecs_sdl_save(tecs_sdl_host *host)
{
    if (!tecs_save_file(host->world, tecs_app_snapshot_path(host->app), NULL))
        tecs_log("the world could not be saved, so the game starts afresh");
}

int tecs_sdl_close(tecs_sdl_host *host)
{
    int code = tecs_app_exit_code(host->app);
    release(host);
    return code;
}
