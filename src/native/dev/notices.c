// Saying which edits of a save the running game cannot show, and which values it could not keep.
#include "native/dev/host.h"

#include <tecs/ecs/replug.h>

void tecs_dev_tell_misses(const dev_host *host)
{
    static const tecs_dev_notice notices[] = {[TECS_MISS_SPAWNS] = TECS_DEV_SPAWNS,
                                              [TECS_MISS_DEFAULT] = TECS_DEV_DEFAULT,
                                              [TECS_MISS_RETYPED] = TECS_DEV_RETYPED,
                                              [TECS_MISS_REMOVED] = TECS_DEV_REMOVED};
    for (tecs_replug_miss miss; tecs_replug_take_miss(host->native.world, &miss);)
        tecs_dev_tell(notices[miss.kind], miss.name);
}
