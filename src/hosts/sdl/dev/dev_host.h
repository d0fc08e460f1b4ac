// The dev host: the game's code is a library, which is replaced while the world and the window stay.
#pragma once

#include "devtools/ingame/tools.h"
#include "devtools/inspect/host.h"
#include "devtools/session.h"
#include "devtools/timeline/timeline.h"
#include "hosts/sdl/dev/library.h"
#include "hosts/sdl/dev/variables.h"
#include "hosts/sdl/host.h"

#include <setjmp.h>

typedef enum dev_condition {
    RUNNING,
    FRAME_FAULTED,   // any reload resumes the game
    PLUGIN_FAULTED,  // during a replug; only new code resumes the game
    STARTUP_FAULTED, // the world is half made, so any reload restarts the game
} dev_condition;

// What the game's main hands to tecs_main.
typedef struct dev_settings {
    tecs_plugin_fn *game;
    uint64_t rest; // a hash of all other settings
} dev_settings;

typedef struct dev_host {
    tecs_path root;
    int argc, game_argc;
    char **argv, **game_argv; // what the game's main gets, and what that passes to tecs_main
    tecs_config config;
    tecs_dev_session *session;
    tecs_sdl_host sdl;
    tecs_library library;
    dev_settings settings;

    // Earlier builds, oldest first, that hold a function or a changed variable which the newest lacks. A compiler drops
    // what is unused, and a later edit may use it again.
    tecs_library old_libraries[32];
    size_t old_library_count;

    const tecs_library *probed_library; // the new build, while its main runs up to tecs_main
    dev_settings probed_settings;
    jmp_buf probe_done;

    tecs_timeline *timeline; // NULL while the run is recorded or replayed
    tecs_timeline_task timeline_task;
    bool timeline_task_done;
    tecs_variables variables;
    tecs_path save_copy; // the save folder of the past; empty until the game first asks for a path

    dev_condition condition;
    tecs_dev_task task; // from the latest poll
    unsigned next_file; // index of the next file to reload
} dev_host;

// dev_host.c
int tecs_dev_host(int argc, char **argv); // the main of tecs-dev-host

// notices.c
void tecs_dev_report_misses(const dev_host *host); // after a replug

// pause.c
void tecs_dev_set_condition(dev_host *host, dev_condition next);
// Both run a step that may call the game's code. After a fault they pause the game, and return false.
bool tecs_dev_run_guarded(dev_host *host, void (*step)(void *host), dev_condition on_fault);
bool tecs_dev_run_guarded_with(dev_host *host, void (*step)(void *argument), void *argument, dev_condition on_fault);
bool tecs_dev_install_bar(dev_host *host);
void tecs_dev_draw_paused(void *user);

// replug.c
dev_settings tecs_dev_settings(const tecs_config *given);
void tecs_dev_plug(dev_host *host); // the plugin's first run
void tecs_dev_replug(dev_host *host, const char *path);

// timeline.c
void tecs_dev_install_timeline(dev_host *host);
void tecs_dev_run_timeline(dev_host *host); // saves and restores whatever it asks for
void tecs_dev_begin_timeline_frame(dev_host *host);
