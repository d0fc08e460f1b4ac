// The tools that `tecs dev` adds to a running game, in either host. No shipped game holds them.
#pragma once

#include <tecs/app.h>

bool tecs_overlay_install(tecs_app *app); // F3 shows times, counters and outlines

// ---- Pausing ----

// Draws the entities without running any of the game's code. `on_top` names a C system that draws over them, or is
// NULL.
void tecs_draw_paused(tecs_app *app, const char *on_top);
