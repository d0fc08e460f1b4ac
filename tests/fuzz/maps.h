// What the targets for Tiled's files share. The input is one file of a small game, which lies in an archive so that no
// path can lead elsewhere. Its other files are a.png, b.png, set.tsx, thing.tx, room_0_1.tmx and game.tiled-project.
#pragma once

#include "fuzz.h"
#include "tiled/archive.h"

// Loads the map at `path` from the game with these files added, and plays with it if it loads.
void try_map(const char *path, const member *added, size_t count);

// The same with a map as a snapshot of format 1 holds it.
void try_saved_map(const uint8_t *data, size_t size);

// Restores a small game from a snapshot that has the data in place of its maps.
void try_saved_changes(const uint8_t *data, size_t size);

// The same with a map of 4 x 2 cells and these contents, which refer to the data as the file "input".
void try_within_map(const char *contents, const uint8_t *data, size_t size);
