// A running game: its settings, its clock and its end. All of this is the same in a native window and in LÖVE.
#pragma once

#include <tecs/gfx/pipeline.h>

TECS_BEGIN_C

// For the native window; a LÖVE game has conf.lua.
typedef struct tecs_window_config {
    const char *title; // default "Tecs"
    int width, height; // default 1280 by 720
    bool fullscreen;
    bool fixed_size;
    bool no_vsync;
} tecs_window_config;

// When the stamp file changes, the game saves a snapshot, shuts down and starts again, and restores the snapshot
// between Startup and PostStartup. Relative paths count from the root.
typedef struct tecs_hot_reload_config {
    bool enabled;
    const char *snapshot_path; // default ".tecs-hot-reload.snapshot"
    const char *stamp_path;    // default ".tecs-reload-stamp"
} tecs_hot_reload_config;

typedef struct tecs_config {
    tecs_plugin_fn *game; // adds the game's systems and observers
    double fps;           // fixed steps a second, and frames a second where there is no vsync; default 60
    const char *identity; // names the folder of tecs_save_path; by default the project's name
    const char *root;     // where asset paths count from; by default the executable's folder
    tecs_render_config render;
    tecs_window_config window;
    tecs_hot_reload_config hot_reload;
} tecs_config;

TECS_EVENT(Quit, (int, code)); // at address 0, when the game is first asked to quit

// Ends the game after this frame: the shutdown phases run, and the process exits with the first code that was given.
void tecs_quit(tecs_world *world, int code);

// Multiplies the time that passes from the next frame on: 0.5 is slow motion, and 0 stands still.
bool tecs_set_time_scale(tecs_world *world, double scale);
double tecs_time_scale(tecs_world *world);

// A hit-stop: time stands still from the next frame on, for so many unscaled seconds. What the player presses meanwhile
// is kept for the first fixed step after it. Of two freezes, the one that ends later counts.
bool tecs_freeze(tecs_world *world, double seconds);
double tecs_freeze_left(tecs_world *world);

// From 0 up to 1. The seed differs from run to run, except with `tecs run --frames`, and a replay has its recording's.
// Hosts seed the language's own generators with it too.
double tecs_random(tecs_world *world);
uint32_t tecs_seed(tecs_world *world);

// ---- For hosts ----
//
// Nothing here runs a phase or the game's plugin, so a host may do that by pulling calls (see ecs/embed.h).
//
//     tecs_app *app = tecs_app_create(&config);
//     give the renderer a target, add the host's systems, run the plugin and the startup group
//     do {
//         double dt = tecs_app_begin_frame(app, vsync);
//         tecs_app_feed(app, event) for each event
//         run the main group with dt; in RenderLast, call tecs_app_capture and then present
//     } while (tecs_app_end_frame(app) == TECS_APP_RUNNING);
//     run the shutdown group
//     int code = tecs_app_exit_code(app);
//     tecs_app_destroy(app);
//
// `tecs run` hands over its options in the environment, as TECS_HEADLESS, TECS_FAST, TECS_FRAMES, TECS_SCREENSHOT,
// TECS_RECORD and TECS_REPLAY.

typedef struct tecs_app tecs_app;

typedef enum tecs_app_status {
    TECS_APP_RUNNING,
    TECS_APP_QUIT,
    TECS_APP_RESTART,
} tecs_app_status;

// Makes a world with the parts of the engine. Here a `root` of NULL is the current folder.
tecs_app *tecs_app_create(const tecs_config *config);
void tecs_app_destroy(tecs_app *app); // with its world
tecs_world *tecs_app_world(const tecs_app *app);

// Waits until the frame is due, and returns its dt. `vsync` says whether presenting is expected to wait.
double tecs_app_begin_frame(tecs_app *app, bool vsync);
void tecs_app_feed(tecs_app *app, tecs_value event); // any event of input.h
void tecs_app_capture(tecs_app *app);                // takes the screenshot, if one is due
tecs_app_status tecs_app_end_frame(tecs_app *app);
int tecs_app_exit_code(const tecs_app *app);

// Feeds what has changed in the keyboard's layout. `characters` has the code point of each scancode, as SDL gives it.
enum {
    TECS_LAYOUT_SIZE = 101
};
void tecs_app_feed_layout(tecs_app *app, const int32_t *characters);

// SDL's three functions for the system's clipboard. Without them, the game has a clipboard of its own.
typedef char *tecs_get_clipboard_fn(void);
typedef int tecs_set_clipboard_fn(const char *text);
typedef void tecs_free_clipboard_fn(void *text);
void tecs_app_use_clipboard(tecs_app *app, tecs_get_clipboard_fn *get, tecs_set_clipboard_fn *set,
                            tecs_free_clipboard_fn *release);

// In a replay the host drops what the devices say, and feeds these instead: after tecs_app_create, and each frame.
bool tecs_app_replaying(const tecs_app *app);
bool tecs_app_next_replayed(tecs_app *app, tecs_value *event);
bool tecs_app_headless(void);

// Before the game first touches its save folder. A replay's own folder is emptied, and gets the files that the
// recording carries, or else a copy of the player's. A run that is being recorded then keeps what the folder in use
// holds.
bool tecs_app_replay_saves(tecs_app *app, const char *player_folder, const char *replay_folder);
void tecs_app_record_saves(tecs_app *app, const char *folder);

// A replay compares hashes of the world with its recording's. Before tecs_app_end_frame, a host may add those of the
// state that lives in its own language.
bool tecs_app_hash_due(const tecs_app *app);
void tecs_app_add_hash(tecs_app *app, const char *name, uint64_t hash);

// While a fault has stopped the game, input is followed but none of its observers is called, and presses are dropped.
void tecs_app_suspend(tecs_app *app, bool suspended);

// Replaces whatever was made from this file: images, fonts, materials, tilesets, maps, sounds. Returns whether there
// was any, as 1 or 0. If the file is broken, all that stays as it was, and the result is -1 with the cause in
// tecs_error(). That is not reported, since the next save may mend it.
int tecs_app_reload_asset(tecs_app *app, const char *path);

// The host saves and restores the world around a restart, since part of it may live in the host's language.
const char *tecs_app_snapshot_path(const tecs_app *app); // on TECS_APP_RESTART, save here before the shutdown group
bool tecs_app_has_snapshot(tecs_app *app);               // if so, restore it from there as PostStartup begins
void tecs_app_refuse_snapshot(tecs_app *app, const char *cause); // if that fails: says why, and sets the file aside

TECS_END_C
