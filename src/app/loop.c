// A stretch of input that is recorded once, and then replayed again and again.
#include "app/app.h"

#include <stdlib.h>
#include <tecs/ecs/system.h>
#include <tecs/input.h>

static void close_recordings(tecs_app *app)
{
    tecs_recorder_stop(&app->recorder);
    tecs_recording_close(&app->replay);
}

static bool mark(tecs_app *app, const char *path)
{
    if (app->recorder.is_on || tecs_app_replaying(app))
        return tecs_fail("the run is being recorded or replayed already");
    app->loop = LOOP_RECORDING;
    srand((unsigned)app->random);
    return tecs_input_save(app->world, &app->marked_input) && tecs_recorder_start(&app->recorder, path, app->random);
}

static bool go_back(tecs_app *app)
{
    close_recordings(app);
    app->loop = LOOP_PLAYING;
    if (!app->recorder.written) // the file would be an earlier loop's
        return tecs_fail("%s: the recording has no frames", app->recorder.path.text);
    if (!tecs_recording_open(&app->replay, app->recorder.path.text))
        return false;
    app->random = app->replay.seed;
    srand((unsigned)app->random);
    tecs_input_restore(app->world, &app->marked_input);
    return true;
}

void tecs_app_leave_loop(tecs_app *app, const char *why)
{
    printf("[tecs dev] left the loop%s%s\n", why ? ": " : "", why ? why : "");
    if (app->loop == LOOP_OFF)
        return;
    app->loop = LOOP_OFF;
    close_recordings(app);
    app->pacer.interval = tecs_time(app->world)->timestep;
    tecs_input_restore(app->world, NULL);
}

tecs_loop_task tecs_app_follow_loop(tecs_app *app, bool asked, const char *path)
{
    if (!asked && (app->loop != LOOP_PLAYING || app->replay.at < app->replay.bytes.size))
        return TECS_LOOP_NOTHING;
    if (asked && app->loop == LOOP_PLAYING) {
        tecs_app_leave_loop(app, NULL);
        return TECS_LOOP_NOTHING;
    }
    bool begins = app->loop == LOOP_OFF;
    if (asked)
        puts(begins ? "[tecs dev] recording a loop; F5 plays it" : "[tecs dev] playing the loop; F5 leaves it");
    if (begins ? mark(app, path) : go_back(app))
        return begins ? TECS_LOOP_SAVE : TECS_LOOP_RESTORE;
    tecs_app_leave_loop(app, tecs_error());
    return TECS_LOOP_NOTHING;
}
