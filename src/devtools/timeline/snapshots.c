// When the timeline takes a snapshot, and its own share of saving and restoring one.
//
// A snapshot's cost is estimated from the world's size, and not timed, so that a game gets the same snapshots on a busy
// machine as on an idle one.
#include "devtools/timeline/state.h"

#include "base/buffer.h"
#include "ecs/reload/state.h"
#include "ecs/snapshot/digest.h"
#include "ui/moment.h"

#include <math.h>
#include <tecs/input.h>

static const double seconds_per_byte = 0.5e-9;
static const double share_of_time = 0.025;    // that snapshots may take
static const double bytes_per_second = 6.5e6; // the promised seconds then fit into the budget, with room to spare
static const double longest_in_play = 0.008;  // seconds; a longer save would be seen as a stutter
static const double longest_at_rest = 0.25;   // seconds
static const double largest = TIMELINE_BUDGET * 0.4; // one to go back to and one of the present must fit
static const double most_ahead = 2;    // seconds by which snapshots that are not due may run ahead of their schedule
static const double retry_seconds = 5; // after a save has failed

typedef struct estimate {
    double seconds, bytes;
} estimate;

static estimate estimate_save(const tecs_timeline *timeline)
{
    const tecs_snapshot_schedule *schedule = &timeline->schedule;
    double bytes = (double)(tecs_digest_bytes(timeline->world) + schedule->other_bytes);
    return (estimate){bytes * seconds_per_byte + schedule->host_seconds, bytes};
}

void tecs_timeline_set_host_cost(tecs_timeline *timeline, double seconds)
{
    timeline->schedule.host_seconds = seconds;
}

void tecs_timeline_need_snapshot(tecs_timeline *timeline, tecs_snapshot_need need)
{
    if (need > timeline->schedule.need)
        timeline->schedule.need = need;
}

// ---- Saving ----

// Returns false if the world is too large for any snapshot.
static bool note_size(tecs_snapshot_schedule *schedule, estimate cost)
{
    bool fits = cost.seconds <= longest_at_rest && cost.bytes <= largest;
    if (!fits)
        snprintf(schedule->note, sizeof schedule->note, "the world is too large for the timeline to keep");
    else if (cost.seconds > longest_in_play)
        snprintf(schedule->note, sizeof schedule->note,
                 "the world is large, so going back runs the game again from its start or from a pause");
    return fits;
}

// Among the snapshots of the past, a new one only replaces its forerunner.
static bool is_wanted(const tecs_timeline *timeline, estimate cost)
{
    const tecs_snapshot_schedule *schedule = &timeline->schedule;
    if (tecs_history_snapshot_at(&timeline->history, timeline->frame))
        return !schedule->is_settled || schedule->need == NEED_CHANGED;
    const tecs_timeline_snapshot *latest = tecs_history_snapshot_before(&timeline->history, UINT64_MAX);
    if (latest && latest->frame > timeline->frame)
        return false;
    if (schedule->need == NEED_STOPPED)
        return true;
    bool is_at_rest = timeline->is_paused && !timeline->is_seeking;
    return cost.seconds <= longest_in_play &&
           (schedule->need == NEED_CHANGED ? is_at_rest || schedule->wait < most_ahead : schedule->wait <= 0);
}

bool tecs_timeline_begin_save(tecs_timeline *timeline)
{
    tecs_snapshot_schedule *schedule = &timeline->schedule;
    if (schedule->is_settled && !schedule->need)
        return false;
    estimate cost = estimate_save(timeline);
    bool saves = note_size(schedule, cost) && is_wanted(timeline, cost);
    schedule->is_settled = true;
    schedule->need = NEED_NONE;
    tecs_timeline_snapshot *snapshot = saves ? tecs_snapshot_create() : NULL;
    if (!snapshot)
        return false;
    snapshot->frame = timeline->frame;
    snapshot->id = ++schedule->last_id;
    timeline->task_snapshot = snapshot;
    timeline->task_contents = snapshot->contents;
    tecs_history_make_room(&timeline->history, (size_t)cost.bytes + tecs_timeline_saves_bytes(timeline),
                           tecs_timeline_oldest_needed(timeline));

    // A buffer that has its size at once is not copied as it grows.
    tecs_buffer_extend(&snapshot->contents->world, (size_t)(cost.bytes * 1.02));
    snapshot->contents->world.size = 0;
    return true;
}

static bool complete(tecs_timeline *timeline, tecs_timeline_snapshot *snapshot)
{
    tecs_world *world = timeline->world;
    tecs_snapshot_contents *contents = snapshot->contents;
    if (!tecs_input_save(world, &contents->input) || !tecs_ui_save_moment(world, &contents->interface) ||
        !tecs_app_save_surroundings(timeline->app, &contents->surroundings))
        return false;
    tecs_vec2 window = tecs_timeline_window_size(timeline);
    snapshot->width = (int)lroundf(window.x);
    snapshot->height = (int)lroundf(window.y);
    snapshot->last_edit = timeline->applied_edit;
    snapshot->retunings = tecs_reload_retuning_count(world);

    size_t bytes = contents->world.size + contents->variables.size + contents->input.size + contents->interface.size;
    size_t known = tecs_digest_bytes(world);
    timeline->schedule.other_bytes = bytes > known ? bytes - known : 0;
    snapshot->spacing = fmax(estimate_save(timeline).seconds / share_of_time, (double)bytes / bytes_per_second);
    return true;
}

void tecs_timeline_end_save(tecs_timeline *timeline, const char *failure)
{
    tecs_snapshot_schedule *schedule = &timeline->schedule;
    tecs_timeline_snapshot *snapshot = timeline->task_snapshot;
    bool is_complete = !failure && complete(timeline, snapshot);
    bool is_new = !tecs_history_snapshot_at(&timeline->history, timeline->frame);
    if (!is_complete)
        tecs_snapshot_free(&timeline->history.packer, snapshot);
    if (is_complete && tecs_history_put_snapshot(&timeline->history, snapshot)) {
        schedule->wait = snapshot->spacing + (is_new ? fmin(fmax(schedule->wait, 0), most_ahead) : 0);
        *schedule->note = 0;
        note_size(schedule, estimate_save(timeline));
        return;
    }
    schedule->wait = retry_seconds;
    snprintf(schedule->note, sizeof schedule->note, "the world cannot be saved: %s", failure ? failure : tecs_error());
}

// ---- Restoring ----

// This runs in every restore, before the game's callbacks. One of the game's own may read a file that has changed
// since.
static void notice_restore(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world, (void)data, (void)size;
    tecs_timeline *timeline = user;
    timeline->was_restored = true;
    if (!timeline->is_restoring)
        tecs_timeline_need_snapshot(timeline, NEED_CHANGED);
}

bool tecs_timeline_watch_restores(tecs_timeline *timeline)
{
    return tecs_add_snapshot_handler(timeline->world, .name = "dev.timeline", .load = notice_restore, .user = timeline);
}

bool tecs_timeline_begin_restore(tecs_timeline *timeline, tecs_timeline_snapshot *snapshot)
{
    timeline->task_contents = tecs_snapshot_contents_of(&timeline->history.packer, snapshot);
    if (!timeline->task_contents) {
        tecs_timeline_cancel_seek(timeline, tecs_error());
        return false;
    }
    timeline->task_snapshot = snapshot;
    timeline->is_restoring = true;
    timeline->was_restored = false;
    timeline->saves.uses_copy = timeline->saves.copy_is_stale = true;
    timeline->saves.copy_frame = snapshot->frame;
    tecs_timeline_protect_saves(timeline);
    return true;
}

// One of the game's callbacks may have failed after the world was replaced.
void tecs_timeline_end_restore(tecs_timeline *timeline, const char *failure)
{
    const tecs_timeline_snapshot *snapshot = timeline->task_snapshot;
    const tecs_snapshot_contents *contents = timeline->task_contents;
    tecs_world *world = timeline->world;
    timeline->is_restoring = false;
    tecs_timeline_repair_saves(timeline);
    if (failure || !timeline->was_restored)
        tecs_timeline_cancel_seek(timeline, failure ? failure : "the snapshot was not restored");
    if (!timeline->was_restored)
        return;
    tecs_ui_restore_moment(world, tecs_span_of(&contents->interface));
    tecs_timeline_drop_sent_input(timeline);
    tecs_input_restore(world, &contents->input);
    tecs_app_load_surroundings(timeline->app, tecs_span_of(&contents->surroundings));
    tecs_reload_retune(world, snapshot->retunings);
    timeline->frame = snapshot->frame;
    timeline->applied_edit = snapshot->last_edit;
    timeline->is_faulted = timeline->is_in_step = false;
    timeline->schedule.wait = snapshot->spacing;
    timeline->schedule.is_settled = true;
    timeline->schedule.need = NEED_NONE;
}
