// The picture, the controls, and the parts in the order in which their systems run.
#include "glimmer.h"

static const struct {
    const char *action, *controls[MOST_PLAYERS];
} bindings[] = {
    {"up", {"scancode:w gamepad:dpup axis:lefty-", "scancode:up gamepad:dpup axis:lefty-"}},
    {"down", {"scancode:s gamepad:dpdown axis:lefty+", "scancode:down gamepad:dpdown axis:lefty+"}},
    {"left", {"scancode:a gamepad:dpleft axis:leftx-", "scancode:left gamepad:dpleft axis:leftx-"}},
    {"right", {"scancode:d gamepad:dpright axis:leftx+", "scancode:right gamepad:dpright axis:leftx+"}},
    {"swing", {"key:space gamepad:a", "key:return gamepad:a"}},
    {"dash", {"key:lshift gamepad:b", "key:rshift gamepad:b"}},
};

void game(tecs_world *world)
{
    tecs_render_config *picture = tecs_pipeline(world);
    picture->virtual_height = 240;
    picture->pixel_mode = true;
    picture->bloom = (tecs_bloom){.enabled = true, .intensity = 0.7F, .radius = 1};
    tecs_set_window_icon(world, tecs_image_load(world, "assets/icon.png"));

    tecs_set_player_count(world, MOST_PLAYERS);
    tecs_bind_action(world, "pause", "key:escape gamepad:start");
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++)
        for (int player = 1; player <= MOST_PLAYERS; player++)
            tecs_bind_player_action(world, player, bindings[i].action, bindings[i].controls[player - 1]);

    options_plugin(world);
    effects_plugin(world);
    cave_plugin(world);
    views_plugin(world);
    hero_plugin(world);
    monsters_plugin(world);
    kegs_plugin(world);
    crates_plugin(world);
    creatures_plugin(world);
    things_plugin(world);
    hud_plugin(world);
    talk_plugin(world);
    slots_plugin(world);
    screens_plugin(world);
}
