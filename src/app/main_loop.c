// The main loop where the process owns it.
#include "app/main_loop.h"

int tecs_run_host(const tecs_host *host)
{
    if (!host->init(host->user))
        return 1;
    while (host->frame(host->user))
        continue;
    return host->quit(host->user);
}
