// What the timeline holds, and what its files share.
//
// Frame n is the state after n frames have run, with the inspector's edits of that time. A frame that has a snapshot is
// reached by restoring that. Any other is reached from the snapshot before it, by running the recorded input, unseen
// and unheard.
#pragma once

#include "app/app.h"
#include "devtools/timeline/history.h"
#include "devtools/timeline/timeline.h"
#include "os/rand.h"

#define TIMELINE_FAULTED "the game has faulted, and cannot get there until a fix is saved"

// Why a snapshot should be taken now, and not when the next is due.
typedef enum tecs_snapshot_need {
    NEED_NONE,
    NEED_CHANGED, // something has happened that running the input again would not repeat
    NEED_STOPPED, // the game stands still, so a snapshot that takes long disturbs nobody
} tecs_snapshot_need;

typedef struct tecs_snapshot_schedule {
    double wait;         // seconds of play until the next is due
    double host_seconds; // see tecs_timeline_set_host_cost
    size_t other_bytes;  // of the latest snapshot, besides the components
    tecs_snapshot_need need;
    bool is_settled; // this frame has its snapshot, or is to do without
    uint32_t last_id;
    char note[400]; // why the timeline cannot keep every frame, or empty
} tecs_snapshot_schedule;

// The player's save folder from some frame on.
typedef struct tecs_saves_version {
    uint64_t frame;
    tecs_buffer packed;
    bool is_packed; // or else it was too large to keep
} tecs_saves_version;

typedef struct tecs_timeline_saves {
    tecs_path players, copy; // empty until the host has named them
    ARRAY(tecs_saves_version) versions;
    size_t kept_bytes;
    tecs_saves_version present; // what the player's folder holds, whichever frame is shown
    uint64_t present_version;   // see tecs_save_folder_version
    uint32_t files;
    bool is_news; // `present` is not the last of the versions

    bool uses_copy, copy_is_stale;
    uint64_t copy_frame;                // that was restored last
    uint64_t copied_hash, copy_version; // of what the copy was last filled with, and of the copy then
} tecs_timeline_saves;

// F5 marks the start, then the end, and then leaves the loop.
typedef struct tecs_timeline_loop {
    bool has_start, has_end;
    uint64_t start, end;
} tecs_timeline_loop;

typedef struct tecs_timeline_keys {
    int direction;   // -1 or 1 while an arrow is held
    int held_frames; // for which it has been
    bool is_dragging;
    char notice[300];
    double notice_until; // by the clock
} tecs_timeline_keys;

struct tecs_timeline {
    tecs_app *app;
    tecs_world *world;
    tecs_history history;
    tecs_snapshot_schedule schedule;
    tecs_timeline_saves saves;
    tecs_timeline_loop loop;
    tecs_timeline_keys keys;

    uint64_t frame; // that is shown, or is running
    bool is_paused;
    double speed;
    bool is_faulted; // the frame was cut short, so the world is that of no frame

    bool is_seeking;
    bool runs_to_goal; // with today's code, even where a snapshot could be restored
    bool is_comparing; // `changes` is visiting frames, which nobody else may do meanwhile
    uint64_t goal;
    char failure[400]; // why the latest seek has ended early, or empty

    uint64_t applied_edit; // the number of the last of this frame's edits that the world has
    int open_edits;        // that the inspector has yet to apply

    bool is_in_frame;
    tecs_timeline_frame running;
    double shown_at; // by the clock
    uint64_t held_random;
    tecs_rand_state held_rand;

    tecs_timeline_snapshot *task_snapshot; // that the host is saving or restoring
    tecs_snapshot_contents *task_contents;
    bool is_restoring, was_restored;

    tecs_world *devices;    // has only input: what the user holds down, whatever the game has been told
    bool is_in_step;        // the game has heard all of that
    tecs_recorder sent;     // events of the inspector's, which wait for the next new frame
    tecs_recording waiting; // the events that this frame begins with
};

static inline bool tecs_timeline_is_past(const tecs_timeline *timeline)
{
    return timeline->frame < tecs_history_last(&timeline->history);
}

// controls.c. Those that give false do so after tecs_fail, and have then changed nothing.
uint64_t tecs_timeline_first(const tecs_timeline *timeline);         // the earliest frame that can be reached
uint64_t tecs_timeline_oldest_needed(const tecs_timeline *timeline); // by what is under way
void tecs_timeline_pause(tecs_timeline *timeline);
void tecs_timeline_take_over(tecs_timeline *timeline); // drops the later frames, and leaves a pause as it is
bool tecs_timeline_check_frame(const tecs_timeline *timeline, uint64_t frame); // that it can be reached
bool tecs_timeline_seek(tecs_timeline *timeline, uint64_t frame);
bool tecs_timeline_step(tecs_timeline *timeline, int64_t frames);
uint64_t tecs_timeline_frame_after(const tecs_timeline *timeline, double seconds); // which may be negative
void tecs_timeline_cancel_seek(tecs_timeline *timeline, const char *why);
void tecs_timeline_press_loop(tecs_timeline *timeline);
void tecs_timeline_follow_loop(tecs_timeline *timeline); // between frames

// snapshots.c
void tecs_timeline_need_snapshot(tecs_timeline *timeline, tecs_snapshot_need need);
bool tecs_timeline_begin_save(tecs_timeline *timeline); // false if no snapshot is to be taken now
void tecs_timeline_end_save(tecs_timeline *timeline, const char *failure);
bool tecs_timeline_begin_restore(tecs_timeline *timeline, tecs_timeline_snapshot *snapshot);
void tecs_timeline_end_restore(tecs_timeline *timeline, const char *failure);
bool tecs_timeline_watch_restores(tecs_timeline *timeline);

// input.c
bool tecs_timeline_send(tecs_value event, void *timeline);
void tecs_timeline_drop_sent_input(tecs_timeline *timeline);
void tecs_timeline_queue_input(tecs_timeline *timeline); // for a new frame
bool tecs_timeline_record_difference(tecs_recorder *recorder, tecs_world *from, tecs_world *to);

// keys.c and strip.c
bool tecs_timeline_handle_event(tecs_timeline *timeline, tecs_value event); // returns whether it was the timeline's
void tecs_timeline_repeat_keys(tecs_timeline *timeline);
bool tecs_timeline_install_strip(tecs_timeline *timeline);
tecs_vec2 tecs_timeline_window_size(const tecs_timeline *timeline);
bool tecs_timeline_strip_holds(const tecs_timeline *timeline, float x, float y);
uint64_t tecs_timeline_strip_frame(const tecs_timeline *timeline, float x);

// saves.c
void tecs_timeline_follow_saves(tecs_timeline *timeline);  // after a new frame
void tecs_timeline_protect_saves(tecs_timeline *timeline); // before the game's code runs in the past
void tecs_timeline_repair_saves(tecs_timeline *timeline);  // and after it
const tecs_saves_version *tecs_timeline_saves_at(const tecs_timeline *timeline, uint64_t frame); // NULL if unknown
void tecs_timeline_trim_saves(tecs_timeline *timeline); // drops the versions of frames that are gone
size_t tecs_timeline_saves_bytes(const tecs_timeline *timeline);
void tecs_timeline_free_saves(tecs_timeline *timeline);

// export.c. `path` may be NULL. A recording starts at a snapshot, so `from` may change. False after tecs_fail.
bool tecs_timeline_export(tecs_timeline *timeline, const char *path, uint64_t *from, uint64_t to, tecs_path *written);

// requests.c and changes.c
bool tecs_timeline_install_requests(tecs_timeline *timeline);
bool tecs_timeline_apply_edits(tecs_timeline *timeline); // returns whether any of this frame's are still to come
bool tecs_timeline_install_changes(tecs_timeline *timeline);
