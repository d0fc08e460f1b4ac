// The inspector as its hosts see it. LuaJIT's FFI reads this header too.
#pragma once

#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/json_writer.h"

#include <tecs/app.h>

struct tecs_dev_mailbox;

bool tecs_inspector_install(tecs_app *app);

// Answers the requests that wait. Call it between frames, also while the game is paused.
void tecs_inspector_serve(tecs_app *app, const struct tecs_dev_mailbox *mailbox);
void tecs_inspector_capture(tecs_app *app); // just before each picture is presented

// ---- For a host whose language holds part of the world ----
//
// Lua holds table components and resources of its own. C never calls it, so it serves by pulling questions:
//
//     question = tecs_inspector_serve_with_host(app, mailbox);
//     while (question)
//         question = tecs_inspector_reply(app, failure of the answer to question);

typedef enum tecs_host_topic {
    // The host writes one JSON value.
    TECS_TOPIC_TABLE,          // the table component of `type` that `value` stands for
    TECS_TOPIC_TABLE_DEFAULTS, // the fields that `type` declares, with their defaults
    TECS_TOPIC_RESOURCE_NAMES, // a list
    TECS_TOPIC_RESOURCE,       // the resource called `name`

    // The host checks `given`, and notes what it would change. A `value` that stands for no table yet gets a new one.
    TECS_TOPIC_PLAN_TABLE,
    TECS_TOPIC_PLAN_RESOURCE,

    // C has made its changes to `entity`, if there is one. The host makes those that it has noted for this request, and
    // then the calls that wait.
    TECS_TOPIC_COMMIT,
} tecs_host_topic;

typedef struct tecs_host_question {
    tecs_host_topic topic;
    const tecs_type *type;
    void *value;
    const char *name;
    const tecs_json *given;
    tecs_entity entity;
    tecs_json_writer *out;
    uint32_t request; // differs from one request to the next
} tecs_host_question;

// Each gives the next question, or NULL once all requests are served. A `failure` becomes the request's error.
const tecs_host_question *tecs_inspector_serve_with_host(tecs_app *app, const struct tecs_dev_mailbox *mailbox);
const tecs_host_question *tecs_inspector_reply(tecs_app *app, const char *failure);

// For a struct that the host finds among its values while it answers. Reading is into a copy, which then takes the
// struct's place; it returns false after tecs_fail.
void tecs_inspector_write_struct(tecs_app *app, const char *key, const tecs_type *type, const void *value);
bool tecs_inspector_read_struct(tecs_app *app, const tecs_type *type, const tecs_json *given, void *copy);
