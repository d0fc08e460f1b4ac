// A shipped game from start to end.
#include "hosts/sdl/host.h"
#include "os/os.h"

#include <tecs/ecs/system.h>

int tecs_main(const tecs_config *config, int argc, char **argv)
{
    tecs_sdl_host host;
    if (!tecs_sdl_open(&host, config, argc, argv))
        return 1;
    tecs_add_plugin(host.world, config->game);
    tecs_startup(host.world);

    tecs_app_status status;
    do {
        tecs_update(host.world, tecs_sdl_begin_frame(&host));
        status = tecs_app_end_frame(host.app);
    } while (status == TECS_APP_RUNNING);

    if (status == TECS_APP_RESTART)
        tecs_sdl_save(&host);
    tecs_shutdown(host.world);
    int code = tecs_sdl_close(&host);
    if (status != TECS_APP_RESTART)
        return code;
    tecs_os_become(host.executable.text, argv);
    tecs_log("cannot restart: %s", tecs_error());
    return 1;
}
