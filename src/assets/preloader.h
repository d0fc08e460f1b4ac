// How one kind of asset is loaded in the background. src/app/preload_queue.c calls these functions, in their order.
//
// The work only saves time: if it fails, it keeps nothing, and `finish` loads the file as usual and says what is wrong.
#pragma once

#include "assets/registry.h"

typedef struct tecs_preloader tecs_preloader;

typedef struct tecs_preload_file {
    const tecs_preloader *preloader;
    const char *path;   // in normal form
    uint32_t color_key; // of an image, as 0xffrrggbb; 0 if it has none
} tecs_preload_file;

// A file that is not added, as when memory runs out, is simply loaded by the `finish` that needs it.
typedef struct tecs_preload_needs {
    void (*add)(struct tecs_preload_needs *needs, tecs_preload_file file);
} tecs_preload_needs;

struct tecs_preloader {
    const char *const *extensions; // up to a NULL
    size_t state_size;             // the state starts as zeroes

    // Says whether a file with a shared extension is of this kind, from its first bytes. Optional.
    bool (*claims)(const tecs_root *root, const char *path);

    bool (*is_loaded)(tecs_world *world, const tecs_preload_file *file); // so there is no work

    // On any thread. Does a slice of a fraction of a millisecond, and returns whether more is left.
    bool (*work)(void *state, const tecs_root *root, const tecs_preload_file *file);

    // Lists the files that must be finished first. Optional.
    void (*list_needs)(void *state, const tecs_preload_file *file, tecs_preload_needs *needs);

    // Loads the asset from the state, and reports a failure. `uses` keeps it loaded; if that is NULL, the game holds
    // it.
    bool (*finish)(void *state, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses);

    void (*release)(void *state); // at any stage
};

extern const tecs_preloader tecs_image_preloader, tecs_sheet_preloader, tecs_font_preloader;
