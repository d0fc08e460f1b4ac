// Drawing a game that a fault has paused.
#include "devtools/ingame/tools.h"

#include "app/app.h"

#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/replug.h>
#include <tecs/gfx/host.h>

void tecs_draw_paused(tecs_app *app, const char *on_top)
{
    tecs_world *world = tecs_app_world(app);
    tecs_gfx_skip(world, app->skipping = false); // the fault may have come in a frame that was not to be seen
    tecs_run_system(world, "gfx.begin", 0);
    tecs_run_system(world, "gfx.scene", 0);
    if (app->has_timeline)
        tecs_run_system(world, "dev.timeline", 0);
    if (on_top)
        tecs_run_system(world, on_top, 0);
    tecs_run_system(world, "gfx.overlay", 0);
}
