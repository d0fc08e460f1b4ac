// The inspector's requests. The game checks each request by this table, and the command makes its help and its list of
// MCP tools from it.
//
// A request is one JSON object, such as {"request": "get", "entity": "12"}. Its answer is one JSON object, which is
// {"error": "why"} if the request has failed. A request that fails changes nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    TECS_MAX_REQUEST_SIZE = 1 << 20, // in bytes
    TECS_MAX_ANSWER_SIZE = 1 << 25,
    TECS_MAX_LISTED_TEXTS = 256, // in one argument
};

typedef enum tecs_argument_kind {
    TECS_ARGUMENT_BOOL,
    TECS_ARGUMENT_INTEGER, // from `least` to `most`
    TECS_ARGUMENT_NUMBER,  // likewise
    TECS_ARGUMENT_TEXT,    // one of `choices`, if there are any
    TECS_ARGUMENT_TEXTS,   // a list of texts
    TECS_ARGUMENT_ENTITY,  // an id, as a decimal string or a number
    TECS_ARGUMENT_OBJECT,  // its handler checks the contents
} tecs_argument_kind;

typedef struct tecs_argument_info {
    const char *name;
    tecs_argument_kind kind;
    const char *description;
    bool required;
    double least, most;
    const char *const *choices; // ends at NULL
} tecs_argument_info;

typedef struct tecs_request_info {
    const char *name;
    const char *description;
    const char *answer;                  // its shape, for people to read
    const tecs_argument_info *arguments; // never NULL; ends at one without a name
    bool changes_game;                   // in any way, such as by pausing it
    bool edits_world;                    // it changes entities, resources or which systems run
} tecs_request_info;

extern const tecs_request_info tecs_requests[]; // ends at one without a name

const tecs_request_info *tecs_request_named(const char *name); // NULL if there is none
