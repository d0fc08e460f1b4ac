// The requests `systems` and `switch`. The world counts each system's seconds, and this takes their differences from
// frame to frame.
#include "devtools/inspect/state.h"
#include "ecs/schedule/system.h"

#include <math.h>

static const double period_seconds = 0.125;

// ---- Timing ----

static tecs_system_times *times_of(const tecs_profile_history *history, const tecs_system *system)
{
    uint32_t found = tecs_index_find(&history->by_name, system->name_hash);
    return found ? &history->systems.at[found - 1] : NULL;
}

static void add_times(tecs_profile_history *history, const tecs_system *system)
{
    if (ARRAY_RESERVE(history->systems, (size_t)history->systems.count + 1) &&
        tecs_index_add(&history->by_name, system->name_hash, history->systems.count + 1))
        history->systems.at[history->systems.count++] =
            (tecs_system_times){.runs = system->runs, .seconds = system->seconds};
}

static void begin_period(tecs_profile_history *history)
{
    history->newest = (history->newest + 1) % TECS_TIMED_PERIODS;
    history->periods[history->newest] = (tecs_timed_period){0};
    ARRAY_EACH (times, history->systems)
        times->periods[history->newest] = (tecs_system_period){0};
}

void tecs_sample_systems(tecs_inspector *inspector, double frame_seconds)
{
    tecs_profile_history *history = &inspector->profile;
    if (!history->is_on)
        return;
    if (!inspector->world->schedule.profiling) // F3 and the game may turn it off
        tecs_profile(inspector->world, true);
    if (frame_seconds > 0) {
        if (history->periods[history->newest].seconds >= period_seconds)
            begin_period(history);
        history->periods[history->newest].frames++;
        history->periods[history->newest].seconds += frame_seconds;
    }
    ARRAY_EACH (each, inspector->world->schedule.systems) {
        const tecs_system *system = *each;
        tecs_system_times *times = times_of(history, system);
        if (system->status != SYSTEM_ACTIVE)
            continue;
        if (!times) {
            add_times(history, system);
            continue;
        }
        bool was_reset = system->runs < times->runs || system->seconds < times->seconds; // by tecs_profile or a reload
        float seconds = frame_seconds > 0 ? (float)(system->seconds - (was_reset ? 0 : times->seconds)) : 0;
        tecs_system_period *period = &times->periods[history->newest];
        period->sum += seconds;
        period->longest = fmaxf(period->longest, seconds);
        times->runs = system->runs;
        times->seconds = system->seconds;
    }
}

// ---- systems ----

static void put_milliseconds(tecs_json_writer *out, const char *key, double seconds)
{
    tecs_json_put_number(out, key, round(seconds * 1e7) / 1e4);
}

static void write_times(tecs_json_writer *out, const tecs_profile_history *history, const tecs_system_times *times)
{
    double sum = 0, longest = 0, frames = 0;
    tecs_json_begin_list(out, "history");
    for (uint32_t age = 1; times && age <= TECS_TIMED_PERIODS; age++) {
        uint32_t at = (history->newest + age) % TECS_TIMED_PERIODS;
        if (!history->periods[at].frames)
            continue;
        put_milliseconds(out, NULL, (double)times->periods[at].sum / history->periods[at].frames);
        sum += times->periods[at].sum;
        longest = fmax(longest, times->periods[at].longest);
        frames += history->periods[at].frames;
    }
    tecs_json_end_list(out);
    put_milliseconds(out, "ms", frames ? sum / frames : 0);
    put_milliseconds(out, "max_ms", longest);
}

static void write_system(tecs_ask *ask, const tecs_profile_history *history, const tecs_system *system)
{
    tecs_json_begin_object(ask->out, NULL);
    tecs_json_put_text(ask->out, "name", system->name);
    tecs_json_put_text(ask->out, "label", system->label);
    tecs_json_put_bool(ask->out, "enabled", !system->switched_off);
    write_times(ask->out, history, times_of(history, system));
    tecs_json_end_object(ask->out);
}

// Writes the phase, if it has systems, and then those below it.
static void write_phase(tecs_ask *ask, const tecs_profile_history *history, tecs_phase phase)
{
    const tecs_phase_node *node = ask->world->schedule.phases.at[phase];
    if (node->stale && !node->open_cursors)
        tecs_systems_sort(ask->world, phase);
    if (node->systems.count) {
        tecs_json_begin_object(ask->out, NULL);
        tecs_json_put_text(ask->out, "name", node->name);
        tecs_json_put_bool(ask->out, "enabled", node->enabled);
        tecs_json_begin_list(ask->out, "systems");
        ARRAY_EACH (system, node->systems)
            write_system(ask, history, *system);
        tecs_json_end_list(ask->out);
        tecs_json_end_object(ask->out);
    }
    for (tecs_phase child = node->first_child; child; child = ask->world->schedule.phases.at[child]->next_sibling)
        write_phase(ask, history, child);
}

bool tecs_answer_systems(tecs_ask *ask, void *user)
{
    tecs_inspector *inspector = user;
    tecs_profile_history *history = &inspector->profile;
    if (!history->is_on) { // the first answer waits for a frame to time
        history->is_on = ask->again = true;
        tecs_sample_systems(inspector, 0);
        return true;
    }
    double seconds = 0;
    for (int i = 0; i < TECS_TIMED_PERIODS; i++)
        seconds += history->periods[i].seconds;
    tecs_json_put_number(ask->out, "seconds", round(seconds * 1e3) / 1e3);
    tecs_json_begin_list(ask->out, "phases");
    for (tecs_phase phase = TECS_STARTUP_GROUP; phase < ask->world->schedule.phases.count; phase++)
        if (!ask->world->schedule.phases.at[phase]->parent)
            write_phase(ask, history, phase);
    tecs_json_end_list(ask->out);
    return true;
}

// ---- switch ----

// These begin and end the steps of drawing, so none can do without the others.
static bool holds_frame_together(const tecs_system *system)
{
    static const char *const prefixes[] = {"gfx.", "native.", "love.", "dev."};
    bool is_drawing = system->phase >= TECS_RENDER_GROUP && system->phase <= TECS_RENDER_LAST;
    for (size_t i = 0; is_drawing && i < COUNT_OF(prefixes); i++)
        if (!strncmp(system->name, prefixes[i], strlen(prefixes[i])))
            return strcmp(system->name, "love.draw") != 0;
    return false;
}

bool tecs_answer_switch(tecs_ask *ask, void *inspector)
{
    (void)inspector;
    const char *name = tecs_json_text_at(ask->arguments, "system");
    bool enabled = tecs_json_bool_at(ask->arguments, "enabled", true);
    tecs_system *system = tecs_system_named(ask->world, name);
    if (!system)
        return tecs_fail("there is no system called %.100s", name);
    if (!enabled && holds_frame_together(system))
        return tecs_fail("%s cannot be switched off, since the engine needs it to show a frame", name);
    system->switched_off = !enabled;
    return true;
}
