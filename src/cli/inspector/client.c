// Posts a request to the inspector's server, on libevent.
#include "cli/inspector/client.h"

#include "cli/inspector/address_file.h"
#include "cli/inspector/json_print.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <signal.h>

enum {
    GRACE_SECONDS = 10 // the server keeps the time limit itself, unless it is stopped
};

static const char loopback[] = "127.0.0.1";

static void on_reply(struct evhttp_request *reply, void *user)
{
    tecs_call *call = user;
    int status = reply ? evhttp_request_get_response_code(reply) : 0;
    if (status == HTTP_OK && !evbuffer_add_buffer(call->body, evhttp_request_get_input_buffer(reply)) &&
        !evbuffer_add(call->body, "", 1))
        call->answer = (const char *)evbuffer_pullup(call->body, -1);
    if (call->answer)
        return;
    if (status)
        tecs_fail("`tecs dev` has replied with the HTTP status %d", status);
    else
        tecs_fail("`tecs dev` has not replied; it has ended, or is stopped");
    call->answer = tecs_json_put_error(&call->error, tecs_error());
}

static bool post(tecs_call *call, struct event_base *events, const struct evhttp_uri *address, const char *json,
                 double seconds)
{
    char host[32], target[160];
    snprintf(host, sizeof host, "%s:%d", loopback, evhttp_uri_get_port(address));
    snprintf(target, sizeof target, "%srequest?wait=%g", evhttp_uri_get_path(address), seconds);
    call->body = evbuffer_new();
    call->connection = evhttp_connection_base_new(events, NULL, loopback, (uint16_t)evhttp_uri_get_port(address));
    struct evhttp_request *request = call->body && call->connection ? evhttp_request_new(on_reply, call) : NULL;
    if (!request)
        return tecs_out_of_memory(NULL);
    if (evhttp_add_header(evhttp_request_get_output_headers(request), "Host", host) ||
        evbuffer_add(evhttp_request_get_output_buffer(request), json, strlen(json))) {
        evhttp_request_free(request);
        return tecs_out_of_memory(NULL);
    }
    evhttp_connection_set_timeout(call->connection, (int)seconds + GRACE_SECONDS);
    return !evhttp_make_request(call->connection, request, EVHTTP_REQ_POST, target) ||
           tecs_fail("cannot connect to `tecs dev`: %s", strerror(errno));
}

void tecs_call_start(tecs_call *call, struct event_base *events, const char *folder, const char *request,
                     double seconds)
{
    *call = (tecs_call){0};
    signal(SIGPIPE, SIG_IGN); // a write to a server that has gone then just fails
    char text[128];
    struct evhttp_uri *address = NULL;
    bool posted = tecs_address_file_read(folder, text, sizeof text) &&
                  ((address = evhttp_uri_parse(text)) || tecs_fail("%s: the inspector's address is damaged", folder)) &&
                  post(call, events, address, request, seconds);
    if (!posted && !call->answer)
        call->answer = tecs_json_put_error(&call->error, tecs_error());
    if (address)
        evhttp_uri_free(address);
}

void tecs_call_end(tecs_call *call)
{
    if (call->connection)
        evhttp_connection_free(call->connection);
    if (call->body)
        evbuffer_free(call->body);
    tecs_json_writer_free(&call->error);
    *call = (tecs_call){0};
}

// An answer that reports on the game may have an `error` too, but never as its first member.
bool tecs_answer_is_error(const char *answer)
{
    return tecs_starts_with(answer, "{\"error\":");
}

const char *tecs_answer_split_picture(tecs_arena *arena, const char *answer, tecs_json_writer *rest)
{
    const tecs_json *object = tecs_json_parse(arena, answer, strlen(answer));
    const char *png = tecs_json_text_at(object, "png");
    if (!png)
        return NULL;
    tecs_json_begin_object(rest, NULL);
    JSON_EACH (member, object)
        if (member->text != png)
            tecs_json_put_tree(rest, member->key, member);
    tecs_json_end_object(rest);
    return png;
}
