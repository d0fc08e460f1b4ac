// A stretch of input that is recorded once, and then replayed again and again while the game is edited.
#include "app/app.h"
#include "base/assert.h"
#include "base/memory.h"
#include "devtools/ingame/tools.h"

#include <stdlib.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/system.h>
#include <tecs/input.h>

static const char attachment[] = "tecs.input_loop";

// It means something only while the app is `in_input_loop`.
typedef struct input_loop {
    bool playing;            // or else still recording
    tecs_buffer start_input; // the keys and buttons that were held at the loop's start
} input_loop;

static void release(void *loop)
{
    tecs_buffer_free(&((input_loop *)loop)->start_input);
    tecs_free(loop);
}

bool tecs_input_loop_install(tecs_app *app)
{
    input_loop *loop = tecs_calloc(1, sizeof *loop);
    if (!loop)
        return tecs_out_of_memory(__func__);
    if (tecs_attach(app->world, attachment, loop, release))
        return true;
    release(loop);
    return false;
}

static void close_recordings(tecs_app *app)
{
    tecs_recorder_stop(&app->recorder);
    tecs_recording_close(&app->replay);
}

static bool start_recording(tecs_app *app, input_loop *loop, const char *path)
{
    if (app->recorder.is_on || tecs_app_replaying(app))
        return tecs_fail("the run is being recorded or replayed already");
    app->in_input_loop = true;
    loop->playing = false;
    srand((unsigned)app->random);
    return tecs_input_save(app->world, &loop->start_input) && tecs_recorder_start(&app->recorder, path, app->random);
}

static bool play_from_start(tecs_app *app, input_loop *loop)
{
    close_recordings(app);
    loop->playing = true;
    if (!app->recorder.written) // the file would be an earlier loop's
        return tecs_fail("%s: the recording has no frames", app->recorder.path.text);
    if (!tecs_recording_open(&app->replay, app->recorder.path.text))
        return false;
    app->random = app->replay.seed;
    srand((unsigned)app->random);
    tecs_input_restore(app->world, &loop->start_input);
    return true;
}

void tecs_input_loop_leave(tecs_app *app, const char *why)
{
    printf("[tecs dev] left the loop%s%s\n", why ? ": " : "", why ? why : "");
    if (!app->in_input_loop)
        return;
    app->in_input_loop = false;
    close_recordings(app);
    app->pacer.interval = tecs_time(app->world)->timestep;
    tecs_input_restore(app->world, NULL);
}

tecs_loop_task tecs_input_loop_update(tecs_app *app, bool pressed, const char *path)
{
    ASSERT(path || !pressed);
    input_loop *loop = pressed || app->in_input_loop ? tecs_attached(app->world, attachment) : NULL;
    if (!loop)
        return TECS_LOOP_NOTHING;
    bool begins = !app->in_input_loop, playing = app->in_input_loop && loop->playing;
    if (!pressed && (!playing || app->replay.at < app->replay.bytes.size))
        return TECS_LOOP_NOTHING;
    if (pressed && playing) {
        tecs_input_loop_leave(app, NULL);
        return TECS_LOOP_NOTHING;
    }
    if (pressed)
        puts(begins ? "[tecs dev] recording a loop; F5 plays it" : "[tecs dev] playing the loop; F5 leaves it");
    if (begins ? start_recording(app, loop, path) : play_from_start(app, loop))
        return begins ? TECS_LOOP_SAVE : TECS_LOOP_RESTORE;
    tecs_input_loop_leave(app, tecs_error());
    return TECS_LOOP_NOTHING;
}
