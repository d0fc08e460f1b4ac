// What every host does around the systems of a frame: pacing, recording, the screenshot, and whether to go on.
#include "app/app.h"
#include "base/assert.h"
#include "base/trace.h"
#include "os/os.h"

#include <tecs/ecs.h>
#include <tecs/gfx/host.h>
#include <tecs/input.h>

bool tecs_app_is_last_frame(const tecs_app *app)
{
    return app->quitting || (app->frame_limit && app->frames >= app->frame_limit);
}

// The player plays on without a recording, unless the file could not even be created.
void tecs_app_fail_recording(tecs_app *app)
{
    tecs_report_error(app->world, NULL);
    app->has_failed |= !app->has_timeline;
    if (!app->has_timeline && app->frames <= 1)
        tecs_quit(app->world, 1);
}

static bool is_rushed(const tecs_app *app)
{
    if (tecs_app_replaying(app) && !app->has_timeline)
        return tecs_app_headless();
    return app->hurried || app->frame_limit > 0 || app->fast;
}

// Waits until the frame is due, and returns its dt. A replay in a window runs at the pace of its recording, and a
// headless one as fast as it can. Slow motion only waits longer, so that the game computes the same.
static double await_frame(tecs_app *app, bool vsync)
{
    bool replaying = tecs_app_replaying(app), is_exact = replaying || app->speed != 1;
    double dt = replaying ? tecs_recording_next_frame(&app->replay) : tecs_time(app->world)->timestep;
    if (is_rushed(app))
        return dt;
    app->pacer.interval = dt / app->speed;
    tecs_pace pace = tecs_pacer_next(&app->pacer, tecs_os_seconds(), vsync && !is_exact && !tecs_app_headless());
    tecs_os_sleep(pace.wait);
    return is_exact ? dt : pace.dt;
}

// Returns the part of `dt` that lies after the end of a freeze.
static double spend_freeze(tecs_app *app, double dt)
{
    const double rounding = 1e-6; // six frames of 1/60 must end a freeze of 0.1 exactly
    if (app->freeze_left == 0)
        return dt;
    double beyond = dt - app->freeze_left;
    app->freeze_left = beyond < -rounding ? -beyond : 0;
    return beyond > rounding ? beyond : 0;
}

double tecs_app_begin_frame(tecs_app *app, bool vsync)
{
    ASSERT(app->pacer.interval >= 0);
    app->frames++;
    app->clipboard.reads = 0;
    tecs_input_begin_frame(app->world);
    double dt = await_frame(app, vsync);
    app->unscaled_dt = app->held ? 0 : dt;
    if (app->held)
        return 0;
    if (app->recorder.is_on && !tecs_recorder_put_frame(&app->recorder, dt))
        tecs_app_fail_recording(app);
    tecs_trace(TECS_TRACE_FRAME, "frame");
    if (app->preloads)
        app->advance_preloads(app);
    tecs_app_begin_checkpoint(app);
    tecs_set_unscaled_dt(app->world, dt);
    return spend_freeze(app, dt) * app->time_scale;
}

bool tecs_app_replaying(const tecs_app *app)
{
    return app->replay.frames;
}

bool tecs_app_next_replayed(tecs_app *app, tecs_value *event)
{
    do // the timeline leaves the window as the user has it now
        *event = tecs_recording_next_event(&app->replay);
    while (event->type && (tecs_is_for_the_app(*event) || (app->has_timeline && !strcmp(event->type->name, "Resize"))));
    return event->type;
}

void tecs_app_feed(tecs_app *app, tecs_value event)
{
    if (app->recorder.is_on && !tecs_recorder_put_event(&app->recorder, event))
        tecs_app_fail_recording(app);
    (app->suspended ? tecs_input_apply : tecs_input_feed)(app->world, event);
    if (app->suspended || app->time_scale == 0) // no fixed step will run to see this press
        tecs_input_skip_step(app->world);
}

void tecs_app_capture(tecs_app *app)
{
    if (!app->screenshot.text[0] || !tecs_app_is_last_frame(app) || app->skipping)
        return;
    app->has_failed |= !tecs_gfx_screenshot(app->world, app->screenshot.text);
    app->screenshot.text[0] = 0;
}

tecs_app_status tecs_app_end_frame(tecs_app *app)
{
    tecs_app_end_checkpoint(app);
    tecs_trace_end();
    if (!app->suspended)
        tecs_stamp_started(&app->stamp);
    if (!tecs_app_is_last_frame(app))
        return tecs_stamp_changed(&app->stamp) ? TECS_APP_RESTART : TECS_APP_RUNNING;

    if (app->screenshot.text[0] && !app->extra_frame && tecs_phase_enabled(app->world, TECS_RENDER_LAST)) {
        app->extra_frame = true;
        return TECS_APP_RUNNING;
    }
    if (app->screenshot.text[0]) {
        tecs_report(app->world, "%s: no screenshot was taken, since the last frame was not drawn",
                    app->screenshot.text);
        app->has_failed = true;
    }
    tecs_quit(app->world, app->has_failed);
    return TECS_APP_QUIT;
}

int tecs_app_exit_code(const tecs_app *app)
{
    return app->exit_code ? app->exit_code : app->has_failed;
}
