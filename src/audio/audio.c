// Audio as a part of the engine, and its calls to the host's device.
#include "audio/audio.h"

#include "assets/snapshot.h"
#include "base/memory.h"

#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>

static const char attachment[] = "tecs.audio";

tecs_audio *tecs_audio_of(tecs_world *world, const char *caller)
{
    if (tecs_refuse_in_parallel(world, caller))
        return NULL;
    tecs_audio *audio = tecs_attached(world, attachment);
    if (!audio)
        tecs_report(world, "%s: the world is not that of tecs_main", caller);
    return audio;
}

// ---- The device ----

void tecs_audio_open_device(const tecs_audio *audio)
{
    if (audio->device.open)
        audio->device.open(audio->device.user);
}

void tecs_audio_lock(const tecs_audio *audio)
{
    if (audio->device.lock)
        audio->device.lock(audio->device.user);
}

void tecs_audio_unlock(const tecs_audio *audio)
{
    if (audio->device.unlock)
        audio->device.unlock(audio->device.user);
}

void tecs_audio_skip(tecs_audio *audio, double dt)
{
    enum {
        BLOCK = 1024
    };
    tecs_sample unheard[BLOCK];
    if (audio->plays)
        for (int left = (int)(dt * TECS_SAMPLE_RATE); left > 0; left -= BLOCK)
            tecs_mixer_mix(&audio->mixer, unheard, left < BLOCK ? left : BLOCK);
}

// ---- The part ----

static void release(void *object)
{
    tecs_audio *audio = object;
    tecs_sound_decoder_close(audio->mixer.music.decoder);
    tecs_assets_free(&audio->sounds);
    tecs_free(audio);
}

static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    tecs_audio *audio = tecs_calloc(1, sizeof *audio);
    if (!audio)
        return tecs_out_of_memory(NULL);
    audio->world = world;
    audio->sounds = (tecs_assets){.kind = &tecs_sound_kind, .owner = audio};
    if (!tecs_attach(world, attachment, audio, release)) {
        release(audio);
        return false;
    }
    return tecs_assets_name_handles(world, &audio->sounds, TECS_TYPE(tecs_sound));
}

static int reload_asset(tecs_world *world, const char *path)
{
    tecs_audio *audio = tecs_attached(world, attachment);
    int sounds = tecs_assets_reload(world, &audio->sounds, path);
    int music = sounds < 0 ? -1 : tecs_music_reload(audio, path);
    return music < 0 ? -1 : sounds + music;
}

const tecs_part tecs_part_audio = {.install = install, .reload_asset = reload_asset};
