// The timeline of `tecs dev`, as a host sees it. It keeps the input of each frame and snapshots of the world, so that
// the game can be paused, stepped and taken back. The host saves and restores, since part of the world may live in its
// language.
//
//     between frames, before and after the inspector's requests, and also while a fault has stopped the game:
//         while (tecs_timeline_next_task(timeline, &task))
//             save or restore, and call tecs_timeline_finish_task
//     tecs_timeline_begin_frame(timeline);
//     tecs_app_begin_frame, and feed what tecs_timeline_next_event gives
//     feed the devices' events, except those that tecs_timeline_takes
//     run the main group, or only the render group if the frame is held
#pragma once

#include <tecs/app.h>

typedef struct tecs_timeline tecs_timeline;

// The world owns it. Returns NULL, after tecs_fail, if the run is being recorded or replayed already.
tecs_timeline *tecs_timeline_install(tecs_app *app);

// ---- Between frames ----

typedef struct tecs_timeline_task {
    bool restores;               // or else the host is to save
    tecs_buffer *world;          // a snapshot
    tecs_buffer *variables;      // whatever the host keeps of the game's own variables; NULL if those are to stay
    uint32_t id;                 // of the snapshot; a later one has a higher id
    uint64_t frame, first_frame; // its own, and the earliest that the timeline has
} tecs_timeline_task;

bool tecs_timeline_next_task(tecs_timeline *timeline, tecs_timeline_task *task);
void tecs_timeline_finish_task(tecs_timeline *timeline, const char *failure); // NULL if it has succeeded

// What a save would cost the host, besides the ECS's own work.
void tecs_timeline_set_host_cost(tecs_timeline *timeline, double seconds);

void tecs_timeline_note_reload(tecs_timeline *timeline);

// Returns true if the host is to resume a game that has faulted, because the user wants to go back. That is not
// possible after every kind of fault.
bool tecs_timeline_leave_fault(tecs_timeline *timeline, bool is_possible);

// ---- A frame ----

typedef struct tecs_timeline_frame {
    bool is_held;     // no time passes: the host only draws
    bool is_hidden;   // the host does not present it, and need not draw it if it is held
    bool is_muted;    // what is playing waits, and no sound starts but music
    bool is_replayed; // its input is the recorded one
} tecs_timeline_frame;

void tecs_timeline_begin_frame(tecs_timeline *timeline, tecs_timeline_frame *frame);
bool tecs_timeline_next_event(tecs_timeline *timeline, tecs_value *event); // what has waited for this frame
bool tecs_timeline_takes(tecs_timeline *timeline, tecs_value event);       // if so, the game must not get it

// ---- The save folder ----

// Names the player's folder, and another that the timeline may empty. The game uses that while it is in the past.
bool tecs_timeline_watch_saves(tecs_timeline *timeline, const char *player_folder, const char *copy_folder);
bool tecs_timeline_uses_copy(tecs_timeline *timeline); // if so, this has filled it with the files of that time
