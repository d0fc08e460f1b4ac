// F5 marks the start of a loop, then its end, and then leaves it. A loop puts the world back and replays the input.
#include "hosts/sdl/dev/host.h"

#include <tecs/ecs/snapshot.h>

static bool go_back(dev_host *host)
{
    tecs_native *native = &host->native;
    native->wanted_width = native->width;
    native->wanted_height = native->height;
    return tecs_restore(native->world, host->loop.snapshot.data, host->loop.snapshot.size);
}

void tecs_dev_follow_loop(dev_host *host)
{
    tecs_path tape;
    bool asked = host->loop.asked && tecs_path_join(&tape, host->root.text, ".tecs/loop");
    host->loop.asked = false;
    tecs_loop_task task = tecs_app_follow_loop(host->native.app, asked, asked ? tape.text : NULL);
    if ((task == TECS_LOOP_SAVE && !tecs_save(host->native.world, &host->loop.snapshot, NULL)) ||
        (task == TECS_LOOP_RESTORE && !go_back(host)))
        tecs_app_leave_loop(host->native.app, tecs_error());
}
