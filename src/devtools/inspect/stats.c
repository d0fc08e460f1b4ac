// The request `stats`.
#include "app/app.h"
#include "devtools/inspect/state.h"

#include <tecs/ecs.h>

bool tecs_answer_stats(tecs_ask *ask, void *user)
{
    const tecs_inspector *inspector = user;
    tecs_json_writer *out = ask->out;
    tecs_dev_status status = inspector->mailbox->status(inspector->mailbox->session);
    tecs_world_stats stats = tecs_stats(ask->world);
    tecs_json_put_uint(out, "frame", tecs_time(ask->world)->frames);
    tecs_json_put_number(out, "time", tecs_time(ask->world)->time);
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
