// The timeline's requests, and what it has to do with the inspector's others.
#include "devtools/timeline/state.h"

#include "devtools/inspect/inspector.h"

// ---- The inspector's edits are part of the input: they are made again whenever their frame is reached again ----

static void note_edit(const char *request, void *user)
{
    tecs_timeline *timeline = user;
    tecs_history_drop_snapshots_after(&timeline->history, timeline->frame);
    if (tecs_history_add_edit(&timeline->history, timeline->frame, request))
        timeline->applied_edit = timeline->history.edits_made;
    timeline->schedule.is_settled = false;
    tecs_timeline_need_snapshot(timeline, NEED_CHANGED);
}

// With other code, the entity may be gone by now. The edit then fails, and that is all.
static void count_reply(const char *answer, void *timeline)
{
    (void)answer;
    ((tecs_timeline *)timeline)->open_edits--;
}

bool tecs_timeline_apply_edits(tecs_timeline *timeline)
{
    ARRAY_EACH (edit, timeline->history.edits) {
        if (edit->frame != timeline->frame || edit->number <= timeline->applied_edit)
            continue;
        timeline->applied_edit = edit->number;
        timeline->open_edits += tecs_inspector_submit(timeline->app, edit->request, count_reply, timeline);
        tecs_timeline_need_snapshot(timeline, NEED_CHANGED);
    }
    return timeline->open_edits;
}

static bool is_paused(void *timeline)
{
    return ((const tecs_timeline *)timeline)->is_paused;
}

// ---- Answers ----

static bool answer_status(tecs_ask *ask, void *user)
{
    const tecs_timeline *timeline = user;
    const tecs_history *history = &timeline->history;
    uint64_t first = tecs_timeline_first(timeline), last = tecs_history_last(history);
    ask->again = timeline->is_comparing;
    tecs_json_put_uint(ask->out, "frame", timeline->frame);
    tecs_json_put_uint(ask->out, "first", first);
    tecs_json_put_uint(ask->out, "last", last);
    tecs_json_put_number(ask->out, "seconds", tecs_history_seconds(history, timeline->frame));
    tecs_json_put_number(ask->out, "first_seconds", tecs_history_seconds(history, first));
    tecs_json_put_number(ask->out, "last_seconds", tecs_history_seconds(history, last));
    tecs_json_put_bool(ask->out, "paused", timeline->is_paused);
    tecs_json_put_bool(ask->out, "faulted", timeline->app->suspended);
    tecs_json_put_number(ask->out, "speed", timeline->speed);
    tecs_json_put_bool(ask->out, "replaying", timeline->frame < last);
    tecs_json_put_uint(ask->out, "bytes", tecs_history_bytes(history) + tecs_timeline_saves_bytes(timeline));
    tecs_json_put_uint(ask->out, "budget", TIMELINE_BUDGET);
    if (*timeline->schedule.note)
        tecs_json_put_text(ask->out, "note", timeline->schedule.note);
    return true;
}

typedef bool control_fn(tecs_timeline *timeline, const tecs_json *arguments);

// Gives the order once, and answers when the timeline has carried it out.
static bool answer_control(tecs_ask *ask, tecs_timeline *timeline, control_fn *control)
{
    if (!ask->state && !timeline->is_comparing) {
        *timeline->failure = 0;
        if (!control(timeline, ask->arguments))
            return false;
        ask->state = timeline;
    }
    if (timeline->is_seeking || timeline->is_comparing) {
        ask->again = true;
        return true;
    }
    return *timeline->failure ? tecs_fail("%s", timeline->failure) : answer_status(ask, timeline);
}

static bool pause(tecs_timeline *timeline, const tecs_json *arguments)
{
    (void)arguments;
    tecs_timeline_pause(timeline);
    return true;
}

static bool play(tecs_timeline *timeline, const tecs_json *arguments)
{
    (void)arguments;
    timeline->is_paused = false;
    return true;
}

static bool take_over(tecs_timeline *timeline, const tecs_json *arguments)
{
    tecs_timeline_take_over(timeline);
    return play(timeline, arguments);
}

static bool set_speed(tecs_timeline *timeline, const tecs_json *arguments)
{
    timeline->speed = tecs_json_number_at(arguments, "speed", 1);
    return true;
}

static bool step(tecs_timeline *timeline, const tecs_json *arguments)
{
    return tecs_timeline_step(timeline, (int64_t)tecs_json_number_at(arguments, "frames", 1));
}

static bool go_back(tecs_timeline *timeline, const tecs_json *arguments)
{
    const tecs_json *frame = tecs_json_member(arguments, "frame"), *frames = tecs_json_member(arguments, "frames"),
                    *seconds = tecs_json_member(arguments, "seconds");
    if (!!frame + !!frames + !!seconds != 1)
        return tecs_fail("rewind needs one of `frame`, `frames` and `seconds`");
    if (frames)
        return tecs_timeline_step(timeline, -(int64_t)frames->number);
    return tecs_timeline_seek(timeline,
                              frame ? (uint64_t)frame->number : tecs_timeline_frame_after(timeline, -seconds->number));
}

#define CONTROL_HANDLER(control)                                \
    static bool answer_##control(tecs_ask *ask, void *timeline) \
    {                                                           \
        return answer_control(ask, timeline, control);          \
    }

CONTROL_HANDLER(pause)
CONTROL_HANDLER(play)
CONTROL_HANDLER(take_over)
CONTROL_HANDLER(set_speed)
CONTROL_HANDLER(step)
CONTROL_HANDLER(go_back)

static bool answer_save_recording(tecs_ask *ask, void *user)
{
    tecs_timeline *timeline = user;
    uint64_t from = (uint64_t)tecs_json_number_at(ask->arguments, "from", (double)tecs_timeline_first(timeline));
    uint64_t to = (uint64_t)tecs_json_number_at(ask->arguments, "to", (double)tecs_history_last(&timeline->history));
    tecs_path path;
    if (!tecs_timeline_export(timeline, tecs_json_text_at(ask->arguments, "path"), &from, to, &path))
        return false;
    tecs_json_put_text(ask->out, "path", path.text);
    tecs_json_put_uint(ask->out, "from", from);
    tecs_json_put_uint(ask->out, "to", to);
    return true;
}

bool tecs_timeline_install_requests(tecs_timeline *timeline)
{
    static const struct {
        const char *request;
        tecs_handler_fn *handler;
    } handlers[] = {
        {"timeline", answer_status}, {"pause", answer_pause},
        {"play", answer_play},       {"take_over", answer_take_over},
        {"speed", answer_set_speed}, {"step", answer_step},
        {"rewind", answer_go_back},  {"save_recording", answer_save_recording},
    };
    bool ok = tecs_inspector_set_hooks(timeline->app, &(tecs_inspector_hooks){.edited = note_edit,
                                                                              .send_input = tecs_timeline_send,
                                                                              .is_paused = is_paused,
                                                                              .user = timeline});
    for (size_t i = 0; ok && i < COUNT_OF(handlers); i++)
        ok = tecs_inspector_handle(timeline->app, handlers[i].request, handlers[i].handler, timeline);
    return ok;
}
