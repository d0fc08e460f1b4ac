// Tiled maps as a part of the engine.
#include "ecs/part.h"
#include "tiled/maps.h"

#include <tecs/tiled.h>

static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    return tecs_tiled_install(world);
}

// A broken map is reported to the world, where tecs_app_reload_asset collects the error.
static int reload_asset(tecs_world *world, const char *path)
{
    return tecs_tiled_reload(world, path);
}

const tecs_part tecs_part_tiled = {
    .install = install, .reload_asset = reload_asset, .rebind = tecs_tiled_rebind, .preloader = &tecs_map_preloader};
