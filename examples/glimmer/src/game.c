// The picture, the controls, and the parts in the order in which their systems run.
#include "glimmer.h"

void game(tecs_world *world)
{
    tecs_render_config *picture = tecs_pipeline(world);
    picture->virtual_height = 240;
    picture->pixel_mode = true;
    picture->bloom = (tecs_bloom){.enabled = true, .intensity = 0.7F, .radius = 1};

    tecs_bind_action(world, "left", "scancode:left scancode:a gamepad:dpleft axis:leftx-");
    tecs_bind_action(world, "right", "scancode:right scancode:d gamepad:dpright axis:leftx+");
    tecs_bind_action(world, "up", "scancode:up scancode:w gamepad:dpup axis:lefty-");
    tecs_bind_action(world, "down", "scancode:down scancode:s gamepad:dpdown axis:lefty+");
    tecs_bind_action(world, "swing", "key:space scancode:x gamepad:a");
    tecs_bind_action(world, "dash", "key:lshift key:rshift scancode:z gamepad:b");
    tecs_bind_action(world, "choose", "key:return key:space gamepad:a");
    tecs_bind_action(world, "pause", "key:escape gamepad:start");

    effects_plugin(world);
    cave_plugin(world);
    hero_plugin(world);
    monsters_plugin(world);
    kegs_plugin(world);
    creatures_plugin(world);
    things_plugin(world);
    hud_plugin(world);
    screens_plugin(world);
}
