// The host's side of sound.
#pragma once

#include "assets/registry.h"
#include "audio/mixer.h"

#include <SDL.h>

typedef struct tecs_audio {
    tecs_world *world;
    bool may_open;            // a device, when the game first plays something
    SDL_AudioDeviceID device; // 0 while there is none
    tecs_mixer mixer;
    uint64_t plays;
    tecs_assets sounds;
    tecs_path music_path;
} tecs_audio;

bool tecs_audio_install(tecs_audio *audio, tecs_world *world, bool audible); // on a {0}
void tecs_audio_close(tecs_audio *audio);
void tecs_audio_lose(tecs_audio *audio, SDL_AudioDeviceID device); // it was unplugged, so another is tried
void tecs_audio_pass(tecs_audio *audio, double dt);         // without a device, so that sounds end when they would
int tecs_audio_reload(tecs_audio *audio, const char *path); // as tecs_app_reload_asset
