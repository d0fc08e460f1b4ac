// How requests get from the session to the inspector, and answers back. These are pointers because in LÖVE the two lie
// in different libraries: the session also serves games that do without the engine.
#pragma once

#include <tecs/base.h>

typedef struct tecs_dev_status {
    const char *error; // the gravest of what is wrong now, or NULL
    bool is_faulted;
    uint64_t run, reloads, log_lines;
} tecs_dev_status;

typedef struct tecs_dev_mailbox {
    // Gives the oldest request that waits, or NULL. The text holds until the next call.
    const char *(*take)(void *session, uint64_t *number);
    void (*answer)(void *session, uint64_t number, const char *json);

    tecs_dev_status (*status)(void *session);
    void (*report)(void *session, const char *error); // one of the engine's, for the request `errors`
    void *session;
} tecs_dev_mailbox;
