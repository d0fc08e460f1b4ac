// A part of the engine, such as input or maps, as the app and the hosts see it. The part in src/NAME defines
// `const tecs_part tecs_part_NAME`, and TECS_PARTS in the top CMakeLists.txt lists it.
#pragma once

#include <stdio.h>
#include <tecs/ecs/world.h>

struct tecs_config;

// Only `install` is required.
typedef struct tecs_part {
    // Adds the part's state, systems and snapshot handlers to a game's world, before the game's plugin runs. Returns
    // false after tecs_fail.
    bool (*install)(tecs_world *world, const struct tecs_config *config);

    // Makes snapshots save the part's handles by name, in a world that holds its components but does not install it,
    // such as one of tecs.newWorld. `install` does the same for its own world.
    bool (*name_handles)(tecs_world *world);

    // Reads a saved file again. Returns how many assets came from it, or -1 after tecs_fail if the file is broken.
    int (*reload_asset)(tecs_world *world, const char *path);

    // After a C game's code was reloaded, replaces each pointer into the game that the part keeps with moved(pointer).
    void (*rebind)(tecs_world *world, void *(*moved)(void *pointer, void *user), void *user);

    // Loads the part's kind of asset in the background.
    const struct tecs_preloader *preloader;

    // Prints whole lines for the overlay of `tecs dev`.
    void (*print_stats)(tecs_world *world, FILE *out);
} tecs_part;
