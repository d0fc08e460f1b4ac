// The request `stats`, and what the inspector notes of each frame.
#include "devtools/inspect/state.h"
#include "ecs/world.h"
#include "os/os.h"

#include <math.h>
#include <stdio.h>

// ---- Errors that the engine reports ----

static void note_error(tecs_world *world, const char *message, void *user)
{
    tecs_inspector *inspector = user;
    snprintf(inspector->engine_error, sizeof inspector->engine_error, "%s", message);
    if (inspector->next_handler)
        inspector->next_handler(world, message, inspector->next_handler_user);
}

void tecs_watch_errors(tecs_inspector *inspector)
{
    inspector->next_handler = inspector->world->on_error;
    inspector->next_handler_user = inspector->world->on_error_user;
    tecs_on_error(inspector->world, note_error, inspector);
}

void tecs_unwatch_errors(tecs_inspector *inspector)
{
    if (inspector->world->on_error == note_error)
        tecs_on_error(inspector->world, inspector->next_handler, inspector->next_handler_user);
}

// ---- Frames ----

void tecs_note_frame(tecs_inspector *inspector)
{
    // A host raises such errors in its own language, where the game either handles them or faults.
    if (*inspector->engine_error && !inspector->has_host)
        inspector->mailbox->report(inspector->mailbox->session, inspector->engine_error);
    *inspector->engine_error = 0;

    double now = tecs_os_seconds();
    uint64_t frame = tecs_time(inspector->world)->frames;
    double seconds = inspector->last_seconds && frame == inspector->last_frame + 1 ? now - inspector->last_seconds : 0;
    if (seconds > 0) // a mean over the last half second or so
        inspector->frame_seconds +=
            (seconds - inspector->frame_seconds) * (inspector->frame_seconds > 0 ? fmin(2 * seconds, 1) : 1);
    inspector->last_frame = frame;
    inspector->last_seconds = now;
    tecs_sample_systems(inspector, seconds);
}

bool tecs_answer_stats(tecs_ask *ask, void *user)
{
    const tecs_inspector *inspector = user;
    tecs_json_writer *out = ask->out;
    tecs_dev_status status = inspector->mailbox->status(inspector->mailbox->session);
    tecs_world_stats stats = tecs_stats(ask->world);
    tecs_json_put_uint(out, "frame", tecs_time(ask->world)->frames);
    tecs_json_put_number(out, "time", tecs_time(ask->world)->time);
    tecs_json_put_number(out, "fps", inspector->frame_seconds > 0 ? round(10 / inspector->frame_seconds) / 10 : 0);
    tecs_json_put_number(out, "frame_ms", round(inspector->frame_seconds * 1e5) / 100);
    tecs_json_put_uint(out, "entities", stats.entities);
    tecs_json_put_uint(out, "archetypes", stats.archetypes);
    tecs_json_put_uint(out, "systems", stats.systems);
    tecs_json_put_bool(out, "paused", inspector->hooks.is_paused && inspector->hooks.is_paused(inspector->hooks.user));
    tecs_json_put_bool(out, "faulted", status.is_faulted);
    tecs_json_put_text(out, "error", status.error);
    tecs_json_put_uint(out, "run", status.run);
    tecs_json_put_uint(out, "reloads", status.reloads);
    tecs_json_put_uint(out, "log_lines", status.log_lines);
    return true;
}
