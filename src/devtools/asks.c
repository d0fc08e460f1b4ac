// The session's share of the inspector: it queues requests for the engine, and itself answers those that need no world.
#include "base/memory.h"
#include "devtools/log.h"
#include "devtools/protocol/check.h"
#include "devtools/protocol/json_writer.h"
#include "devtools/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WAITING_ASKS = 256,
    MAX_UNSENT_BYTES = 1 << 22, // beyond these, no request is answered until the command has read on
};

static void send_answer(void *user, uint64_t number, const char *json)
{
    tecs_dev_session *session = user;
    char verb[32];
    snprintf(verb, sizeof verb, "answer %" PRIu64, number);
    if (!tecs_channel_say(&session->channel, verb, json))
        tecs_channel_say(&session->channel, verb, "{\"error\":\"out of memory\"}");
}

static void send_error(tecs_dev_session *session, uint64_t number, const char *why)
{
    tecs_json_writer out = {0};
    send_answer(session, number, tecs_json_put_error(&out, why));
    tecs_json_writer_free(&out);
}

void tecs_dev_queue_ask(tecs_dev_session *session, const char *message)
{
    char *text;
    tecs_dev_ask ask = {.number = strtoull(message, &text, 10)};
    if (session->asks.count == MAX_WAITING_ASKS) {
        send_error(session, ask.number, "too many requests are waiting for their answers");
    } else if (!(ask.text = tecs_strdup(text + (*text == ' '))) || !ARRAY_PUSH(session->asks, ask)) {
        tecs_free(ask.text);
        send_error(session, ask.number, "out of memory");
    }
}

// ---- The session's own answers ----

static const char *fault_of(const tecs_dev_session *session)
{
    return session->crash ? session->crash : session->fault;
}

static const char *gravest_error(const tecs_dev_session *session)
{
    const char *trouble = tecs_dev_trouble(session);
    return trouble ? trouble : fault_of(session);
}

static void put_errors(const tecs_dev_session *session, tecs_json_writer *out)
{
    const char *gravest = gravest_error(session);
    tecs_json_put_text(out, "latest", gravest ? gravest : session->engine_error);
    tecs_json_put_text(out, "build", session->diagnostics);
    tecs_json_put_text(out, "reload", session->refusal);
    tecs_json_put_text(out, "fault", fault_of(session));
    tecs_json_put_text(out, "engine", session->engine_error);
    tecs_json_begin_list(out, "files");
    ARRAY_EACH (file, session->broken) {
        tecs_json_begin_object(out, NULL);
        tecs_json_put_text(out, "path", file->path);
        tecs_json_put_text(out, "error", file->cause);
        tecs_json_end_object(out);
    }
    tecs_json_end_list(out);
}

// Returns false if the request is right, and needs a world.
static bool answer_without_world(tecs_dev_session *session, const tecs_dev_ask *ask)
{
    tecs_arena arena = {0};
    tecs_json_writer out = {0};
    const tecs_json *arguments;
    const tecs_request_info *request = tecs_request_parse(&arena, ask->text, &arguments);
    bool is_log = request && !strcmp(request->name, "log");
    bool is_own = !request || is_log || !strcmp(request->name, "errors");
    if (request && is_own) {
        tecs_json_begin_object(&out, NULL);
        if (is_log)
            tecs_dev_log_write(arguments, &out);
        else
            put_errors(session, &out);
        tecs_json_put_uint(&out, "run", session->run);
        tecs_json_end_object(&out);
    }
    if (is_own) {
        const char *answer = request ? tecs_json_finish(&out) : NULL;
        send_answer(session, ask->number, answer ? answer : tecs_json_put_error(&out, tecs_error()));
    }
    tecs_json_writer_free(&out);
    tecs_arena_free(&arena);
    return is_own;
}

// ---- The mailbox ----

static const char *take_ask(void *user, uint64_t *number)
{
    tecs_dev_session *session = user;
    while (session->asks.count && tecs_channel_unsent(&session->channel) < MAX_UNSENT_BYTES) {
        tecs_free(session->taken_ask.text);
        session->taken_ask = session->asks.at[0];
        memmove(session->asks.at, session->asks.at + 1, --session->asks.count * sizeof *session->asks.at);
        *number = session->taken_ask.number;
        if (!answer_without_world(session, &session->taken_ask))
            return session->taken_ask.text;
    }
    return NULL;
}

static tecs_dev_status status_of(void *user)
{
    const tecs_dev_session *session = user;
    return (tecs_dev_status){.error = gravest_error(session),
                             .is_faulted = session->is_paused || session->crash,
                             .run = session->run,
                             .reloads = session->reloads,
                             .log_lines = tecs_dev_log_size()};
}

static void note_engine_error(void *user, const char *error)
{
    tecs_dev_session *session = user;
    tecs_free(session->engine_error);
    session->engine_error = tecs_strdup(error);
}

const struct tecs_dev_mailbox *tecs_dev_mailbox_of(tecs_dev_session *session)
{
    session->mailbox = (tecs_dev_mailbox){take_ask, send_answer, status_of, note_engine_error, session};
    return &session->mailbox;
}

void tecs_dev_serve_without_world(tecs_dev_session *session, const char *why)
{
    for (uint64_t number; take_ask(session, &number);)
        send_error(session, number, why);
}

void tecs_dev_free_asks(tecs_dev_session *session)
{
    ARRAY_EACH (ask, session->asks)
        tecs_free(ask->text);
    tecs_free(session->asks.at);
    tecs_free(session->taken_ask.text);
    tecs_free(session->engine_error);
}
