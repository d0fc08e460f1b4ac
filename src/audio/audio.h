// A world's sounds and music. The host supplies only the device, which pulls samples from the mixer.
#pragma once

#include "assets/registry.h"
#include "audio/mixer.h"
#include "ecs/part.h"

// The host's sound output. Without one, as in a headless run, this is {0} and all works in silence.
typedef struct tecs_audio_device {
    void (*open)(void *user); // called before anything plays, so that a silent game never opens a device
    void (*lock)(void *user); // keeps the device from calling tecs_mixer_mix until `unlock`
    void (*unlock)(void *user);
    void *user;
} tecs_audio_device;

typedef struct tecs_audio {
    tecs_world *world;
    tecs_audio_device device; // the host must close it before the world is destroyed
    tecs_mixer mixer;
    uint64_t plays; // how many sounds and pieces of music have been started
    tecs_assets sounds;
    tecs_path music_path;
} tecs_audio;

extern const tecs_part tecs_part_audio;

tecs_audio *tecs_audio_of(tecs_world *world, const char *caller); // NULL, after a report, if the world has no audio

// Mixes `dt` seconds and drops them. A host calls this while no device does, so that sounds still end in time.
void tecs_audio_skip(tecs_audio *audio, double dt);

// ---- For sounds.c and music.c ----

void tecs_audio_open_device(const tecs_audio *audio);
void tecs_audio_lock(const tecs_audio *audio);
void tecs_audio_unlock(const tecs_audio *audio);

extern const tecs_asset_kind tecs_sound_kind;
int tecs_music_reload(tecs_audio *audio, const char *path); // as a part's reload_asset
