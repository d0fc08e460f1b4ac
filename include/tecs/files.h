// A game's assets, read by path. Paths count from the game's root; both / and \ separate folders.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// The root is a folder, or a zip archive such as a .love file. Hosts set it; until then it is the current folder.
bool tecs_set_root(tecs_world *world, const char *root);

// Replaces the contents of `out` with the asset's. A zero byte follows them, which `size` does not count.
bool tecs_read_asset(tecs_world *world, const char *path, tecs_buffer *out);
bool tecs_has_asset(tecs_world *world, const char *path);

TECS_END_C
