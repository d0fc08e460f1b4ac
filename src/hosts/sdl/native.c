// The steps of a C game's life, which main.c and the dev host each put together.
#include "hosts/sdl/native.h"

#include "app/app.h"
#include "os/os.h"

#include <limits.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>

static const char attachment[] = "tecs.native";

tecs_native *tecs_native_of(tecs_world *world, const char *caller)
{
    if (tecs_refuse_in_parallel(world, caller))
        return NULL;
    tecs_native *native = tecs_attached(world, attachment);
    if (!native)
        tecs_report(world, "%s: the world is not that of tecs_main", caller);
    return native;
}

const char *tecs_argument(tecs_world *world, int index)
{
    const tecs_native *native = tecs_native_of(world, __func__);
    return native && index >= 0 && index < native->argc ? native->argv[index] : NULL;
}

static void restore(tecs_world *world, float dt)
{
    (void)dt;
    tecs_app *app = ((tecs_native *)tecs_user(world))->app;
    if (tecs_app_has_snapshot(app) && !tecs_restore_file(world, tecs_app_snapshot_path(app)))
        tecs_app_refuse_snapshot(app, tecs_error());
}

static void present(tecs_world *world, float dt)
{
    (void)dt;
    const tecs_native *native = tecs_user(world);
    tecs_app_capture(native->app);
    tecs_window_present(native);
}

static bool create_app(tecs_native *native, tecs_config config)
{
    tecs_path folder;
    if (!tecs_path_normalise(&native->identity,
                             config.identity ? config.identity : tecs_path_name(native->executable.text)) ||
        !tecs_path_beside(&folder, native->executable.text, "."))
        return false;
    if (!config.root)
        config.root = folder.text;
    native->app = tecs_app_create(&config);
    if (!native->app)
        return false;
    tecs_world *world = native->world = tecs_app_world(native->app);
    srand(tecs_seed(world));
    native->is_replay = tecs_app_replaying(native->app);
    tecs_window_follow_size(native);
    tecs_native_replay(native);
    return tecs_attach(world, attachment, native, NULL) && tecs_audio_install(&native->audio, world, native->window) &&
           tecs_add_system(world, .name = "native.restore", .phase = TECS_POST_STARTUP, .order = INT_MIN,
                           .run = restore, .user = native) &&
           tecs_add_system(world, .name = "native.present", .phase = TECS_RENDER_LAST, .order = INT_MAX, .run = present,
                           .user = native);
}

static void release(tecs_native *native)
{
    tecs_app_destroy(native->app);
    tecs_audio_close(&native->audio);
    tecs_joysticks_close(native);
    tecs_window_close(native);
}

bool tecs_native_open(tecs_native *native, const tecs_config *config, int argc, char **argv)
{
    *native = (tecs_native){.argc = argc, .argv = argv};
    if ((config->game || tecs_fail("the configuration has no `game`")) &&
        tecs_os_executable(native->executable.text, sizeof native->executable.text) &&
        tecs_window_open(native, &config->window) && create_app(native, *config))
        return true;
    fprintf(stderr, "%s: %s\n", argc > 0 ? tecs_path_name(argv[0]) : "tecs_main", tecs_error());
    release(native);
    return false;
}

double tecs_native_begin_frame(tecs_native *native)
{
    bool waits = tecs_window_waits(native) && tecs_phase_enabled(native->world, TECS_RENDER_LAST);
    double dt = tecs_app_begin_frame(native->app, waits);
    tecs_audio_pass(&native->audio, native->app->unscaled_dt);
    tecs_native_poll(native);
    return dt;
}

void tecs_native_save(tecs_native *native)
{
    if (!tecs_save_file(native->world, tecs_app_snapshot_path(native->app), NULL))
        fprintf(stderr, "the world could not be saved, so the game starts afresh\n");
}

int tecs_native_close(tecs_native *native)
{
    int code = tecs_app_exit_code(native->app);
    release(native);
    return code;
}
