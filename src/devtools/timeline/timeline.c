// Working towards the timeline's goal between frames, and deciding how each frame runs.
#include "devtools/timeline/state.h"

#include "ecs/world.h"
#include "os/os.h"
#include "ui/moment.h"

#include <tecs/gfx/host.h>
#include <tecs/input.h>

static const char attachment[] = "tecs.timeline";

static const double longest_unseen = 0.1; // seconds; a long seek shows a frame this often

// ---- The end of a frame ----

static void end_frame(tecs_timeline *timeline)
{
    tecs_app *app = timeline->app;
    timeline->is_in_frame = app->recorder.is_on = false;
    app->replay.frames = app->replay.bytes.size = app->replay.at = 0;
    if (!timeline->running.is_hidden)
        timeline->shown_at = tecs_os_seconds();
    if (timeline->running.is_held) { // the game's drawing may have taken random numbers
        app->random = timeline->held_random;
        tecs_os_restore_rand(&timeline->held_rand);
        return;
    }
    timeline->schedule.wait -= app->unscaled_dt;
    timeline->schedule.is_settled = false;
    if (timeline->running.is_replayed) {
        tecs_timeline_repair_saves(timeline);
        return;
    }
    tecs_history_time_last_frame(&timeline->history, app->unscaled_dt);
    tecs_timeline_follow_saves(timeline);
    tecs_history_drop_old(&timeline->history, tecs_timeline_oldest_needed(timeline));
    tecs_timeline_trim_saves(timeline);
}

// Returns whether the game is stopped by a fault. One that has been mended goes on from what the fault has left.
static bool follow_fault(tecs_timeline *timeline)
{
    bool is_stopped = timeline->app->suspended;
    if (is_stopped && !timeline->is_faulted) {
        timeline->is_faulted = true;
        timeline->is_seeking = timeline->is_in_step = false;
    } else if (!is_stopped && timeline->is_faulted && !timeline->is_seeking) {
        timeline->is_faulted = false;
        tecs_timeline_need_snapshot(timeline, NEED_CHANGED);
    }
    return is_stopped;
}

void tecs_timeline_note_reload(tecs_timeline *timeline)
{
    timeline->schedule.is_settled = false;
    tecs_timeline_need_snapshot(timeline, NEED_CHANGED);
}

// ---- Between frames ----

// Returns NULL if running on from here is the way to the goal.
static tecs_timeline_snapshot *snapshot_to_restore(const tecs_timeline *timeline)
{
    tecs_timeline_snapshot *snapshot = tecs_history_snapshot_before(&timeline->history, timeline->goal);
    bool is_ahead = snapshot && snapshot->frame > timeline->frame && !timeline->runs_to_goal;
    return timeline->goal < timeline->frame || is_ahead ? snapshot : NULL;
}

bool tecs_timeline_leave_fault(tecs_timeline *timeline, bool is_possible)
{
    if (!timeline->app->suspended || !timeline->is_faulted || !timeline->is_seeking)
        return false;
    if (is_possible && snapshot_to_restore(timeline))
        return true;
    tecs_timeline_cancel_seek(timeline, TIMELINE_FAULTED);
    return false;
}

static bool describe_task(tecs_timeline *timeline, tecs_timeline_task *task)
{
    tecs_timeline_snapshot *snapshot = timeline->task_snapshot;
    bool is_looping = timeline->is_restoring && timeline->loop.has_end && !timeline->is_paused;
    *task = (tecs_timeline_task){timeline->is_restoring,
                                 &timeline->task_contents->world,
                                 is_looping ? NULL : &timeline->task_contents->variables,
                                 snapshot->id,
                                 snapshot->frame,
                                 tecs_timeline_first(timeline)};
    return true;
}

bool tecs_timeline_next_task(tecs_timeline *timeline, tecs_timeline_task *task)
{
    if (timeline->is_in_frame)
        end_frame(timeline);
    if (follow_fault(timeline))
        return false;
    if (!timeline->is_faulted && tecs_timeline_apply_edits(timeline))
        return false;
    if (!timeline->is_faulted && tecs_timeline_begin_save(timeline))
        return describe_task(timeline, task);
    tecs_timeline_follow_loop(timeline);
    tecs_timeline_snapshot *snapshot = timeline->is_seeking ? snapshot_to_restore(timeline) : NULL;
    if (snapshot)
        return tecs_timeline_begin_restore(timeline, snapshot) && describe_task(timeline, task);
    if (timeline->frame >= timeline->goal)
        timeline->is_seeking = false;
    return false;
}

void tecs_timeline_finish_task(tecs_timeline *timeline, const char *failure)
{
    if (timeline->is_restoring)
        tecs_timeline_end_restore(timeline, failure);
    else
        tecs_timeline_end_save(timeline, failure);
    timeline->task_snapshot = NULL;
}

// ---- The start of a frame ----

// The app takes it for a recording of one frame.
static bool begin_replayed_frame(tecs_timeline *timeline)
{
    tecs_recording *replay = &timeline->app->replay;
    if (!tecs_append_span(&replay->bytes, tecs_history_input(&timeline->history, timeline->frame, timeline->frame + 1)))
        return false;
    replay->frames = 1;
    timeline->is_in_step = false;
    tecs_timeline_protect_saves(timeline);
    return true;
}

static bool begin_new_frame(tecs_timeline *timeline)
{
    if (!tecs_history_add_frame(&timeline->history))
        return false;
    timeline->app->recorder.is_on = true;
    timeline->saves.uses_copy = false;
    tecs_timeline_queue_input(timeline);
    return true;
}

static void begin_held_frame(tecs_timeline *timeline)
{
    timeline->held_random = timeline->app->random;
    tecs_os_save_rand(&timeline->held_rand);
    timeline->world->schedule.timing.unscaled_dt = 0;
    timeline->is_in_step = false;
}

// Returns false if the frame is to be held.
static bool advance(tecs_timeline *timeline)
{
    bool moves = timeline->is_seeking ? timeline->frame < timeline->goal : !timeline->is_paused;
    if (!moves || timeline->is_faulted || timeline->open_edits ||
        !(tecs_timeline_is_past(timeline) ? begin_replayed_frame(timeline) : begin_new_frame(timeline)))
        return false;
    timeline->frame++;
    timeline->applied_edit = 0;
    return true;
}

void tecs_timeline_begin_frame(tecs_timeline *timeline, tecs_timeline_frame *frame)
{
    tecs_app *app = timeline->app;
    bool is_busy = timeline->is_seeking || timeline->is_comparing || timeline->open_edits;
    bool moves = advance(timeline);
    if (!moves)
        begin_held_frame(timeline);
    timeline->is_in_frame = true;
    timeline->running = *frame = (tecs_timeline_frame){
        .is_held = !moves,
        .is_hidden = is_busy && !app->suspended && tecs_os_seconds() - timeline->shown_at < longest_unseen,
        .is_muted = timeline->is_paused || timeline->is_seeking,
        .is_replayed = tecs_app_replaying(app)};
    app->held = !moves;
    app->hurried = is_busy;
    app->speed = moves ? timeline->speed : 1;
    app->skipping = frame->is_hidden;
    tecs_gfx_skip(timeline->world, frame->is_hidden);
    tecs_ui_hold(timeline->world, !moves);
    if (!is_busy)
        tecs_timeline_repeat_keys(timeline);
}

// ---- Installing ----

static void release(void *object)
{
    tecs_timeline *timeline = object;
    tecs_history_free(&timeline->history);
    tecs_timeline_free_saves(timeline);
    tecs_recorder_stop(&timeline->sent);
    tecs_recording_close(&timeline->waiting);
    if (timeline->devices)
        tecs_world_destroy(timeline->devices);
    tecs_free(timeline);
}

static bool set_up(tecs_timeline *timeline)
{
    tecs_app *app = timeline->app;
    timeline->speed = 1;
    timeline->is_in_step = true;
    timeline->schedule.need = NEED_STOPPED;
    app->has_timeline = true;
    return tecs_history_init(&timeline->history, &app->recorder.waiting) && (timeline->devices = tecs_world_create()) &&
           tecs_input_install(timeline->devices) && tecs_timeline_watch_restores(timeline) &&
           tecs_timeline_install_strip(timeline) && tecs_timeline_install_requests(timeline) &&
           tecs_timeline_install_changes(timeline);
}

tecs_timeline *tecs_timeline_install(tecs_app *app)
{
    if (app->recorder.is_on || tecs_app_replaying(app)) {
        tecs_fail("the run is being recorded or replayed already");
        return NULL;
    }
    tecs_timeline *timeline = tecs_calloc(1, sizeof *timeline);
    if (!timeline || !tecs_attach(app->world, attachment, timeline, release)) {
        tecs_free(timeline);
        tecs_out_of_memory(__func__);
        return NULL;
    }
    timeline->app = app;
    timeline->world = app->world;
    return set_up(timeline) ? timeline : NULL;
}
