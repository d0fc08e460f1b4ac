// One frame of a C game, shipped or under `tecs dev`.
#include "app/app.h"
#include "base/assert.h"
#include "ecs/snapshot/whole.h"
#include "hosts/sdl/host.h"

#include <tecs/ecs.h>

double tecs_sdl_begin_frame(tecs_sdl_host *host)
{
    tecs_span snapshot;
    if (tecs_app_replayed_snapshot(host->app, &snapshot) &&
        !tecs_restore_whole(host->world, snapshot.at, snapshot.left))
        tecs_app_fail_replay(host->app, tecs_error());
    bool vsync = tecs_window_waits(host) && tecs_phase_enabled(host->world, TECS_RENDER_LAST);
    double dt = tecs_app_begin_frame(host->app, vsync);
    if (!host->audio_device)
        tecs_audio_skip(host->audio, host->app->unscaled_dt);
    tecs_sdl_serve_requests(host);
    tecs_sdl_poll(host);
    return dt;
}

// Each of the three steps may run the game's code: the first and the last call its observers.

static void begin_frame(void *user)
{
    tecs_sdl_host *host = user;
    host->dt = tecs_sdl_begin_frame(host);
}

static void update(void *user)
{
    const tecs_sdl_host *host = user;
    if (!host->app->held)
        tecs_update(host->world, host->dt);
    else if (!host->app->skipping)
        tecs_run_phase(host->world, TECS_RENDER_GROUP, 0);
}

static void end_frame(void *user)
{
    tecs_sdl_host *host = user;
    host->status = tecs_app_end_frame(host->app);
}

// Returns false if the step faulted, which only the dev host survives.
static bool run_step(tecs_sdl_host *host, void (*step)(void *host))
{
    if (host->hooks.guard)
        return host->hooks.guard(host->hooks.user, step);
    step(host);
    return true;
}

bool tecs_sdl_frame(tecs_sdl_host *host)
{
    const tecs_frame_hooks *hooks = &host->hooks;
    ASSERT(host->status == TECS_APP_RUNNING);
    if (hooks->before_frame && !hooks->before_frame(hooks->user))
        return false;
    run_step(host, begin_frame);
    if (hooks->after_input && !hooks->after_input(hooks->user))
        return false;
    bool updated = !host->app->suspended && run_step(host, update);
    if (!updated && hooks->draw_paused)
        hooks->draw_paused(hooks->user);
    run_step(host, end_frame);
    return host->status == TECS_APP_RUNNING;
}
