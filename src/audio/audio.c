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
    if (audio->plays)
        tecs_mixer_mix(&audio->mixer, NULL, (int)(dt * TECS_SAMPLE_RATE + 0.5));
}

// ---- The part ----

static void update(tecs_world *world, float dt)
{
    (void)dt;
    tecs_audio *audio = tecs_user(world);
    tecs_voices_follow_entities(audio);
    tecs_streams_close(audio, false);
}

static void release(void *object)
{
    tecs_audio *audio = object;
    for (int i = 0; i < TECS_TRACKS; i++)
        tecs_track_free(&audio->mixer.tracks[i]);
    tecs_streams_close(audio, true);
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
    tecs_buses_init(audio);
    if (!tecs_attach(world, attachment, audio, release)) {
        release(audio);
        return false;
    }
    audio->emitters = tecs_query_create(world, .include = TECS_TYPES(SoundEmitter2D, Transform2D));
    return audio->emitters && tecs_assets_name_handles(world, &audio->sounds, TECS_TYPE(tecs_sound)) &&
           tecs_add_system(world, .name = "audio.update", .phase = TECS_LAST, .run = update, .user = audio);
}

static int reload_asset(tecs_world *world, const char *path)
{
    tecs_audio *audio = tecs_attached(world, attachment);
    int sounds = tecs_assets_reload(world, &audio->sounds, path);
    int streams = sounds < 0 ? -1 : tecs_streams_reload(audio, path);
    return streams < 0 ? -1 : sounds + streams;
}

const tecs_part tecs_part_audio = {
    .install = install, .reload_asset = reload_asset, .preloader = &tecs_sound_preloader};
