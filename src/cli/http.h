// An HTTP server for one person on this machine, on libevent. It listens on the loopback address, and answers only
// below a path that is new for each run. It refuses requests that name another host or come from another site.
#pragma once

#include <event2/http.h>
#include <tecs/base.h>

// `path` is what follows the server's address, without the query and not decoded: "" or "game.js".
typedef void tecs_http_fn(struct evhttp_request *request, const char *path, void *user);

// Set the first four fields and leave the rest zero. It must not move once it is open.
typedef struct tecs_http {
    tecs_http_fn *answer;
    void *user;
    size_t largest_body; // of a request, in bytes
    uint16_t port;       // any free one is taken if this is 0 or in use

    char address[96];          // "http://127.0.0.1:PORT/TOKEN/"
    struct event_base *events; // for the caller to run

    // private
    struct evhttp *server;
    struct evconnlistener *listener;
    struct event *retry;
    char host[32], root[40];
} tecs_http;

bool tecs_http_open(tecs_http *http);
void tecs_http_close(tecs_http *http); // also after a failure to open

const char *tecs_http_body(struct evhttp_request *request, size_t *size); // a zero byte follows; NULL if out of memory
const char *tecs_http_content_type(const char *file_name);
void tecs_http_reply(struct evhttp_request *request, const char *content_type, const void *data, size_t size);
