// Sounds, which are decoded whole, and the voices that play them.
#include "audio/audio.h"
#include "base/assert.h"

#include <tecs/ecs.h>

// ---- Sounds ----

typedef struct sound_record {
    tecs_asset asset;
    tecs_buffer samples;
} sound_record;

static void set_samples(tecs_mixer_track *track, const tecs_buffer *samples)
{
    track->samples = (const tecs_sample *)samples->data;
    track->count = samples->size / sizeof(tecs_sample);
    track->at = 0;
}

// Voices that play the sound start over with the new samples, or stop if there are none.
static void replace_samples(sound_record *sound, tecs_buffer samples)
{
    tecs_audio *audio = sound->asset.store->owner;
    tecs_audio_lock(audio);
    for (tecs_mixer_track *track = audio->mixer.sounds; track < audio->mixer.sounds + TECS_TRACKS; track++) {
        if (!track->voice || track->samples != (const tecs_sample *)sound->samples.data)
            continue;
        set_samples(track, &samples);
        if (!samples.size)
            track->voice = 0;
    }
    tecs_audio_unlock(audio);
    tecs_buffer_free(&sound->samples);
    sound->samples = samples;
}

static bool read_sound(tecs_world *world, void *record, const char *path)
{
    tecs_buffer samples = {0};
    if (!tecs_sound_decode(tecs_root_of(world), path, &samples))
        return false;
    replace_samples(record, samples);
    return true;
}

static void clear_sound(void *record)
{
    replace_samples(record, (tecs_buffer){0});
}

const tecs_asset_kind tecs_sound_kind = {"sound", sizeof(sound_record), .read = read_sound, .clear = clear_sound};

tecs_sound tecs_sound_load(tecs_world *world, const char *path)
{
    tecs_audio *audio = tecs_audio_of(world, __func__);
    return (tecs_sound){audio ? tecs_asset_hold(world, tecs_asset_load(world, &audio->sounds, path)) : 0};
}

void tecs_sound_unload(tecs_world *world, tecs_sound sound)
{
    tecs_audio *audio = tecs_audio_of(world, __func__);
    if (audio)
        tecs_asset_unload(&audio->sounds, sound.id);
}

// ---- Voices. A voice's number modulo TECS_TRACKS is its track. ----

tecs_voice tecs_sound_play_raw(tecs_world *world, tecs_sound sound, const tecs_playback *playback)
{
    tecs_audio *audio = tecs_audio_of(world, "tecs_sound_play");
    if (!audio || !sound.id) // the failure to load it was reported already
        return 0;
    const sound_record *record = tecs_asset_at(&audio->sounds, sound.id);
    if (!record)
        return tecs_report(world, "tecs_sound_play: there is no sound %u", sound.id);
    if (record->asset.state != ASSET_LOADED) // if it failed to load, a restore has reported that
        return record->asset.failed ? 0 : tecs_report(world, "tecs_sound_play: %s is not loaded", record->asset.name);
    tecs_audio_open_device(audio);
    tecs_mixer_track started = {.loop = playback->loop, .gain = tecs_mixer_gain(playback->volume, playback->pan)};
    ASSERT(record->samples.size >= sizeof(tecs_sample)); // the mixer divides by their count
    set_samples(&started, &record->samples);
    tecs_audio_lock(audio);
    for (int i = 0; i < TECS_TRACKS && !started.voice; i++)
        if (!audio->mixer.sounds[i].voice) {
            started.voice = ++audio->plays * TECS_TRACKS + i;
            audio->mixer.sounds[i] = started;
        }
    tecs_audio_unlock(audio);
    return started.voice;
}

// Returns whether the voice was playing. `gain` may be NULL.
static bool change_voice(tecs_audio *audio, tecs_voice voice, const tecs_gain *gain, bool stop)
{
    if (!audio || !voice)
        return false;
    tecs_mixer_track *track = &audio->mixer.sounds[voice % TECS_TRACKS];
    tecs_audio_lock(audio);
    bool playing = track->voice == voice;
    if (playing && gain)
        track->gain = *gain;
    if (playing && stop)
        track->voice = 0;
    tecs_audio_unlock(audio);
    return playing;
}

void tecs_voice_adjust(tecs_world *world, tecs_voice voice, float volume, float pan)
{
    tecs_gain gain = tecs_mixer_gain(volume, pan);
    change_voice(tecs_audio_of(world, __func__), voice, &gain, false);
}

void tecs_voice_stop(tecs_world *world, tecs_voice voice)
{
    change_voice(tecs_audio_of(world, __func__), voice, NULL, true);
}

bool tecs_voice_playing(tecs_world *world, tecs_voice voice)
{
    return change_voice(tecs_audio_of(world, __func__), voice, NULL, false);
}
