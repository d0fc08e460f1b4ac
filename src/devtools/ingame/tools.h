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

// ---- Pausing ----

// Draws the entities without running any of the game's code. `on_top` names a C system that draws over them, or is
// NULL.
void tecs_draw_paused(tecs_app *app, const char *on_top);
