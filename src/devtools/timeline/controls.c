// What the keys and the requests can have the timeline do. Each only sets a goal, which timeline.c then works towards.
#include "devtools/timeline/state.h"

#include <inttypes.h>

uint64_t tecs_timeline_first(const tecs_timeline *timeline)
{
    const tecs_history *history = &timeline->history;
    return history->snapshots.count ? history->snapshots.at[0]->frame : timeline->frame;
}

uint64_t tecs_timeline_oldest_needed(const tecs_timeline *timeline)
{
    uint64_t oldest = timeline->is_seeking && timeline->goal < timeline->frame ? timeline->goal : timeline->frame;
    return timeline->loop.has_start && timeline->loop.start < oldest ? timeline->loop.start : oldest;
}

// Where the timeline will be once it has caught up with what it was told.
static uint64_t destination(const tecs_timeline *timeline)
{
    return timeline->is_seeking ? timeline->goal : timeline->frame;
}

uint64_t tecs_timeline_frame_after(const tecs_timeline *timeline, double seconds)
{
    const tecs_history *history = &timeline->history;
    uint64_t from = destination(timeline), first = tecs_timeline_first(timeline), last = tecs_history_last(history);
    uint64_t frame =
        tecs_history_frame_near(history, tecs_history_seconds(history, from < last ? from : last) + seconds);
    return frame < first ? first : frame;
}

void tecs_timeline_pause(tecs_timeline *timeline)
{
    if (!timeline->is_paused)
        tecs_timeline_need_snapshot(timeline, NEED_STOPPED);
    timeline->is_paused = true;
    timeline->is_seeking = false;
}

static void leave_loop(tecs_timeline *timeline, const char *why)
{
    printf("[tecs dev] left the loop%s%s\n", why ? ": " : "", why ? why : "");
    timeline->loop = (tecs_timeline_loop){0};
}

void tecs_timeline_take_over(tecs_timeline *timeline)
{
    if (timeline->loop.has_end || (timeline->loop.has_start && timeline->loop.start > timeline->frame))
        leave_loop(timeline, NULL);
    if (!tecs_timeline_is_past(timeline))
        return;
    timeline->is_seeking = false;
    tecs_history_drop_frames_after(&timeline->history, timeline->frame);
    tecs_timeline_trim_saves(timeline);
}

// ---- Seeking ----

static void set_goal(tecs_timeline *timeline, uint64_t goal, bool runs)
{
    if (goal < timeline->frame && !tecs_timeline_is_past(timeline))
        tecs_timeline_need_snapshot(timeline, NEED_STOPPED); // to come back to
    timeline->is_seeking = true;
    timeline->goal = goal;
    timeline->runs_to_goal = runs;
    *timeline->failure = 0;
}

void tecs_timeline_cancel_seek(tecs_timeline *timeline, const char *why)
{
    if (timeline->is_seeking)
        snprintf(timeline->failure, sizeof timeline->failure, "%s", why);
    timeline->is_seeking = false;
}

bool tecs_timeline_check_frame(const tecs_timeline *timeline, uint64_t frame)
{
    uint64_t first = tecs_timeline_first(timeline), last = tecs_history_last(&timeline->history);
    const char *note = timeline->schedule.note;
    if (frame < first || frame > last)
        return tecs_fail("the timeline has the frames from %" PRIu64 " to %" PRIu64 ", and not %" PRIu64 "%s%s", first,
                         last, frame, *note ? "; " : "", note);
    return true;
}

bool tecs_timeline_seek(tecs_timeline *timeline, uint64_t frame)
{
    if (!tecs_timeline_check_frame(timeline, frame))
        return false;
    if (frame != timeline->frame)
        set_goal(timeline, frame, false);
    timeline->is_seeking = frame != timeline->frame;
    timeline->is_paused |= timeline->is_seeking || !timeline->app->suspended;
    return true;
}

bool tecs_timeline_step(tecs_timeline *timeline, int64_t frames)
{
    uint64_t from = destination(timeline), first = tecs_timeline_first(timeline), back = -(uint64_t)frames;
    if (frames < 0)
        return tecs_timeline_seek(timeline, from > first + back ? from - back : first);
    if (timeline->app->suspended)
        return tecs_fail(TIMELINE_FAULTED);
    bool runs = !timeline->is_seeking || timeline->runs_to_goal;
    tecs_timeline_pause(timeline);
    set_goal(timeline, from + (uint64_t)frames, runs);
    return true;
}

// ---- The loop ----

void tecs_timeline_press_loop(tecs_timeline *timeline)
{
    tecs_timeline_loop *loop = &timeline->loop;
    if (loop->has_end) {
        tecs_timeline_take_over(timeline);
    } else if (loop->has_start) {
        puts("[tecs dev] playing the loop; F5 leaves it");
        *loop = (tecs_timeline_loop){true, true, loop->start, timeline->frame};
        timeline->is_paused = false;
    } else {
        puts("[tecs dev] recording a loop; F5 plays it");
        *loop = (tecs_timeline_loop){.has_start = true, .start = timeline->frame};
        tecs_timeline_need_snapshot(timeline, NEED_STOPPED);
    }
}

void tecs_timeline_follow_loop(tecs_timeline *timeline)
{
    const tecs_timeline_loop *loop = &timeline->loop;
    if (loop->has_start && !tecs_history_snapshot_before(&timeline->history, loop->start))
        leave_loop(timeline, timeline->schedule.note);
    else if (loop->has_end && loop->end <= loop->start)
        leave_loop(timeline, "it has no frames");
    else if (loop->has_end && *timeline->failure && !timeline->is_paused)
        leave_loop(timeline, timeline->failure);
    else if (loop->has_end && timeline->frame >= loop->end && !timeline->is_paused && !timeline->is_seeking)
        set_goal(timeline, loop->start, false);
}
