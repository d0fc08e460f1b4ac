// What a session holds.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "devtools/channel.h"
#include "devtools/mailbox.h"
#include "devtools/session.h"

typedef ARRAY(char *) tecs_dev_texts;

typedef struct tecs_broken_file {
    char *path, *cause;
    double shows_at; // in seconds of the clock
    bool is_shown;
} tecs_broken_file;

typedef struct tecs_dev_ask {
    uint64_t number;
    char *text;
} tecs_dev_ask;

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
    char *crash;       // why it shows an error screen
    ARRAY(tecs_broken_file) broken;
    tecs_dev_bar bar;

    bool is_paused;
    tecs_dev_task restart; // TECS_DEV_NOTHING until one is due
    char restart_cause[512];

    ARRAY(tecs_dev_ask) asks; // oldest first
    tecs_dev_ask taken_ask;
    tecs_dev_mailbox mailbox;
    char *engine_error; // the last that was reported since the latest reload
    uint64_t run;       // when the process began, in microseconds
    uint64_t reloads;
};

// asks.c
void tecs_dev_queue_ask(tecs_dev_session *session, const char *message);
void tecs_dev_free_asks(tecs_dev_session *session);

// messages.c
const char *tecs_dev_trouble(const tecs_dev_session *session); // why the latest save does not show, or NULL
