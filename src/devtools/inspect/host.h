// What the inspector asks of a host whose language holds part of the world, as Lua holds table components and its own
// resources. C never calls the host, which pulls the questions instead. LuaJIT's FFI reads this header too.
//
//     question = tecs_inspector_serve_with_host(app, mailbox);
//     while (question)
//         question = tecs_inspector_reply(app, failure of the answer to question);
#pragma once

#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/json_writer.h"

#include <tecs/app.h>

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

struct tecs_dev_mailbox;

// Each gives the next question, or NULL once all requests are served. A `failure` becomes the request's error.
const tecs_host_question *tecs_inspector_serve_with_host(tecs_app *app, const struct tecs_dev_mailbox *mailbox);
const tecs_host_question *tecs_inspector_reply(tecs_app *app, const char *failure);

// For a struct that the host finds among its values while it answers. Reading is into a copy, which then takes the
// struct's place; it returns false after tecs_fail.
void tecs_inspector_write_struct(tecs_app *app, const char *key, const tecs_type *type, const void *value);
bool tecs_inspector_read_struct(tecs_app *app, const tecs_type *type, const tecs_json *given, void *copy);
