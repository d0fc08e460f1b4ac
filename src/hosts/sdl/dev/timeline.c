// The C host's share of the timeline: saving and restoring the world, and what is heard and saved in the past.
#include "hosts/sdl/dev/dev_host.h"

#include "ecs/snapshot/whole.h"
#include "ecs/world.h"

#include <tecs/ecs/replug.h>

static const double seconds_per_variable_byte = 0.1e-9; // to compare it with its first value

// ---- Between frames ----

static void save(void *user)
{
    dev_host *host = user;
    tecs_hold_errors(host->sdl.world); // a game that never saves may well have a world that cannot be saved
    bool saved = tecs_save_whole(host->sdl.world, host->timeline_task.world) &&
                 tecs_variables_save(&host->variables, host->timeline_task.variables);
    host->timeline_task_done = tecs_release_errors(host->sdl.world) && saved;
}

static void restore(void *user)
{
    dev_host *host = user;
    const tecs_buffer *snapshot = host->timeline_task.world;
    host->sdl.audio->is_muted = true;
    if (host->timeline_task.variables) // first, so that the game's own handlers have the last word
        tecs_variables_restore(&host->variables, host->timeline_task.variables);
    host->timeline_task_done = tecs_restore_whole(host->sdl.world, snapshot->data, snapshot->size);
}

// What a restore drops has been said by the reload that dropped it, and would be said again for each frame of a drag.
static const char *carry_out_task(dev_host *host)
{
    tecs_restore_log *log = &host->sdl.world->snapshot.log;
    tecs_note_fn *on_note = log->on_note;
    log->on_note = NULL;
    bool survived = tecs_dev_run_guarded(host, host->timeline_task.restores ? restore : save, FRAME_FAULTED);
    log->on_note = log->on_note ? log->on_note : on_note;
    return !survived ? "the game has faulted" : host->timeline_task_done ? NULL : tecs_error();
}

void tecs_dev_run_timeline(dev_host *host)
{
    if (!host->timeline)
        return;
    if (tecs_timeline_leave_fault(host->timeline, host->condition == FRAME_FAULTED))
        tecs_dev_set_condition(host, RUNNING);
    tecs_timeline_set_host_cost(host->timeline, (double)host->variables.bytes * seconds_per_variable_byte);
    while (tecs_timeline_next_task(host->timeline, &host->timeline_task))
        tecs_timeline_finish_task(host->timeline, carry_out_task(host));
}

void tecs_dev_begin_timeline_frame(dev_host *host)
{
    tecs_timeline_frame frame;
    if (!host->timeline)
        return;
    tecs_timeline_begin_frame(host->timeline, &frame);
    host->sdl.audio->is_muted = frame.is_muted;
    if (host->sdl.audio_device &&
        frame.is_muted != (SDL_GetAudioDeviceStatus(host->sdl.audio_device) == SDL_AUDIO_PAUSED))
        SDL_PauseAudioDevice(host->sdl.audio_device, frame.is_muted);
}

// ---- The hooks ----

static bool next_event(void *user, tecs_value *event)
{
    return tecs_timeline_next_event(((dev_host *)user)->timeline, event);
}

static bool takes_event(void *user, tecs_value event)
{
    return tecs_timeline_takes(((dev_host *)user)->timeline, event);
}

static const char *save_folder(void *user)
{
    dev_host *host = user;
    tecs_path identity;
    if (!*host->save_copy.text) {
        snprintf(identity.text, sizeof identity.text, "%.4000s-timeline", host->sdl.identity.text);
        if (!tecs_sdl_find_replay_folder(&host->save_copy, &identity) ||
            !tecs_timeline_watch_saves(host->timeline, host->sdl.save_folder.text, host->save_copy.text))
            *host->save_copy.text = 0;
    }
    return tecs_timeline_uses_copy(host->timeline) ? host->save_copy.text : host->sdl.save_folder.text;
}

void tecs_dev_install_timeline(dev_host *host)
{
    host->timeline = tecs_timeline_install(host->sdl.app);
    if (!host->timeline)
        return;
    host->sdl.hooks.next_event = next_event;
    host->sdl.hooks.takes_event = takes_event;
    host->sdl.hooks.save_folder = save_folder;
}
