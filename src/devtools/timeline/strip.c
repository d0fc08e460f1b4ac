// The strip at the foot of the window, which shows whenever the game is not simply being played.
#include "devtools/timeline/state.h"

#include "os/os.h"
#include "render/gfx.h"

#include <inttypes.h>
#include <math.h>
#include <tecs/ecs/order.h>
#include <tecs/gfx.h>

// In the window's units.
static const float widest = 620, height = 62, margin = 8, padding = 10, track_height = 6, knob_radius = 6;

static const Tint panel_color = {0.07F, 0.08F, 0.1F, 0.88F}, track_color = {1, 1, 1, 0.22F},
                  played_color = {0.3F, 0.65F, 1, 1}, text_color = {1, 1, 1, 1}, hint_color = {0.7F, 0.74F, 0.8F, 1};

tecs_vec2 tecs_timeline_window_size(const tecs_timeline *timeline)
{
    const tecs_target *target = &tecs_gfx_of(timeline->world, __func__)->target;
    float density = or_default(target->density, 1);
    return (tecs_vec2){(float)target->width / density, (float)target->height / density};
}

static tecs_bounds panel_of(const tecs_timeline *timeline)
{
    tecs_vec2 window = tecs_timeline_window_size(timeline);
    float width = fminf(widest, window.x - 2 * margin), left = roundf((window.x - width) / 2);
    return (tecs_bounds){left, window.y - margin - height, left + width, window.y - margin};
}

bool tecs_timeline_strip_holds(const tecs_timeline *timeline, float x, float y)
{
    tecs_bounds panel = panel_of(timeline);
    return x >= panel.left && x < panel.right && y >= panel.top && y < panel.bottom;
}

uint64_t tecs_timeline_strip_frame(const tecs_timeline *timeline, float x)
{
    tecs_bounds panel = panel_of(timeline);
    double share = (x - panel.left - padding) / (panel.right - panel.left - 2 * padding);
    uint64_t first = tecs_timeline_first(timeline), last = tecs_history_last(&timeline->history);
    return first + (uint64_t)round(fmin(fmax(share, 0), 1) * (double)(last - first));
}

// ---- The words ----

static const char *state_of(const tecs_timeline *timeline)
{
    if (timeline->app->suspended)
        return "Faulted";
    if (timeline->is_paused)
        return "Paused";
    if (timeline->loop.has_end)
        return "Looping";
    return timeline->running.is_replayed ? "Replaying" : "Playing";
}

static void write_title(const tecs_timeline *timeline, char *text, size_t size)
{
    const tecs_history *history = &timeline->history;
    double ago =
        tecs_history_seconds(history, tecs_history_last(history)) - tecs_history_seconds(history, timeline->frame);
    int length = snprintf(text, size, "%s    frame %" PRIu64, state_of(timeline), timeline->frame);
    if (ago > 0)
        length += snprintf(text + length, size - length, "    %.2f s ago", ago);
    if (timeline->speed < 1)
        snprintf(text + length, size - length, "    speed %.3g", timeline->speed);
}

static const char *hint_of(const tecs_timeline *timeline)
{
    if (tecs_os_seconds() < timeline->keys.notice_until)
        return timeline->keys.notice;
    if (*timeline->failure)
        return timeline->failure;
    if (*timeline->schedule.note && tecs_timeline_first(timeline) == tecs_history_last(&timeline->history))
        return timeline->schedule.note;
    if (timeline->app->suspended)
        return "Left: a frame back    Shift: a second    F10: save a recording";
    if (timeline->is_paused)
        return "Left, Right: a frame    Shift: a second    F6: play    Enter: take over    F7: slow    F10: save";
    if (timeline->loop.has_end)
        return "F5: take over    F6: pause    F7: slow";
    return timeline->running.is_replayed ? "F6: pause    Enter: take over    F7: slow" : "F6: pause    F7: slow";
}

// ---- Drawing ----

static void draw_box(tecs_world *world, tecs_bounds box, float radius, const Tint *tint)
{
    tecs_draw(world, TECS(Transform2D, .x = box.left, .y = box.top), TECS(Pivot, .x = 0, .y = 0), TECS_FROM(Tint, tint),
              TECS(Rectangle, .width = box.right - box.left, .height = box.bottom - box.top, .corner_radius = radius));
}

// A line that is too long for the panel is made smaller.
static void draw_line(tecs_world *world, tecs_bounds panel, float y, Text text, const Tint *tint)
{
    text.size *= fminf((panel.right - panel.left - 2 * padding) / tecs_text_measure(&text).width, 1);
    tecs_draw(world, TECS(Transform2D, .x = panel.left + padding, .y = panel.top + y), TECS_FROM(Text, &text),
              TECS_FROM(Tint, tint));
}

static void draw_track(const tecs_timeline *timeline, tecs_bounds panel)
{
    uint64_t first = tecs_timeline_first(timeline), last = tecs_history_last(&timeline->history);
    float share = last > first ? (float)(timeline->frame - first) / (float)(last - first) : 1;
    float left = panel.left + padding, right = panel.right - padding, knob = left + (right - left) * share;
    float middle = panel.top + height / 2 + 1, top = middle - track_height / 2, bottom = middle + track_height / 2;
    draw_box(timeline->world, (tecs_bounds){left, top, right, bottom}, track_height / 2, &track_color);
    draw_box(timeline->world, (tecs_bounds){left, top, knob, bottom}, track_height / 2, &played_color);
    draw_box(timeline->world,
             (tecs_bounds){knob - knob_radius, middle - knob_radius, knob + knob_radius, middle + knob_radius},
             knob_radius, &text_color);
}

static void draw_strip(tecs_world *world, float dt)
{
    (void)dt;
    const tecs_timeline *timeline = tecs_user(world);
    if (!timeline->is_paused && !timeline->app->suspended && !timeline->running.is_replayed && timeline->speed == 1)
        return;
    tecs_bounds panel = panel_of(timeline);
    if (tecs_app_headless() || panel.right - panel.left < 4 * padding)
        return;
    char title[128];
    write_title(timeline, title, sizeof title);
    draw_box(world, panel, 6, &panel_color);
    draw_line(world, panel, 6, (Text){.text = title, .size = 14}, &text_color);
    draw_track(timeline, panel);
    draw_line(world, panel, 42, (Text){.text = hint_of(timeline), .size = 12}, &hint_color);
}

bool tecs_timeline_install_strip(tecs_timeline *timeline)
{
    return tecs_add_system(timeline->world, .name = "dev.timeline", .phase = TECS_POST_RENDER,
                           .order = TECS_ORDER_DEV_OVERLAY + 1, .run = draw_strip, .user = timeline);
}
