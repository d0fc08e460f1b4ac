// Watching a project for saves. An event from the system only says when to look: what has changed is found by comparing
// two listings, so it does not matter how an editor saves, or whether events get lost in a burst.
#pragma once

#include "cli/project.h"

#include <uv.h>

typedef struct tecs_seen_file {
    const char *path;
    uint64_t version, contents; // the second is a hash, or 0 if it was never needed
    bool is_empty;
} tecs_seen_file;

typedef struct tecs_sighting {
    tecs_listing listing;
    ARRAY(tecs_seen_file) files; // sorted by path
} tecs_sighting;

typedef struct tecs_watch {
    const char *folder;
    void (*changed)(struct tecs_watch *watch, int count);
    void *user;
    bool by_contents; // a file that is written again with the same bytes has not changed

    // private
    uv_timer_t timer;
    ARRAY(uv_fs_event_t *) watches;
    tecs_sighting seen;
    uint64_t first_event, first_doubt; // in the loop's milliseconds; 0 if there is none
    bool polls;
} tecs_watch;

// The fields above are set first. Stopping is needed even if this fails, and is complete once the loop has run.
bool tecs_watch_start(tecs_watch *watch, uv_loop_t *loop);
void tecs_watch_stop(tecs_watch *watch);
