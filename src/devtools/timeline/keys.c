// The timeline's keys, and dragging along its strip.
#include "devtools/timeline/state.h"

#include "os/os.h"

#include <tecs/input.h>

enum {
    FRAMES_BEFORE_REPEAT = 20
};

static const double slowest = 0.125, notice_seconds = 5;

static bool is_stopped(const tecs_timeline *timeline)
{
    return timeline->is_paused || timeline->app->suspended;
}

static void show_notice(tecs_timeline *timeline, const char *text, const char *more)
{
    snprintf(timeline->keys.notice, sizeof timeline->keys.notice, "%s%.250s", text, more);
    timeline->keys.notice_until = tecs_os_seconds() + notice_seconds;
    printf("[tecs dev] %s%s\n", text, more);
}

static void move(tecs_timeline *timeline, int direction)
{
    if (tecs_key_down(timeline->devices, "lshift") || tecs_key_down(timeline->devices, "rshift"))
        tecs_timeline_seek(timeline, tecs_timeline_frame_after(timeline, direction));
    else
        tecs_timeline_step(timeline, direction);
}

void tecs_timeline_repeat_keys(tecs_timeline *timeline)
{
    tecs_timeline_keys *keys = &timeline->keys;
    if (!is_stopped(timeline))
        keys->direction = keys->is_dragging = 0;
    if (keys->direction && ++keys->held_frames > FRAMES_BEFORE_REPEAT)
        move(timeline, keys->direction);
}

static void save_recording(tecs_timeline *timeline)
{
    tecs_path path;
    uint64_t from = tecs_timeline_is_past(timeline) ? timeline->frame : tecs_timeline_first(timeline);
    if (tecs_timeline_export(timeline, NULL, &from, tecs_history_last(&timeline->history), &path))
        show_notice(timeline, "saved ", path.text);
    else
        show_notice(timeline, "no recording was saved: ", tecs_error());
}

// ---- Keys ----

static bool press_at_any_time(tecs_timeline *timeline, const char *key)
{
    if (!strcmp(key, "f5"))
        tecs_timeline_press_loop(timeline);
    else if (!strcmp(key, "f6") && timeline->is_paused)
        timeline->is_paused = false;
    else if (!strcmp(key, "f6"))
        tecs_timeline_pause(timeline);
    else if (!strcmp(key, "f7"))
        timeline->speed = timeline->speed > slowest ? timeline->speed / 2 : 1;
    else
        return false;
    return true;
}

// The game gets no input while it is stopped, so these keys are free.
static bool press_while_stopped(tecs_timeline *timeline, const char *key)
{
    int direction = !strcmp(key, "left") ? -1 : !strcmp(key, "right");
    if (direction) {
        timeline->keys.direction = direction;
        timeline->keys.held_frames = 0;
        move(timeline, direction);
    } else if (!strcmp(key, "home")) {
        tecs_timeline_seek(timeline, tecs_timeline_first(timeline));
    } else if (!strcmp(key, "end")) {
        tecs_timeline_seek(timeline, tecs_history_last(&timeline->history));
    } else if (!strcmp(key, "f10")) {
        save_recording(timeline);
    } else {
        return false;
    }
    return true;
}

static bool press(tecs_timeline *timeline, const char *key)
{
    if (press_at_any_time(timeline, key) || (is_stopped(timeline) && press_while_stopped(timeline, key)))
        return true;
    bool is_watching = timeline->is_paused || (timeline->running.is_replayed && !timeline->loop.has_end);
    if (!is_watching || strcmp(key, "return") != 0)
        return false;
    tecs_timeline_take_over(timeline);
    timeline->is_paused = false;
    return true;
}

// ---- The mouse ----

static void drag_to(tecs_timeline *timeline, float x)
{
    timeline->keys.is_dragging = true;
    tecs_timeline_seek(timeline, tecs_timeline_strip_frame(timeline, x));
}

#define EVENT_AS(T) (strcmp(event.type->name, #T) ? NULL : (const T *)event.data)

bool tecs_timeline_handle_event(tecs_timeline *timeline, tecs_value event)
{
    const KeyPressed *key_down = EVENT_AS(KeyPressed);
    const KeyReleased *key_up = EVENT_AS(KeyReleased);
    const MousePressed *click = EVENT_AS(MousePressed);
    const MouseMoved *moved = EVENT_AS(MouseMoved);
    tecs_timeline_keys *keys = &timeline->keys;

    if (key_up && key_up->key && !strcmp(key_up->key, keys->direction < 0 ? "left" : "right"))
        keys->direction = 0;
    if (EVENT_AS(MouseReleased) || EVENT_AS(Focus))
        keys->direction = keys->is_dragging = 0;
    if (timeline->is_comparing)
        return false;
    if (key_down && key_down->key && !key_down->is_repeat)
        return press(timeline, key_down->key);
    if (moved && keys->is_dragging)
        drag_to(timeline, moved->x);
    if (!click || !(is_stopped(timeline) || timeline->running.is_replayed) ||
        !tecs_timeline_strip_holds(timeline, click->x, click->y))
        return false;
    drag_to(timeline, click->x);
    return true;
}
