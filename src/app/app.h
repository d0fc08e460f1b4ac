#pragma once

#include "app/checkpoints.h"
#include "app/pacer.h"
#include "app/recording.h"
#include "app/stamp.h"

struct tecs_app {
    tecs_world *world;
    tecs_pacer pacer;
    tecs_stamp stamp;
    double time_scale, unscaled_dt;

    uint64_t frames, frame_limit; // begun so far; 0 is no limit
    tecs_path screenshot;         // empty unless one is still to be taken
    bool fast, skipping;          // only the last frame is drawn, and this is not it
    bool extra_frame;             // was run, because the game quit too late in its frame for the screenshot

    uint64_t seed, random;
    tecs_recording replay;  // has no frames unless this is one
    tecs_recorder recorder; // of the run, or of a loop
    enum {
        LOOP_OFF,
        LOOP_RECORDING,
        LOOP_PLAYING
    } loop;
    tecs_buffer marked_input;

    tecs_checkpoints recorded_hashes, replayed_hashes;
    tecs_buffer checkpoint; // scratch
    bool checkpoint_due;    // to be recorded at the end of this frame
    bool diverged;          // the replay has, and has said so
    uint64_t agreed_frame;  // the last in which it was compared

    bool suspended, quitting;
    bool has_failed; // to write a recording or a screenshot
    int exit_code;
};

void tecs_app_fail_recording(tecs_app *app); // reports tecs_error()

// replay.c: around each frame
void tecs_app_begin_checkpoint(tecs_app *app);
void tecs_app_end_checkpoint(tecs_app *app);
