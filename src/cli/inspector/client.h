// Asking a project's running game, through the server in its `tecs dev`.
#pragma once

#include "base/arena.h"
#include "devtools/protocol/json_writer.h"

#include <event2/event.h>

// One request. It must not move between its start and its end.
typedef struct tecs_call {
    const char *answer; // JSON; NULL until it has come. Any failure gives {"error": why}

    // private
    struct evhttp_connection *connection;
    struct evbuffer *body;
    tecs_json_writer error;
} tecs_call;

// Looks for `tecs dev` anew, so a caller outlives any number of them. Run `events` until there is an answer, which
// takes little more than `seconds` at most.
void tecs_call_start(tecs_call *call, struct event_base *events, const char *folder, const char *request,
                     double seconds);
void tecs_call_end(tecs_call *call); // also gives up one that has no answer yet

bool tecs_answer_is_error(const char *answer);

// Gives a screenshot's file in base64, and writes the rest of its answer to `rest`. NULL if the answer has no picture.
const char *tecs_answer_split_picture(tecs_arena *arena, const char *answer, tecs_json_writer *rest);
