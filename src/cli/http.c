// Opens the command's HTTP server, and turns strangers away.
#include "cli/http.h"

#include "cli/text.h"
#include "files/path.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <fcntl.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

enum {
    LARGEST_HEADERS = 64 << 10, // bytes; a browser sends the cookies of every port on this address
    HTTP_REFUSED = 403,
    IDLE_SECONDS = 60, // after which a client that neither sends nor reads is dropped
};

// Another site can give its own host name this address, and can post here. The browser names that site either way.
static bool is_from_own_page(const tecs_http *http, struct evhttp_request *request)
{
    const struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
    const char *host = evhttp_find_header(headers, "Host"), *origin = evhttp_find_header(headers, "Origin");
    return host && !strcmp(host, http->host) &&
           (!origin || (tecs_starts_with(origin, "http://") && !strcmp(origin + strlen("http://"), http->host)));
}

// It takes as long for any guess, so the time tells nobody how much of the token was right.
static bool has_token(const tecs_http *http, const char *path)
{
    size_t length = strlen(http->root);
    if (!path || strlen(path) < length)
        return false;
    unsigned differences = 0;
    for (size_t i = 0; i < length; i++)
        differences |= path[i] ^ http->root[i];
    return !differences;
}

static void receive(struct evhttp_request *request, void *user)
{
    const tecs_http *http = user;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    if (is_from_own_page(http, request) && has_token(http, path))
        http->answer(request, path + strlen(http->root), http->user);
    else
        evhttp_send_error(request, HTTP_REFUSED, "Forbidden");
}

// Anybody on this machine can connect. Half of the process's file descriptors stay free for the command's own work;
// further clients wait. The system hands out the lowest descriptor that is free, so a new one tells how many are in
// use.
static void accept_while_there_is_room(evutil_socket_t socket, short what, void *user)
{
    (void)socket, (void)what;
    tecs_http *http = user;
    int lowest_free = fcntl(evconnlistener_get_fd(http->listener), F_DUPFD_CLOEXEC, 0);
    if (lowest_free >= 0)
        close(lowest_free);
    if (lowest_free >= 0 && lowest_free < sysconf(_SC_OPEN_MAX) / 2) {
        evconnlistener_enable(http->listener);
    } else {
        evconnlistener_disable(http->listener);
        evtimer_add(http->retry, &(struct timeval){.tv_usec = 100000});
    }
}

static struct bufferevent *on_connection(struct event_base *events, void *http)
{
    (void)events;
    accept_while_there_is_room(-1, 0, http);
    return NULL; // libevent then makes its usual one
}

static bool listen_on(tecs_http *http, uint16_t port)
{
    struct evhttp_bound_socket *bound = evhttp_bind_socket_with_handle(http->server, "127.0.0.1", port);
    struct sockaddr_in own = {0};
    if (!bound || getsockname(evhttp_bound_socket_get_fd(bound), (struct sockaddr *)&own, &(socklen_t){sizeof own}))
        return tecs_fail("cannot listen on 127.0.0.1: %s", strerror(errno));
    http->listener = evhttp_bound_socket_get_listener(bound);
    http->port = ntohs(own.sin_port);
    return true;
}

static bool make_address(tecs_http *http)
{
    uint64_t token[2];
    int error = uv_random(NULL, NULL, token, sizeof token, 0, NULL);
    if (error)
        return tecs_fail("there are no random numbers for the server's address: %s", uv_strerror(error));
    snprintf(http->host, sizeof http->host, "127.0.0.1:%u", http->port);
    snprintf(http->root, sizeof http->root, "/%016" PRIx64 "%016" PRIx64 "/", token[0], token[1]);
    snprintf(http->address, sizeof http->address, "http://%s%s", http->host, http->root);
    return true;
}

static void drop_message(int severity, const char *message)
{
    (void)severity, (void)message;
}

static void do_nothing(int signal)
{
    (void)signal;
}

bool tecs_http_open(tecs_http *http)
{
    signal(SIGPIPE, do_nothing);          // a write to a client that has gone then just fails
    event_set_log_callback(drop_message); // each failure is reported here, with its context
    if (!(http->events = event_base_new()) || !(http->server = evhttp_new(http->events)) ||
        !(http->retry = evtimer_new(http->events, accept_while_there_is_room, http)))
        return tecs_fail("cannot start an HTTP server: %s", strerror(errno));
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_headers_size(http->server, LARGEST_HEADERS);
    evhttp_set_max_body_size(http->server, (ev_ssize_t)http->largest_body);
    evhttp_set_timeout(http->server, IDLE_SECONDS);
    evhttp_set_bevcb(http->server, on_connection, http);
    evhttp_set_gencb(http->server, receive, http);
    return (listen_on(http, http->port) || listen_on(http, 0)) && make_address(http);
}

void tecs_http_close(tecs_http *http)
{
    if (http->retry)
        event_free(http->retry);
    if (http->server)
        evhttp_free(http->server);
    if (http->events)
        event_base_free(http->events);
    http->retry = NULL;
    http->server = NULL;
    http->events = NULL;
}

const char *tecs_http_body(struct evhttp_request *request, size_t *size)
{
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    *size = evbuffer_get_length(body);
    return evbuffer_add(body, "", 1) ? NULL : (const char *)evbuffer_pullup(body, -1);
}

const char *tecs_http_content_type(const char *file_name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (!strcmp(tecs_path_extension(file_name), types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

void tecs_http_reply(struct evhttp_request *request, const char *content_type, const void *data, size_t size)
{
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    if (evhttp_add_header(headers, "Content-Type", content_type) ||
        evhttp_add_header(headers, "Cache-Control", "no-store") ||
        evhttp_add_header(headers, "X-Content-Type-Options", "nosniff") ||
        evhttp_add_header(headers, "Referrer-Policy", "same-origin") || // the address holds the token
        (size && evbuffer_add(evhttp_request_get_output_buffer(request), data, size)))
        evhttp_send_error(request, HTTP_INTERNAL, NULL);
    else
        evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}
