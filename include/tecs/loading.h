// Loading in the background, for a loading screen or for the next level. See docs/assets.md.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// Starts to load an image, a sheet, a font, a map or a sound, with the files that it needs. Afterwards the call that
// loads it, such as tecs_tiled_load, returns at once. The extension tells its kind; a ".json" may be a sheet or a map.
bool tecs_preload(tecs_world *world, const char *path);
void tecs_preload_cancel(tecs_world *world); // what has been loaded stays

// It counts from the first tecs_preload since all was last done. It advances only between frames, and in a replay as it
// did in the recording.
typedef struct tecs_progress {
    bool done;                     // nothing is loading
    float share;                   // from 0 to 1; falls only when the game asks for more
    int requested, loaded, failed; // paths
    const char *errors;            // a line for each path that failed; good until the next frame or tecs_preload
} tecs_progress;

tecs_progress tecs_preload_progress(tecs_world *world);

// ---- For hosts, which may load a file themselves and have it counted ----

bool tecs_preload_by_host(tecs_world *world, const char *path);
void tecs_preload_host_done(tecs_world *world, const char *path, const char *error); // NULL if it has loaded
bool tecs_preload_is_scripted(tecs_world *world); // a replay or a run of fixed frames: the host must be done at once

TECS_END_C
