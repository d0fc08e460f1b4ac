// What the inspector holds, and what its files share.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "devtools/inspect/inspector.h"
#include "devtools/protocol/requests.h"

typedef struct tecs_handler {
    const char *request;
    tecs_handler_fn *run;
    void *user;
} tecs_handler;

typedef struct tecs_host_exchange {
    tecs_host_question question;
    const char *answer; // JSON
} tecs_host_exchange;

typedef struct tecs_open_ask {
    tecs_ask ask; // first, so that the rest can be found from it
    const tecs_request_info *request;
    const char *text;
    uint32_t serial;
    tecs_arena arena;
    tecs_json_writer out;
    bool is_running; // still set if the game has faulted inside the handler

    // Where the answer goes: to the mailbox under `number`, or else to `reply`.
    bool is_submitted;
    uint64_t number;
    tecs_reply_fn *reply;
    void *reply_user;

    ARRAY(tecs_host_exchange) exchanges;
    uint32_t asked, answered; // by the handler's present call, and by the host so far
    const char *failure;      // the host's
} tecs_open_ask;

// systems.c: the last few seconds, as a ring of periods.
enum {
    TECS_TIMED_PERIODS = 40
};

typedef struct tecs_timed_period {
    uint32_t frames;
    double seconds;
} tecs_timed_period;

typedef struct tecs_system_period {
    float sum, longest; // of the seconds that the system has taken in each frame
} tecs_system_period;

typedef struct tecs_system_times {
    uint64_t runs; // as the world had counted at the last sample
    double seconds;
    tecs_system_period periods[TECS_TIMED_PERIODS];
} tecs_system_times;

typedef struct tecs_profile_history {
    bool is_on;
    uint32_t newest;
    tecs_timed_period periods[TECS_TIMED_PERIODS];
    ARRAY(tecs_system_times) systems;
    tecs_index by_name;
} tecs_profile_history;

// screenshot.c
typedef struct tecs_capture {
    bool is_wanted;
    uint64_t taken; // so far
    tecs_buffer pixels;
    int width, height;
} tecs_capture;

// input.c
typedef struct tecs_sent_button {
    enum {
        TECS_SENT_KEY,
        TECS_SENT_MOUSE,
        TECS_SENT_GAMEPAD,
    } device;
    int number;
    const char *name;
    tecs_vec2 at;         // of the mouse
    uint64_t frame, step; // how many the world had begun when it was pressed
} tecs_sent_button;

typedef struct tecs_inspector {
    tecs_app *app;
    tecs_world *world;
    const tecs_dev_mailbox *mailbox;
    tecs_inspector_hooks hooks;
    ARRAY(tecs_handler) handlers;

    ARRAY(tecs_open_ask *) asks; // oldest first
    uint32_t opened;             // so far
    uint32_t next_ask;           // to be handled in this frame
    double deadline;             // after which long work is left for the next frame
    bool has_host;
    tecs_json_writer host_out;

    // stats.c
    uint64_t last_frame;
    double last_seconds, frame_seconds;
    tecs_error_fn *next_handler; // the world's, before the inspector came between
    void *next_handler_user;
    char engine_error[512]; // that the session has yet to hear of

    tecs_profile_history profile;
    tecs_capture capture;

    ARRAY(tecs_sent_button) taps; // that wait for their release
    tecs_vec2 pointer;            // where the mouse was last sent
    uint64_t moved_before_frame;
} tecs_inspector;

// ---- inspector.c ----

tecs_inspector *tecs_inspector_of(tecs_app *app); // makes it if need be; NULL after tecs_fail

// Gives the host's answer, or NULL if there is none yet. The handler is then called again in the same frame, once the
// host has answered, and what it has written is dropped. It must ask the same questions first, or none.
const char *tecs_ask_host(tecs_ask *ask, tecs_host_question question);
bool tecs_ask_waits(const tecs_ask *ask);    // for an answer of the host's
void tecs_ask_drop_questions(tecs_ask *ask); // with their answers, so that the handler may ask others

void *tecs_ask_alloc(tecs_ask *ask, size_t size); // zeros that last as long as the request; NULL after tecs_fail

// ---- Between frames ----

void tecs_watch_errors(tecs_inspector *inspector); // stats.c
void tecs_unwatch_errors(tecs_inspector *inspector);
void tecs_note_frame(tecs_inspector *inspector);   // stats.c
void tecs_release_taps(tecs_inspector *inspector); // input.c

// systems.c. `frame_seconds` is 0 unless the game has run exactly one frame since the last call.
void tecs_sample_systems(tecs_inspector *inspector, double frame_seconds);

// ---- The handlers, whose `user` is the inspector ----

tecs_handler_fn tecs_answer_types, tecs_answer_describe, tecs_answer_query, tecs_answer_get, tecs_answer_resources;
tecs_handler_fn tecs_answer_set, tecs_answer_remove, tecs_answer_spawn, tecs_answer_despawn;
tecs_handler_fn tecs_answer_screenshot, tecs_answer_pick, tecs_answer_input;
tecs_handler_fn tecs_answer_systems, tecs_answer_switch, tecs_answer_assets, tecs_answer_stats;
