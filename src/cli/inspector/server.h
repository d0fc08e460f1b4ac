// The inspector's HTTP server in `tecs dev`. It has a thread of its own, so that it also answers during a build, and
// no client can hold up a reload.
//
//     GET  ADDRESS                          the page, and ADDRESS + NAME its other files
//     POST ADDRESS request[?wait=SECONDS]   a request in JSON; the reply is the game's answer, or {"error": ...}
#pragma once

#include "cli/http.h"
#include "cli/inspector/address_file.h"
#include "cli/inspector/relay.h"

enum {
    TECS_DEFAULT_WAIT = 30, // seconds that a request may take, unless its client says otherwise
    TECS_LONGEST_WAIT = 3600,
};

// Starts as {0}, and must not move once it is open.
typedef struct tecs_inspector_server {
    tecs_http http;
    tecs_relay relay;

    // private
    tecs_address_file address_file;
    uv_thread_t thread;
    bool has_thread;
} tecs_inspector_server;

bool tecs_inspector_server_open(tecs_inspector_server *server, tecs_game *game, uv_loop_t *loop);
void tecs_inspector_server_close(tecs_inspector_server *server); // also after a failure; `loop` must run afterwards

// Writes the address into the project's build folder, unless it is still there.
bool tecs_inspector_server_publish(tecs_inspector_server *server, const tecs_project *project);

// Fails unless the text is a number of seconds that a request may wait.
bool tecs_inspector_parse_wait(const char *text, double *seconds);
