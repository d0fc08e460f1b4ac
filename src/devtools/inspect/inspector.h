// The inspector: answers requests about a running game, between its frames. protocol/requests.c lists the requests.
// Other tools add handlers of their own with tecs_inspector_handle.
#pragma once

#include "devtools/inspect/host.h"
#include "devtools/mailbox.h"

// A request that is being answered.
typedef struct tecs_ask {
    tecs_app *app;
    tecs_world *world;
    const tecs_json *arguments; // checked against the table
    tecs_json_writer *out;      // the answer's object is open
    tecs_arena *arena;          // lasts until the request is answered

    // A handler that sets `again` is called once more in the next frame, and what it has written is dropped. Other
    // requests are answered meanwhile.
    bool again;
    unsigned calls; // before this one
    void *state;    // NULL at first, and then the handler's own
} tecs_ask;

typedef bool tecs_handler_fn(tecs_ask *ask, void *user); // false, after tecs_fail, makes that the answer

// Each may be called before or after tecs_inspector_install, and returns false after tecs_fail.
bool tecs_inspector_handle(tecs_app *app, const char *request, tecs_handler_fn *handler, void *user);

// What the timeline has to know or to decide. Each function is optional.
typedef struct tecs_inspector_hooks {
    // After each request from the mailbox that has `edits_world` and has succeeded, with its text.
    void (*edited)(const char *request, void *user);
    bool (*send_input)(tecs_value event, void *user); // in place of tecs_app_feed; false after tecs_fail
    bool (*is_paused)(void *user);
    void *user;
} tecs_inspector_hooks;

bool tecs_inspector_set_hooks(tecs_app *app, const tecs_inspector_hooks *hooks);

// Asks as a client would. The answer comes in the tecs_inspector_serve that is running, or else in the next, and not at
// once, because part of it may live in the host's language. Requests are handled in the order in which they were made.
// `reply` may be NULL. It is not called if this fails, or if the world is destroyed first.
typedef void tecs_reply_fn(const char *answer, void *user);
bool tecs_inspector_submit(tecs_app *app, const char *request, tecs_reply_fn *reply, void *user);
