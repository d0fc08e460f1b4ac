// What the inspector holds, and what its files share.
#pragma once

#include "base/array.h"
#include "devtools/inspect/host.h"
#include "devtools/inspect/inspector.h"
#include "devtools/protocol/requests.h"

typedef struct tecs_handler {
    const char *request;
    tecs_handler_fn *run;
    void *user;
} tecs_handler;

typedef struct tecs_host_exchange {
    tecs_host_question question;
    const char *answer; // JSON
} tecs_host_exchange;

typedef struct tecs_open_ask {
    tecs_ask ask; // first, so that the rest can be found from it
    const tecs_request_info *request;
    const char *text;
    uint32_t serial;
    tecs_arena arena;
    tecs_json_writer out;
    bool is_running; // still set if the game has faulted inside the handler

    // Where the answer goes: to the mailbox under `number`, or else to `reply`.
    bool is_submitted;
    uint64_t number;
    tecs_reply_fn *reply;
    void *reply_user;

    ARRAY(tecs_host_exchange) exchanges;
    uint32_t asked, answered; // by the handler's present call, and by the host so far
    const char *failure;      // the host's
} tecs_open_ask;

typedef struct tecs_inspector {
    tecs_app *app;
    tecs_world *world;
    const tecs_dev_mailbox *mailbox;
    tecs_inspector_hooks hooks;
    ARRAY(tecs_handler) handlers;

    ARRAY(tecs_open_ask *) asks; // oldest first
    uint32_t opened;             // so far
    uint32_t next_ask;           // to be handled in this frame
    double deadline;             // after which long work is left for the next frame
    bool has_host;
    tecs_json_writer host_out;
} tecs_inspector;

// ---- inspector.c ----

tecs_inspector *tecs_inspector_of(tecs_app *app); // makes it if need be; NULL after tecs_fail

// Gives the host's answer, or NULL if there is none yet. The handler is then called again in the same frame, once the
// host has answered, and what it has written is dropped. It must ask the same questions first, or none.
const char *tecs_ask_host(tecs_ask *ask, tecs_host_question question);
bool tecs_ask_waits(const tecs_ask *ask);    // for an answer of the host's
void tecs_ask_drop_questions(tecs_ask *ask); // with their answers, so that the handler may ask others

void *tecs_ask_alloc(tecs_ask *ask, size_t size); // zeros that last as long as the request; NULL after tecs_fail

// ---- The handlers, whose `user` is the inspector ----

tecs_handler_fn tecs_answer_types, tecs_answer_describe;                                     // types.c
tecs_handler_fn tecs_answer_get, tecs_answer_resources;                                      // get.c
tecs_handler_fn tecs_answer_query;                                                           // query.c
tecs_handler_fn tecs_answer_set, tecs_answer_remove, tecs_answer_spawn, tecs_answer_despawn; // edits.c
tecs_handler_fn tecs_answer_stats;                                                           // stats.c
