// The C host's share of the input loop: saving the world at its start, and restoring it for each round.
#include "hosts/sdl/dev/dev_host.h"

#include <tecs/ecs/snapshot.h>

static bool restore_start(dev_host *host)
{
    tecs_sdl_host *sdl = &host->sdl;
    sdl->wanted_width = sdl->width;
    sdl->wanted_height = sdl->height;
    return tecs_restore(sdl->world, host->loop.snapshot.data, host->loop.snapshot.size);
}

void tecs_dev_update_loop(void *user)
{
    dev_host *host = user;
    tecs_path path;
    bool pressed = host->loop.pressed && tecs_path_join(&path, host->root.text, ".tecs/loop");
    host->loop.pressed = false;
    tecs_loop_task task = tecs_input_loop_update(host->sdl.app, pressed, pressed ? path.text : NULL);
    if ((task == TECS_LOOP_SAVE && !tecs_save(host->sdl.world, &host->loop.snapshot, NULL)) ||
        (task == TECS_LOOP_RESTORE && !restore_start(host)))
        tecs_input_loop_leave(host->sdl.app, tecs_error());
}
