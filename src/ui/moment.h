// The interface as it is between two frames, for the timeline of `tecs dev`: its nodes, with their focus, scrolling and
// typing, and what they were painted as. Each function accepts a world without an interface.
#pragma once

#include "base/span.h"

#include <tecs/ecs/world.h>

// The game's systems do not declare the interface in a held frame, so its end neither removes nor paints anything.
void tecs_ui_hold(tecs_world *world, bool held);

// The bytes mean something only to the same world. Saving appends, and gives false after tecs_fail.
bool tecs_ui_save_moment(tecs_world *world, tecs_buffer *out);
void tecs_ui_restore_moment(tecs_world *world, tecs_span saved);
