// What the timeline keeps of the past: each frame's input, the inspector's edits, and snapshots.
#pragma once

#include "base/array.h"
#include "devtools/timeline/packing.h"

enum {
    TIMELINE_BUDGET = 256 << 20, // bytes
    PROMISED_SECONDS = 30,       // these stay within reach, with fewer snapshots if need be
    KEPT_SECONDS = 60,           // if the budget allows
    LONGEST_GAP_SECONDS = 300,   // after a snapshot; running more input than this again would take too long
};

typedef struct tecs_history_frame {
    size_t input_start; // its records reach to those of the next frame
    double seconds;     // unscaled, at its end
} tecs_history_frame;

// A request of the inspector's that has changed the world after a frame.
typedef struct tecs_history_edit {
    uint64_t frame, number; // numbers rise from 1
    char *request;
} tecs_history_edit;

typedef struct tecs_history {
    tecs_buffer *input; // the app's recorder writes it, in the format of a recording
    uint64_t base;      // the number of the first of `frames`
    ARRAY(tecs_history_frame) frames;
    ARRAY(tecs_timeline_snapshot *) snapshots; // by rising frame
    size_t snapshot_bytes;
    tecs_packer packer;
    ARRAY(tecs_history_edit) edits; // by rising frame
    uint64_t edits_made;
    size_t edit_bytes;
} tecs_history;

// Those that give false do so after tecs_fail.
bool tecs_history_init(tecs_history *history, tecs_buffer *input); // with frame 0
void tecs_history_free(tecs_history *history);
size_t tecs_history_bytes(const tecs_history *history);

// ---- Frames ----

static inline uint64_t tecs_history_last(const tecs_history *history)
{
    return history->base + history->frames.count - 1;
}

bool tecs_history_add_frame(tecs_history *history); // its input is what the recorder writes from now on
void tecs_history_time_last_frame(tecs_history *history, double dt);
double tecs_history_seconds(const tecs_history *history, uint64_t frame);
uint64_t tecs_history_frame_near(const tecs_history *history, double seconds);
tecs_span tecs_history_input(const tecs_history *history, uint64_t after, uint64_t last); // of the frames between
void tecs_history_drop_frames_after(tecs_history *history, uint64_t frame);               // with all that they have

// ---- Snapshots ----

tecs_timeline_snapshot *tecs_history_snapshot_before(const tecs_history *history, uint64_t frame); // or at it; or NULL
tecs_timeline_snapshot *tecs_history_snapshot_at(const tecs_history *history, uint64_t frame);     // or NULL
bool tecs_history_put_snapshot(tecs_history *history, tecs_timeline_snapshot *snapshot); // frees it if this fails
void tecs_history_drop_snapshots_after(tecs_history *history, uint64_t frame);

// Both leave the frames from `kept` on within reach, and the second also a snapshot of that very frame.
void tecs_history_drop_old(tecs_history *history, uint64_t kept);
void tecs_history_make_room(tecs_history *history, size_t bytes, uint64_t kept); // as far as it can

// ---- Edits ----

bool tecs_history_add_edit(tecs_history *history, uint64_t frame, const char *request);
