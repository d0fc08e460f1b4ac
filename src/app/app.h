// The state of a running game, which is the same in every host.
#pragma once

#include "app/checkpoints.h"
#include "app/pacer.h"
#include "app/parts.h"
#include "app/recording.h"
#include "app/stamp.h"
#include "base/span.h"

// The system's clipboard. The functions are NULL if there is none.
typedef struct tecs_system_clipboard {
    tecs_get_clipboard_fn *get;
    tecs_set_clipboard_fn *set;
    tecs_free_clipboard_fn *release;
    int reads; // in this frame
} tecs_system_clipboard;

struct tecs_app {
    tecs_world *world;
    ARRAY(const tecs_part *) parts; // in the order of their installation
    tecs_pacer pacer;
    tecs_stamp stamp;
    double time_scale, unscaled_dt;
    double freeze_left; // unscaled seconds

    uint64_t frames;      // begun so far
    uint64_t frame_limit; // 0 if there is none
    tecs_path screenshot; // empty unless one is still to be taken
    bool fast;            // `tecs run --fast`: only the last frame is drawn
    bool skipping;        // this frame is not drawn, because of `fast` or the timeline
    bool extra_frame;     // one more frame was run, because the game quit too late in its frame for the screenshot

    uint64_t seed, random;
    tecs_recording replay;  // has no frames unless the run is a replay
    tecs_recorder recorder; // off unless the run is recorded
    bool has_timeline;      // those two serve the timeline of `tecs dev`, and not the whole run

    // How the timeline has the next frame run.
    bool held;    // no time passes, and the host only draws
    bool hurried; // it does not wait until it is due
    double speed; // it takes 1 / speed as long as its dt

    tecs_system_clipboard clipboard;

    // NULL until the game preloads a file. The function is called by pointer, so that other games do not link it.
    struct tecs_preloads *preloads;
    void (*advance_preloads)(tecs_app *app);
    uint32_t asset_saves; // that `tecs dev` has told of

    tecs_checkpoints recorded_hashes, replayed_hashes;
    tecs_buffer checkpoint; // scratch
    bool checkpoint_due;    // a checkpoint is to be recorded at the end of this frame
    bool diverged;          // the replay differs from its recording, and has said so
    uint64_t agreed_frame;  // the last frame in which the replay was compared

    bool suspended, quitting;
    bool has_failed; // a recording or a screenshot could not be written
    int exit_code;
};

// app.c
tecs_app *tecs_app_of(tecs_world *world, const char *caller); // reports NULL

// frame.c
bool tecs_app_is_last_frame(const tecs_app *app);
void tecs_app_fail_recording(tecs_app *app); // reports tecs_error()

// devices.c
bool tecs_app_install_clipboard(tecs_app *app);

// replay.c: around each frame
void tecs_app_begin_checkpoint(tecs_app *app);
void tecs_app_end_checkpoint(tecs_app *app);

// Between frames: gives the snapshot that a recording wants restored now, if any. The host restores it whole.
bool tecs_app_replayed_snapshot(tecs_app *app, tecs_span *snapshot);
void tecs_app_fail_replay(tecs_app *app, const char *cause); // if it cannot: says so, and ends the game

// surroundings.c: what decides how a frame runs, besides the input and a snapshot. Both give false after tecs_fail.
bool tecs_app_save_surroundings(const tecs_app *app, tecs_buffer *out); // appends
bool tecs_app_load_surroundings(tecs_app *app, tecs_span saved);
