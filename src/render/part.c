// The renderer as a part of the engine.
#include "ecs/part.h"

#include <tecs/app.h>
#include <tecs/gfx/host.h>
#include <tecs/gfx/image.h>

static bool install(tecs_world *world, const tecs_config *config)
{
    return tecs_gfx_install(world, &config->render);
}

static void print_stats(tecs_world *world, FILE *out)
{
    tecs_render_stats drawn = tecs_gfx_stats(world);
    fprintf(out, "%zu draws, %zu quads, %zu of %zu chunks, %zu lights\n", drawn.draws, drawn.quads_drawn,
            drawn.chunks_drawn, drawn.chunks, drawn.lights_drawn);
    fprintf(out, "%zu bytes uploaded\n",
            drawn.instance_bytes + drawn.grid_bytes + drawn.order_bytes + drawn.image_bytes);
}

const tecs_part tecs_part_render = {
    .install = install,
    .name_handles = tecs_gfx_name_handles,
    .reload_asset = tecs_gfx_reload,
    .print_stats = print_stats,
};
