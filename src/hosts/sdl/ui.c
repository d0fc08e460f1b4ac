// The interface in a C game: the host plays its sounds, and applies the player's settings.
#include "hosts/sdl/host.h"

#include <tecs/audio.h>
#include <tecs/ecs.h>
#include <tecs/ui.h>

// Only what the player has changed is set, so the game's own volumes and fades hold until then.
static void apply(tecs_world *world, const tecs_ui_settings *now, const tecs_ui_settings *before)
{
    if (now->master != before->master)
        tecs_set_bus_volume(world, "master", now->master);
    if (now->music != before->music)
        tecs_set_bus_volume(world, "music", now->music);
    if (now->sound != before->sound)
        tecs_set_bus_volume(world, "sound", now->sound);
    if (now->fullscreen != before->fullscreen)
        tecs_set_fullscreen(world, now->fullscreen);
}

static void serve(tecs_world *world, float dt)
{
    (void)dt;
    for (tecs_ui_request request; tecs_ui_next_request(world, &request);) {
        tecs_sound sound = request.sound ? tecs_sound_load(world, request.sound) : (tecs_sound){0};
        if (sound.id)
            tecs_sound_play(world, sound);
        if (!request.sound)
            apply(world, &request.settings, &request.before);
    }
}

bool tecs_ui_install_raw(tecs_world *world, const tecs_ui_theme *theme)
{
    bool needs_system;
    if (!tecs_sdl_of(world, "tecs_ui_install") || !tecs_ui_attach(world, theme, &needs_system))
        return false;
    if (!needs_system)
        return true;
    const char *path = tecs_save_path(world, "settings.txt");
    bool loaded = path && tecs_ui_load_settings(world, path, tecs_window(world).fullscreen);
    serve(world, 0);
    return tecs_add_system(world, .name = "ui.host", .phase = TECS_LAST, .run = serve) && loaded;
}
