// What a recording holds besides time and input: the save folder as it was, snapshots, and hashes of the world.
#include "app/app.h"
#include "app/save_folder.h"

#include <inttypes.h>
#include <tecs/input.h>

// The timeline of `tecs dev` uses the recorder too, but keeps the world and the saves itself.
static bool is_recording_run(const tecs_app *app)
{
    return app->recorder.is_on && !app->has_timeline;
}

// ---- The save folder ----

void tecs_app_record_saves(tecs_app *app, const char *folder)
{
    if (!is_recording_run(app))
        return;
    tecs_buffer packed = {0};
    if (!tecs_save_folder_pack(folder, &packed))
        tecs_log("tecs: %s is recorded without the save folder, and will replay with a copy of what is there then: %s",
                 app->recorder.path.text, tecs_error());
    else if (!tecs_recorder_put_block(&app->recorder, BLOCK_SAVES, &packed))
        tecs_app_fail_recording(app);
    tecs_buffer_free(&packed);
}

bool tecs_app_replay_saves(tecs_app *app, const char *player_folder, const char *replay_folder)
{
    tecs_recording_block saves = app->replay.saves;
    return saves.data ? tecs_save_folder_unpack(replay_folder, saves.data, saves.size)
                      : tecs_save_folder_copy(replay_folder, player_folder);
}

// ---- Snapshots ----

void tecs_app_fail_replay(tecs_app *app, const char *cause)
{
    tecs_log("tecs: the replay ends, since the world in its recording cannot be restored: %s", cause);
    tecs_quit(app->world, 1);
}

bool tecs_app_replayed_snapshot(tecs_app *app, tecs_span *snapshot)
{
    tecs_span surroundings;
    *snapshot = (tecs_span){app->replay.moment.data, app->replay.moment.size};
    app->replay.moment = (tecs_recording_block){0};
    if (!snapshot->at)
        return false;
    if (!app->frames) // the events so far only say what was held already
        tecs_input_skip_step(app->world);
    if ((tecs_span_part(snapshot, &surroundings) || tecs_fail("it is cut short")) &&
        tecs_app_load_surroundings(app, surroundings))
        return true;
    tecs_app_fail_replay(app, tecs_error());
    return false;
}

// ---- Hashes ----

static bool is_comparing(const tecs_app *app)
{
    return app->replay.checkpoint.data && !app->diverged;
}

bool tecs_app_hash_due(const tecs_app *app)
{
    return app->checkpoint_due || is_comparing(app);
}

void tecs_app_add_hash(tecs_app *app, const char *name, uint64_t hash)
{
    if (app->checkpoint_due)
        tecs_checkpoint_add(&app->recorded_hashes, name, hash);
    if (is_comparing(app))
        tecs_checkpoint_add(&app->replayed_hashes, name, hash);
}

void tecs_app_begin_checkpoint(tecs_app *app)
{
    app->checkpoint_due =
        is_recording_run(app) &&
        (app->frames == app->frame_limit || tecs_checkpoint_due(app->world, app->frames, app->recorder.written));
}

static void record_checkpoint(tecs_app *app)
{
    app->checkpoint.size = 0;
    if (!tecs_checkpoint_write(&app->recorded_hashes, app->world, &app->checkpoint))
        tecs_recorder_give_up(&app->recorder, tecs_error_code(), tecs_error());
    if (!app->recorder.is_on || !tecs_recorder_put_block(&app->recorder, BLOCK_CHECKPOINT, &app->checkpoint))
        tecs_app_fail_recording(app);
}

// A replay continues after it diverges, since a game that was changed on purpose may still play its recording to the
// same end.
static void compare_checkpoint(tecs_app *app)
{
    char different[512];
    tecs_recording_block recorded = app->replay.checkpoint;
    bool compared = tecs_checkpoint_compare(&app->replayed_hashes, app->world, recorded.data, recorded.size, different,
                                            sizeof different);
    app->diverged = !compared || *different;
    if (!compared)
        tecs_log("tecs: the recording is not compared from frame %" PRIu64 " on: %s", app->frames, tecs_error());
    else if (*different)
        tecs_log("tecs: the replay departs from its recording %s frame %" PRIu64 ", in %s",
                 app->agreed_frame + 1 == app->frames ? "at" : "by", app->frames, different);
    app->agreed_frame = app->frames;
}

void tecs_app_end_checkpoint(tecs_app *app)
{
    tecs_app_add_hash(app, "tecs_random", app->random);
    if (app->checkpoint_due && app->recorder.is_on)
        record_checkpoint(app);
    if (is_comparing(app))
        compare_checkpoint(app);
    app->checkpoint_due = false;
    app->replay.checkpoint = (tecs_recording_block){0};
}
