// What a session holds.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "devtools/channel.h"
#include "devtools/session.h"

typedef ARRAY(char *) tecs_dev_texts;

typedef struct tecs_broken_file {
    char *path, *cause;
    double shows_at; // in seconds of the clock
    bool is_shown;
} tecs_broken_file;

// Texts are on the heap, and NULL where there is none.
struct tecs_dev_session {
    tecs_channel channel;

    tecs_dev_texts files, edits;
    tecs_index file_hashes;
    char *library;
    char *generation; // of the reload that waits for its "done"

    char *diagnostics; // of the latest build, if it failed
    char *refusal;     // why the game did not take the latest save
    char *fault;       // why it is paused
    ARRAY(tecs_broken_file) broken;
    tecs_dev_bar bar;

    bool is_paused;
    tecs_dev_task restart; // TECS_DEV_NOTHING until one is due
    char restart_cause[512];
};
