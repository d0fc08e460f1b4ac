// Watching a project for saves. An event from the system only says when and where to scan: what has changed is found by
// comparing versions, so it does not matter how an editor saves, or whether events get lost in a burst.
#pragma once

#include "base/index.h"
#include "cli/project/project.h"

enum {
    TECS_MAX_EVENT_FILES = 32
};

typedef struct tecs_file_watcher {
    const char *folder;
    void (*changed)(struct tecs_file_watcher *watcher, int count);
    void *user;
    bool by_contents; // a file that is written again with the same bytes has not changed

    tecs_listing listing; // the project's files, as of the latest scan

    // private
    uv_timer_t timer;
    ARRAY(struct tecs_folder_watch *) watches;
    tecs_file *event_files[TECS_MAX_EVENT_FILES]; // named by events since the latest scan
    uint32_t event_file_count, event_count;
    tecs_index contents;                  // a file's CRC by the hash of its path, once it has changed
    tecs_file outputs[2];                 // the files behind our stdout and stderr
    uint64_t first_event, mid_save_since; // in the loop's milliseconds; 0 if there is none
    bool must_list, polls;
    bool awaits_writer; // the latest scan left out a file that is still being written
} tecs_file_watcher;

// Set the first four fields before starting. Call tecs_file_watcher_stop even if the start fails; the watcher may be
// freed once the loop has run after that.
bool tecs_file_watcher_start(tecs_file_watcher *watcher, uv_loop_t *loop);
void tecs_file_watcher_stop(tecs_file_watcher *watcher);
