// A shipped game from start to end.
#include "hosts/sdl/native.h"
#include "os/os.h"

#include <tecs/ecs/system.h>

int tecs_main(const tecs_config *config, int argc, char **argv)
{
    tecs_native native;
    if (!tecs_native_open(&native, config, argc, argv))
        return 1;
    tecs_add_plugin(native.world, config->game);
    tecs_startup(native.world);

    tecs_app_status status;
    do {
        tecs_update(native.world, tecs_native_begin_frame(&native));
        status = tecs_app_end_frame(native.app);
    } while (status == TECS_APP_RUNNING);

    if (status == TECS_APP_RESTART)
        tecs_native_save(&native);
    tecs_shutdown(native.world);
    int code = tecs_native_close(&native);
    if (status != TECS_APP_RESTART)
        return code;
    tecs_os_become(native.executable.text, argv);
    fprintf(stderr, "cannot restart: %s\n", tecs_error());
    return 1;
}
