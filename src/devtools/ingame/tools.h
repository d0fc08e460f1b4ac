// The tools that `tecs dev` adds to a running game, in either host. No shipped game holds them.
#pragma once

#include <tecs/app.h>

bool tecs_overlay_install(tecs_app *app); // F3 shows times, counters and outlines

// ---- The inspector; see inspect/inspector.h ----

struct tecs_dev_mailbox;

bool tecs_inspector_install(tecs_app *app);

// Answers the requests that wait. Call it between frames, also while the game is paused.
void tecs_inspector_serve(tecs_app *app, const struct tecs_dev_mailbox *mailbox);
void tecs_inspector_capture(tecs_app *app); // just before each picture is presented

// ---- The input loop: F5 marks its start, then its end, and then leaves it ----

typedef enum tecs_loop_task {
    TECS_LOOP_NOTHING,
    TECS_LOOP_SAVE,    // the host is to save the world
    TECS_LOOP_RESTORE, // the host is to restore what it saved
} tecs_loop_task;

bool tecs_input_loop_install(tecs_app *app);

// Call this at the end of each frame, and do what it returns. The host saves and restores, since part of the world may
// live in its language. `path` is the file for the loop's input, and is read only if F5 was `pressed`.
tecs_loop_task tecs_input_loop_update(tecs_app *app, bool pressed, const char *path);
void tecs_input_loop_leave(tecs_app *app, const char *why); // if the task fails

// ---- Pausing ----

// Draws the entities without running any of the game's code. `on_top` names a C system that draws over them, or is
// NULL.
void tecs_draw_paused(tecs_app *app, const char *on_top);
