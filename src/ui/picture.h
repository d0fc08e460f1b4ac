// The interface as it was last painted. The timeline of `tecs dev` shows that while the game's systems, which would
// declare the interface, do not run. Each function accepts a world without an interface.
#pragma once

#include "base/span.h"

#include <tecs/ecs/world.h>

void tecs_ui_hold(tecs_world *world, bool held); // the end of a held frame neither removes nor paints anything

bool tecs_ui_save_picture(tecs_world *world, tecs_buffer *out); // appends; false after tecs_fail
void tecs_ui_show_picture(tecs_world *world, tecs_span saved);  // until the interface is next painted
