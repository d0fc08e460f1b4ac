// F5 marks the start of a loop, then its end, and then leaves it. A loop puts the world back and replays the input.
#include "hosts/sdl/dev/dev_host.h"

#include <tecs/ecs/snapshot.h>

static bool go_back(dev_host *host)
{
    tecs_sdl_host *sdl = &host->sdl;
    sdl->wanted_width = sdl->width;
    sdl->wanted_height = sdl->height;
    return tecs_restore(sdl->world, host->loop.snapshot.data, host->loop.snapshot.size);
}

void tecs_dev_follow_loop(dev_host *host)
{
    tecs_path path;
    bool asked = host->loop.asked && tecs_path_join(&path, host->root.text, ".tecs/loop");
    host->loop.asked = false;
    tecs_loop_task task = tecs_app_follow_loop(host->sdl.app, asked, asked ? path.text : NULL);
    if ((task == TECS_LOOP_SAVE && !tecs_save(host->sdl.world, &host->loop.snapshot, NULL)) ||
        (task == TECS_LOOP_RESTORE && !go_back(host)))
        tecs_app_leave_loop(host->sdl.app, tecs_error());
}
