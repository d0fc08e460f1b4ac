// Carries requests from the server's thread to the game, and their answers back. The game's socket belongs to the main
// thread, which stands still during a build. A request therefore waits here until the game can take it, for as long as
// its client allows.
#pragma once

#include "cli/dev/game.h"

#include <event2/http.h>

// Starts as {0}, and must not move once it is open.
typedef struct tecs_relay {
    tecs_game *game;
    uv_async_t wake_main;
    struct event *wake_server;

    uv_mutex_t lock; // guards the rest
    ARRAY(struct tecs_relayed_request *) requests;
    uint64_t latest_number;
    bool is_building;
    tecs_buffer why_gone; // empty while there is a game, or one is on its way
} tecs_relay;

// ---- On the main thread ----

bool tecs_relay_open(tecs_relay *relay, tecs_game *game, uv_loop_t *loop, struct event_base *server_events);
void tecs_relay_close(tecs_relay *relay); // once the server's thread has ended; `loop` must run afterwards

void tecs_relay_set_building(tecs_relay *relay, bool is_building);
void tecs_relay_send_waiting(tecs_relay *relay);                  // if the game listens
void tecs_relay_take_answer(tecs_relay *relay, const char *text); // "N JSON"
void tecs_relay_game_ended(tecs_relay *relay);                    // fails the requests that it had been sent

// Fails all requests until the next build, since no game will start before that.
void tecs_relay_game_gone(tecs_relay *relay, const char *why, const char *details);

// ---- On the server's thread ----

// Replies to `client` with the game's answer, or with an error after `seconds`.
void tecs_relay_ask(tecs_relay *relay, struct evhttp_request *client, const char *json, double seconds);

// Replies with {"error": why}. `unavailable` says in a word why the game cannot answer, or is NULL.
void tecs_relay_refuse(struct evhttp_request *client, const char *unavailable, const char *why);
