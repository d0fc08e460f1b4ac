// The messages of the Model Context Protocol, which is JSON-RPC. Since its revision of 2026, each request names its
// version. Before that, a handshake did. This server speaks both ways. Replies go to standard output, a line each.
#pragma once

#include "base/array.h"
#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/requests.h"

// A request of the client's.
typedef struct tecs_mcp_request {
    tecs_arena arena;
    const tecs_json *id, *params;
    bool names_version;
    const tecs_request_info *tool; // of a tools/call,
    const char *for_game;          // with its JSON
    bool is_cancelled;
} tecs_mcp_request;

// Starts as {0}.
typedef struct tecs_mcp_session {
    ARRAY(tecs_mcp_request) calls; // of tools, which wait for the game, oldest first
    bool is_initialized;
} tecs_mcp_session;

// Replies to the message, or adds it to `calls`. NULL stands for a line that was too long to keep.
void tecs_mcp_receive(tecs_mcp_session *session, const char *line, size_t size);

// Replies to the oldest call with the game's answer, unless it is cancelled, and drops it.
void tecs_mcp_finish_call(tecs_mcp_session *session, const char *answer);
