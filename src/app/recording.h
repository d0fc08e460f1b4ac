// A recording of a run: its random seed, and then its frames' times and its input, in the order in which they came.
#pragma once

#include "files/path.h"

#include <stdio.h>

#include "ecs/own_types.h"

enum {
    MAX_RECORDING_MEGABYTES = 200
};

// Blocks are records whose bytes this file stores without interpreting them.
typedef enum tecs_recording_block_kind {
    BLOCK_SAVES = 128, // see save_folder.h
    BLOCK_CHECKPOINT,  // of the frame before it; see checkpoints.h
    BLOCK_MOMENT, // the game's surroundings as a part (see span.h), and a snapshot; the next frame starts from them
} tecs_recording_block_kind;

// The game read the clipboard, and found other text than it had. `read` counts the reads of a frame from 0.
TECS_EVENT(ClipboardRead, (int, read), (tecs_string, text));

// Loading in the background took this many steps at the start of the frame.
TECS_EVENT(PreloadStepped, (int, steps));

bool tecs_is_for_the_app(tecs_value event); // one of those two, which hosts do not feed

typedef struct tecs_recording_block {
    const uint8_t *data; // NULL if there is none
    size_t size;
} tecs_recording_block;

// ---- Recording. Each record is written at once, so the run that ends in a crash is kept too. ----

// A recording stays in memory until its first frame, so a game that fails to start leaves an older file of that name
// alone. One whose path is NULL stays there for good, in `waiting`.
typedef struct tecs_recorder {
    bool is_on;
    tecs_path path;
    FILE *file;
    tecs_buffer waiting;
    size_t written;
} tecs_recorder;

// After a failure the recorder is off, and the file is either the old one or can be replayed as far as it goes.
bool tecs_recorder_start(tecs_recorder *recorder, const char *path, uint64_t seed);
bool tecs_recorder_put_frame(tecs_recorder *recorder, double dt);
bool tecs_recorder_put_event(tecs_recorder *recorder, tecs_value event); // leaves out what input.h does not declare
bool tecs_recorder_put_block(tecs_recorder *recorder, tecs_recording_block_kind kind, const tecs_buffer *bytes);
bool tecs_recorder_give_up(tecs_recorder *recorder, tecs_error_kind code, const char *cause); // stops it, and fails
void tecs_recorder_stop(tecs_recorder *recorder);

// ---- Replaying ----

typedef struct tecs_recording {
    tecs_buffer bytes;
    size_t at, frame_start; // the latter is where the events of this frame begin
    uint64_t seed, frames;
    int version;
    tecs_recording_block saves;
    tecs_recording_block checkpoint; // of this frame, once its events have been taken
    tecs_recording_block moment;     // likewise
    uint64_t event[8];               // the latest; its text points into `bytes`
} tecs_recording;

bool tecs_recording_open(tecs_recording *recording,
                         const char *path); // validates the whole file; close it even if this fails
void tecs_recording_close(tecs_recording *recording);
tecs_value tecs_recording_next_event(tecs_recording *recording); // has no type if a frame comes next, or nothing
double tecs_recording_next_frame(tecs_recording *recording);     // skips the events before it; 0 at the end
const char *tecs_recording_clipboard(const tecs_recording *recording, int read); // in this frame; NULL if unchanged
int tecs_recording_preload_steps(const tecs_recording *recording);               // in this frame
