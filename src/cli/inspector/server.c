// Runs the inspector's server, and checks what is posted to it.
#include "cli/inspector/server.h"

#include "cli/inspector/page_files.h"
#include "devtools/protocol/requests.h"

#include <event2/event.h>
#include <event2/thread.h>

bool tecs_inspector_parse_wait(const char *text, double *seconds)
{
    char *end;
    *seconds = strtod(text, &end);
    return (!*end && *seconds > 0 && *seconds <= TECS_LONGEST_WAIT) ||
           tecs_fail("`wait` is in seconds, above 0 and up to %d, and not \"%.40s\"", TECS_LONGEST_WAIT, text);
}

static bool read_wait(struct evhttp_request *client, double *seconds)
{
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(client));
    *seconds = TECS_DEFAULT_WAIT;
    return !query || (tecs_starts_with(query, "wait=") ? tecs_inspector_parse_wait(query + strlen("wait="), seconds)
                                                       : tecs_fail("the only query is wait=SECONDS"));
}

// The game checks the JSON. A zero byte is refused here, since it would end the message on the game's socket.
static void pass_on(tecs_inspector_server *server, struct evhttp_request *client)
{
    size_t size;
    double seconds;
    const char *json = tecs_http_body(client, &size);
    if (!json)
        tecs_relay_refuse(client, NULL, "out of memory");
    else if (strlen(json) != size)
        tecs_relay_refuse(client, NULL, "the request holds a zero byte, and so is not JSON");
    else if (!read_wait(client, &seconds))
        tecs_relay_refuse(client, NULL, tecs_error());
    else
        tecs_relay_ask(&server->relay, client, json, seconds);
}

static void answer(struct evhttp_request *client, const char *path, void *server)
{
    if (evhttp_request_get_command(client) == EVHTTP_REQ_GET)
        tecs_inspector_send_page_file(client, *path ? path : "index.html");
    else if (!strcmp(path, "request"))
        pass_on(server, client);
    else
        evhttp_send_error(client, HTTP_NOTFOUND, NULL);
}

static void serve(void *events)
{
    event_base_loop(events, EVLOOP_NO_EXIT_ON_EMPTY);
}

bool tecs_inspector_server_open(tecs_inspector_server *server, tecs_game *game, uv_loop_t *loop)
{
    server->http = (tecs_http){.answer = answer, .user = server, .largest_body = TECS_MAX_REQUEST_SIZE};
    server->has_thread = (!evthread_use_pthreads() || tecs_out_of_memory(NULL)) && tecs_http_open(&server->http) &&
                         tecs_relay_open(&server->relay, game, loop, server->http.events) &&
                         tecs_check_uv(uv_thread_create(&server->thread, serve, server->http.events), "the inspector");
    return server->has_thread;
}

bool tecs_inspector_server_publish(tecs_inspector_server *server, const tecs_project *project)
{
    return !tecs_address_file_is_missing(&server->address_file) ||
           tecs_address_file_write(&server->address_file, project, server->http.address);
}

void tecs_inspector_server_close(tecs_inspector_server *server)
{
    tecs_address_file_remove(&server->address_file);
    if (server->has_thread) {
        event_base_loopexit(server->http.events, NULL);
        uv_thread_join(&server->thread);
    }
    tecs_relay_close(&server->relay);
    tecs_http_close(&server->http);
}
