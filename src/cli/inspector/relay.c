// The requests that are on their way to the game or back.
#include "cli/inspector/relay.h"

#include "cli/disk.h"
#include "cli/http.h"
#include "devtools/protocol/json_writer.h"

#include <event2/event.h>
#include <inttypes.h>

enum {
    MOST_REQUESTS = 256, // bounds the memory that a game which hangs can cost
};

typedef struct tecs_relayed_request {
    tecs_relay *relay;
    uint64_t number;
    enum {
        WAITING,
        SENT,
        ANSWERED
    } stage;
    tecs_buffer text; // "N JSON" for the game, and then the JSON for the client

    // Only the server's thread touches these.
    struct evhttp_request *client; // NULL once it has had its reply
    struct event *timeout;
    double seconds;
} relayed_request;

static void print_error(tecs_buffer *json, const char *unavailable, const char *why)
{
    tecs_json_writer out = {0};
    tecs_json_begin_object(&out, NULL);
    tecs_json_put_text(&out, "error", why);
    if (unavailable)
        tecs_json_put_text(&out, "unavailable", unavailable);
    tecs_json_end_object(&out);
    const char *text = tecs_json_finish(&out);
    json->size = 0;
    tecs_text_print(json, "%s", text ? text : tecs_json_put_error(&out, tecs_error()));
    tecs_json_writer_free(&out);
}

// ---- The server's thread ----

static void reply(struct evhttp_request *client, const tecs_buffer *json)
{
    tecs_http_reply(client, "application/json", json->data, json->size);
}

void tecs_relay_refuse(struct evhttp_request *client, const char *unavailable, const char *why)
{
    tecs_buffer json = {0};
    print_error(&json, unavailable, why);
    reply(client, &json);
    tecs_buffer_free(&json);
}

static void free_request(relayed_request *request)
{
    ARRAY_DROP(request->relay->requests, request);
    if (request->timeout)
        event_free(request->timeout);
    tecs_buffer_free(&request->text);
    tecs_free(request);
}

static void deliver_answers(evutil_socket_t socket, short what, void *user)
{
    (void)socket, (void)what;
    tecs_relay *relay = user;
    uv_mutex_lock(&relay->lock);
    for (uint32_t i = 0; i < relay->requests.count;) {
        relayed_request *request = relay->requests.at[i];
        if (request->stage != ANSWERED) {
            i++;
            continue;
        }
        if (request->client)
            reply(request->client, &request->text);
        free_request(request);
    }
    uv_mutex_unlock(&relay->lock);
}

static void refuse_late(const relayed_request *request)
{
    bool is_building = request->relay->is_building, is_sent = request->stage == SENT;
    const char *state = is_building ? "was still being built" : is_sent ? "had not answered" : "was still starting";
    char why[256];
    snprintf(why, sizeof why, "the game %s after %g s; %s", state, request->seconds,
             is_sent ? "it hangs or is stopped, and may yet carry out the request" : "the request was dropped");
    tecs_relay_refuse(request->client, is_building ? "building" : is_sent ? "silent" : "starting", why);
}

// A request that the game has been sent stays in the list, and so counts towards the limit, until it is answered.
static void on_timeout(evutil_socket_t socket, short what, void *user)
{
    (void)socket, (void)what;
    relayed_request *request = user;
    tecs_relay *relay = request->relay;
    uv_mutex_lock(&relay->lock);
    if (request->stage != ANSWERED) {
        refuse_late(request);
        request->client = NULL;
    }
    if (request->stage == WAITING)
        free_request(request);
    uv_mutex_unlock(&relay->lock);
}

static bool add_request(tecs_relay *relay, struct evhttp_request *client, const char *json, double seconds)
{
    relayed_request *request = tecs_malloc(sizeof *request);
    if (!request)
        return false;
    *request = (relayed_request){relay, ++relay->latest_number, .client = client, .seconds = seconds};
    struct timeval delay = {(time_t)seconds, (suseconds_t)(seconds * 1e6) % 1000000};
    bool added = tecs_text_print(&request->text, "%" PRIu64 " %s", request->number, json) &&
                 (request->timeout = evtimer_new(event_get_base(relay->wake_server), on_timeout, request)) &&
                 !evtimer_add(request->timeout, &delay) && ARRAY_PUSH(relay->requests, request);
    if (!added)
        free_request(request);
    return added;
}

void tecs_relay_ask(tecs_relay *relay, struct evhttp_request *client, const char *json, double seconds)
{
    uv_mutex_lock(&relay->lock);
    if (relay->why_gone.size)
        tecs_relay_refuse(client, "gone", tecs_text_of(&relay->why_gone));
    else if (relay->requests.count >= MOST_REQUESTS)
        tecs_relay_refuse(client, "silent", "the game has left too many requests unanswered to be given another");
    else if (!add_request(relay, client, json, seconds))
        tecs_relay_refuse(client, NULL, "out of memory");
    else
        uv_async_send(&relay->wake_main);
    uv_mutex_unlock(&relay->lock);
}

// ---- The main thread ----

static void mark_answered(relayed_request *request)
{
    request->stage = ANSWERED;
    event_active(request->relay->wake_server, 0, 0);
}

void tecs_relay_send_waiting(tecs_relay *relay)
{
    uv_mutex_lock(&relay->lock);
    ARRAY_EACH (request, relay->requests)
        if ((*request)->stage == WAITING && tecs_game_listens(relay->game)) {
            tecs_game_send(relay->game, "ask", tecs_text_of(&(*request)->text));
            tecs_buffer_free(&(*request)->text);
            (*request)->stage = SENT;
        }
    uv_mutex_unlock(&relay->lock);
}

void tecs_relay_take_answer(tecs_relay *relay, const char *text)
{
    char *json;
    uint64_t number = strtoull(text, &json, 10);
    json += *json == ' ';
    uv_mutex_lock(&relay->lock);
    ARRAY_EACH (request, relay->requests)
        if ((*request)->stage == SENT && (*request)->number == number) {
            if (!tecs_text_append(&(*request)->text, json, strlen(json)))
                print_error(&(*request)->text, NULL, "out of memory");
            mark_answered(*request);
        }
    uv_mutex_unlock(&relay->lock);
}

void tecs_relay_game_ended(tecs_relay *relay)
{
    uv_mutex_lock(&relay->lock);
    ARRAY_EACH (request, relay->requests)
        if ((*request)->stage == SENT) {
            print_error(&(*request)->text, "gone", "the game ended before it answered");
            mark_answered(*request);
        }
    uv_mutex_unlock(&relay->lock);
}

void tecs_relay_game_gone(tecs_relay *relay, const char *why, const char *details)
{
    uv_mutex_lock(&relay->lock);
    relay->why_gone.size = 0;
    tecs_text_print(&relay->why_gone, "%s%s%s", why, *details ? "\n" : "", details);
    ARRAY_EACH (request, relay->requests)
        if ((*request)->stage != ANSWERED) {
            print_error(&(*request)->text, "gone", tecs_text_of(&relay->why_gone));
            mark_answered(*request);
        }
    uv_mutex_unlock(&relay->lock);
}

void tecs_relay_set_building(tecs_relay *relay, bool is_building)
{
    uv_mutex_lock(&relay->lock);
    relay->is_building = is_building;
    if (is_building)
        relay->why_gone.size = 0;
    uv_mutex_unlock(&relay->lock);
}

static void on_request_added(uv_async_t *wake_main)
{
    tecs_relay_send_waiting(wake_main->data);
}

bool tecs_relay_open(tecs_relay *relay, tecs_game *game, uv_loop_t *loop, struct event_base *server_events)
{
    int error = uv_mutex_init(&relay->lock);
    if (error || (error = uv_async_init(loop, &relay->wake_main, on_request_added)))
        return tecs_check_uv(error, "the inspector");
    uv_unref((uv_handle_t *)&relay->wake_main); // `tecs dev` ends with its game, whatever is asked
    relay->wake_main.data = relay;
    relay->game = game;
    relay->wake_server = event_new(server_events, -1, 0, deliver_answers, relay);
    return relay->wake_server || tecs_out_of_memory(NULL);
}

void tecs_relay_close(tecs_relay *relay)
{
    if (!relay->game)
        return;
    if (relay->wake_server) {
        tecs_relay_game_gone(relay, "`tecs dev` has ended", "");
        deliver_answers(-1, 0, relay);
        event_base_loop(event_get_base(relay->wake_server), EVLOOP_ONCE | EVLOOP_NONBLOCK); // writes those replies
        event_free(relay->wake_server);
    }
    tecs_free(relay->requests.at);
    tecs_buffer_free(&relay->why_gone);
    uv_mutex_destroy(&relay->lock);
    uv_close((uv_handle_t *)&relay->wake_main, NULL);
}
