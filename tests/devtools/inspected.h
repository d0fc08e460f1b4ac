// A game with every kind of field, and a mailbox through which tests and the fuzzer ask it. It needs no window.
#pragma once

#include "devtools/inspect/inspector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/tecs.h>

typedef enum mood {
    CALM,
    ANGRY
} mood;

typedef void *opaque_pointer;

TECS_HANDLE(ticket);
TECS_STRUCT(Slot, (tecs_string, item), TECS_ARRAY(int16_t, counts, 2));
TECS_COMPONENT(Numbers, (int8_t, tiny), (uint16_t, small), (int64_t, big), (uint64_t, huge), (float, single, 0.1F),
               (double, wide), (bool, flag), (mood, feeling));
TECS_COMPONENT(Bag, (tecs_string, label, "bag"), (tecs_entity, owner), (tecs_image, icon), (ticket, pass),
               (tecs_vec2, aim), TECS_ARRAY(Slot, slots, 2), TECS_UNSAVED(opaque_pointer, secret),
               TECS_REQUIRES(Numbers));
TECS_COMPONENT(Burning, (float, heat, 5), TECS_SPARSE);
TECS_TAG(Boss);
TECS_RELATIONSHIP(Likes, (int, much, 1));
TECS_RESOURCE(Score, (int, points), (tecs_string, holder));

static tecs_app *app;
static tecs_world *world;
static tecs_entity hero, sword, rock; // 1, its child 2, and 3

static struct {
    const char *request;
    const char *answer;
    char engine_error[256];
    int edits, frames;
} post;

static inline const char *take_request(void *session, uint64_t *number)
{
    (void)session;
    const char *request = post.request;
    post.request = NULL;
    *number = 7;
    return request;
}

static inline void keep_answer(void *session, uint64_t number, const char *json)
{
    static char kept[1 << 22];
    (void)session;
    if (number != 7 || post.answer)
        abort();
    post.answer = kept;
    snprintf(kept, sizeof kept, "%s", strlen(json) < sizeof kept ? json : "{\"large\":true}");
}

static inline tecs_dev_status status_of_session(void *session)
{
    (void)session;
    return (tecs_dev_status){.run = 1};
}

static inline void keep_engine_error(void *session, const char *error)
{
    (void)session;
    snprintf(post.engine_error, sizeof post.engine_error, "%s", error);
}

static const tecs_dev_mailbox mailbox = {take_request, keep_answer, status_of_session, keep_engine_error, NULL};

static inline void count_edit(const char *request, void *user)
{
    (void)request, (void)user;
    post.edits++;
}

static inline void run_frame(void)
{
    tecs_input_begin_frame(world);
    tecs_update(world, 1.0 / 60);
    tecs_inspector_capture(app);
    post.frames++;
}

// Runs frames only if the request needs them.
static inline const char *ask_exactly(const char *request)
{
    post.request = request;
    post.answer = NULL;
    for (tecs_inspector_serve(app, &mailbox); !post.answer; tecs_inspector_serve(app, &mailbox))
        run_frame();
    return post.answer;
}

static inline bool is_error(const char *answer)
{
    return !strncmp(answer, "{\"error\":", 9);
}

static inline void open_game(void)
{
    memset(&post, 0, sizeof post);
    app = tecs_app_create(&(tecs_config){.root = TECS_SOURCE_DIR "/templates/c"});
    if (!app || !tecs_inspector_install(app) ||
        !tecs_inspector_set_hooks(app, &(tecs_inspector_hooks){.edited = count_edit}))
        abort();
    world = tecs_app_world(app);
    hero = tecs_spawn(world, TECS(Name, .value = "Hero"), TECS(Bag));
    sword = tecs_spawn(world, TECS(Key, .value = "sword"), TECS(ChildOf, .target = hero), TECS(Burning));
    rock = tecs_spawn(world, TECS(Boss), TECS(Disabled), TECS(Likes, .target = hero));
    tecs_set_resource(world, TECS(Score, .points = 3));
}

static inline void close_game(void)
{
    tecs_app_destroy(app);
}

// Whether the world would be saved as `before` was.
static inline bool is_unchanged(const tecs_buffer *before)
{
    tecs_buffer now = {0};
    bool is_same =
        tecs_save(world, &now, NULL) && now.size == before->size && !memcmp(now.data, before->data, now.size);
    tecs_buffer_free(&now);
    return is_same;
}
