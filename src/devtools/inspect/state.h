// What the inspector holds, and what its files share.
#pragma once

#include "base/array.h"
#include "devtools/inspect/inspector.h"
#include "devtools/protocol/requests.h"

typedef struct tecs_handler {
    const char *request;
    tecs_handler_fn *run;
    void *user;
} tecs_handler;

typedef struct tecs_open_ask {
    tecs_ask ask;
    uint64_t number; // in the mailbox, unless it was submitted
    bool is_submitted;
    tecs_reply_fn *reply; // if it was
    void *reply_user;
    const char *text;
    const tecs_request_info *request;
    tecs_arena arena;
    tecs_json_writer out;
    bool is_running; // still set if the game has faulted inside the handler
} tecs_open_ask;

typedef struct tecs_inspector {
    tecs_app *app;
    tecs_world *world;
    const tecs_dev_mailbox *mailbox;
    ARRAY(tecs_handler) handlers;
    ARRAY(tecs_open_ask *) asks; // oldest first

    tecs_inspector_hooks hooks;
} tecs_inspector;

// The handlers, whose `user` is the inspector.
tecs_handler_fn tecs_answer_stats;
