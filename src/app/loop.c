// A stretch of input that is recorded once, and then replayed again and again.
#include "app/app.h"

#include <stdlib.h>
#include <tecs/ecs/system.h>
#include <tecs/input.h>

static void stop_tapes(tecs_app *app)
{
    tecs_recorder_stop(&app->recorder);
    tecs_tape_close(&app->replay);
}

bool tecs_app_mark(tecs_app *app, const char *path)
{
    if (app->recorder.is_on || tecs_app_replaying(app))
        return tecs_fail("the run is being recorded or replayed already");
    app->is_looping =
        tecs_input_save(app->world, &app->marked_input) && tecs_recorder_start(&app->recorder, path, app->random);
    if (app->is_looping)
        srand((unsigned)app->random);
    return app->is_looping;
}

bool tecs_app_rewind(tecs_app *app)
{
    stop_tapes(app);
    if (!app->recorder.written) // the file would be an earlier loop's
        return tecs_fail("%s: the recording has no frames", app->recorder.path.text);
    if (!tecs_tape_open(&app->replay, app->recorder.path.text))
        return false;
    app->random = app->replay.seed;
    srand((unsigned)app->random);
    tecs_input_restore(app->world, &app->marked_input);
    return true;
}

bool tecs_app_played_out(const tecs_app *app)
{
    return app->replay.at == app->replay.bytes.size;
}

void tecs_app_leave_loop(tecs_app *app)
{
    if (!app->is_looping)
        return;
    app->is_looping = false;
    stop_tapes(app);
    app->pacer.interval = tecs_time(app->world)->timestep;
    tecs_input_restore(app->world, NULL);
}
