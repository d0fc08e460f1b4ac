// What has changed in an entity between two frames. The timeline visits both unseen, has the inspector describe the
// entity in each, and comes back.
#include "devtools/timeline/state.h"

#include "devtools/inspect/inspector.h"

#include <inttypes.h>
#include <tecs/ecs/entity.h>

typedef struct visit {
    uint64_t frame;
    bool is_sought, is_asked, is_over;
    bool exists;
    const tecs_json *components;
    struct comparison *comparison;
} visit;

// The later frame comes first, since that is mostly where the timeline is already.
enum {
    LATER,
    EARLIER,
    HOME,
    VISITS
};

typedef struct comparison {
    tecs_arena *arena;
    tecs_entity entity;
    visit visits[VISITS];
    bool was_paused;
    char failure[400];
} comparison;

// ---- Visiting ----

static void give_up(comparison *job, const char *why)
{
    if (!*job->failure)
        snprintf(job->failure, sizeof job->failure, "%s", why);
}

static void keep_description(const char *answer, void *user)
{
    visit *stop = user;
    const tecs_json *description = tecs_json_parse(stop->comparison->arena, answer, strlen(answer));
    const char *failure = description ? tecs_json_text_at(description, "error") : tecs_error();
    if (failure)
        give_up(stop->comparison, failure);
    stop->components = tecs_json_member(description, "components");
    stop->is_over = true;
}

static void describe(tecs_timeline *timeline, comparison *job, visit *stop)
{
    char request[80];
    snprintf(request, sizeof request, "{\"request\": \"get\", \"entity\": \"%" PRIu64 "\"}", job->entity);
    stop->exists = tecs_alive(timeline->world, job->entity);
    stop->is_asked = stop->exists && tecs_inspector_submit(timeline->app, request, keep_description, stop);
    stop->is_over = !stop->is_asked;
    if (stop->exists && !stop->is_asked)
        give_up(job, tecs_error());
}

static void go_on_with(tecs_timeline *timeline, comparison *job, visit *stop)
{
    bool is_home = stop == &job->visits[HOME];
    if (!stop->is_sought && (is_home || !*job->failure) && !tecs_timeline_seek(timeline, stop->frame))
        give_up(job, tecs_error());
    stop->is_sought = true;
    if (timeline->is_seeking || timeline->open_edits || stop->is_asked)
        return;
    if (timeline->frame != stop->frame)
        give_up(job, *timeline->failure ? timeline->failure : "the game has faulted on the way to that frame");
    if (is_home || *job->failure)
        stop->is_over = true;
    else
        describe(timeline, job, stop);
}

// ---- Comparing ----

static bool is_nested(const tecs_json *value)
{
    return value && (value->kind == TECS_JSON_LIST || value->kind == TECS_JSON_OBJECT);
}

static void put_tree(tecs_json_writer *out, const char *key, const tecs_json *value)
{
    if (is_nested(value)) {
        bool is_list = value->kind == TECS_JSON_LIST;
        (is_list ? tecs_json_begin_list : tecs_json_begin_object)(out, key);
        JSON_EACH (item, value)
            put_tree(out, item->key, item);
        (is_list ? tecs_json_end_list : tecs_json_end_object)(out);
    } else if (value->kind == TECS_JSON_NUMBER) {
        tecs_json_put_raw(out, key, value->text);
    } else if (value->kind == TECS_JSON_BOOL) {
        tecs_json_put_bool(out, key, value->number != 0);
    } else {
        tecs_json_put_text(out, key, value->kind == TECS_JSON_TEXT ? value->text : NULL);
    }
}

// A place in an entity. `field` is a path such as "items[2].name", or empty for the whole component.
typedef struct place {
    const char *component;
    char field[256];
} place;

static void put_change(tecs_json_writer *out, const place *at, const tecs_json *before, const tecs_json *after)
{
    tecs_json_begin_object(out, NULL);
    tecs_json_put_text(out, "component", at->component);
    if (*at->field)
        tecs_json_put_text(out, "field", at->field);
    if (before)
        put_tree(out, "before", before);
    if (after)
        put_tree(out, "after", after);
    tecs_json_end_object(out);
}

// `key` is NULL for an item of a list.
static place place_within(const place *outer, const char *key, unsigned index)
{
    place inner = *outer;
    size_t length = strlen(inner.field), room = sizeof inner.field - length;
    if (!outer->component)
        inner.component = key;
    else if (key)
        snprintf(inner.field + length, room, "%s%s", length ? "." : "", key);
    else
        snprintf(inner.field + length, room, "[%u]", index);
    return inner;
}

static void compare(tecs_json_writer *out, place at, const tecs_json *before, const tecs_json *after);

static void compare_objects(tecs_json_writer *out, place at, const tecs_json *before, const tecs_json *after)
{
    JSON_EACH (old, before)
        compare(out, place_within(&at, old->key, 0), old, tecs_json_member(after, old->key));
    JSON_EACH (added, after)
        if (!tecs_json_member(before, added->key))
            compare(out, place_within(&at, added->key, 0), NULL, added);
}

static void compare(tecs_json_writer *out, place at, const tecs_json *before, const tecs_json *after)
{
    bool is_alike = before && after && before->kind == after->kind;
    if (is_alike && before->kind == TECS_JSON_OBJECT) {
        compare_objects(out, at, before, after);
    } else if (is_alike && before->kind == TECS_JSON_LIST && before->count == after->count) {
        unsigned index = 0;
        for (const tecs_json *old = before->first, *now = after->first; old; old = old->next, now = now->next)
            compare(out, place_within(&at, NULL, index++), old, now);
    } else if (!is_alike || is_nested(before) || before->number != after->number ||
               (before->kind == TECS_JSON_TEXT && strcmp(before->text, after->text) != 0)) {
        put_change(out, &at, before, after);
    }
}

static bool put_answer(tecs_json_writer *out, const comparison *job)
{
    const visit *earlier = &job->visits[EARLIER], *later = &job->visits[LATER];
    if (*job->failure)
        return tecs_fail("%s", job->failure);
    if (!earlier->exists && !later->exists)
        return tecs_fail("there is no entity %" PRIu64 " in either frame", job->entity);
    tecs_json_put_entity(out, "entity", job->entity);
    tecs_json_put_uint(out, "from", earlier->frame);
    tecs_json_put_uint(out, "to", later->frame);
    tecs_json_put_bool(out, "existed", earlier->exists);
    tecs_json_put_bool(out, "exists", later->exists);
    tecs_json_begin_list(out, "changes");
    compare_objects(out, (place){0}, earlier->components, later->components);
    tecs_json_end_list(out);
    return true;
}

// ---- The request ----

static bool begin(tecs_ask *ask, tecs_timeline *timeline)
{
    uint64_t from = (uint64_t)tecs_json_number_at(ask->arguments, "from", 0);
    uint64_t to = (uint64_t)tecs_json_number_at(ask->arguments, "to", (double)timeline->frame);
    if (!tecs_timeline_check_frame(timeline, from) || !tecs_timeline_check_frame(timeline, to))
        return false;
    comparison *job = ask->state = tecs_arena_alloc(ask->arena, sizeof *job, _Alignof(comparison));
    if (!job)
        return false;
    *job = (comparison){
        .arena = ask->arena,
        .entity = tecs_json_entity_at(ask->arguments, "entity"),
        .visits = {{.frame = to, .comparison = job}, {.frame = from, .comparison = job}, {.frame = timeline->frame}},
        .was_paused = timeline->is_paused};
    timeline->is_comparing = true;
    return true;
}

static bool answer_changes(tecs_ask *ask, void *user)
{
    tecs_timeline *timeline = user;
    ask->again = true;
    if (!ask->state && (timeline->is_seeking || timeline->is_comparing))
        return true;
    if (!ask->state && !begin(ask, timeline))
        return false;
    comparison *job = ask->state;
    for (visit *next = job->visits; next < job->visits + VISITS; next++) {
        if (!next->is_over)
            go_on_with(timeline, job, next);
        if (!next->is_over)
            return true;
    }
    timeline->is_comparing = ask->again = false;
    timeline->is_paused = job->was_paused;
    return put_answer(ask->out, job);
}

bool tecs_timeline_install_changes(tecs_timeline *timeline)
{
    return tecs_inspector_handle(timeline->app, "changes", answer_changes, timeline);
}
