// Sounds, which are decoded whole, and starting the voices that play them.
#include "audio/audio.h"

#include <tecs/ecs.h>

enum {
    LONGEST_RESAMPLED = 10 // seconds
};

// Resampling costs far more than mixing, so a short sound is also kept at the mixer's rate. A loop must not use that
// copy, whose ends were resampled against silence.
typedef struct sound_record {
    tecs_asset asset;
    tecs_pcm original, resampled;
} sound_record;

static tecs_playhead playhead_for(const sound_record *sound, bool loop, float pitch)
{
    bool takes_copy = sound->resampled.samples.size && !loop && pitch == 1;
    return tecs_playhead_of_pcm(takes_copy ? &sound->resampled : &sound->original);
}

// ---- Loading ----

// Voices that play the sound start over with the new samples, or stop if there are none.
static void replace_samples(sound_record *sound, tecs_pcm original, tecs_pcm resampled)
{
    tecs_audio *audio = sound->asset.store->owner;
    sound_record old = *sound;
    sound->original = original;
    sound->resampled = resampled;
    tecs_audio_lock(audio);
    for (int i = 0; i < SOUND_TRACKS; i++) {
        tecs_mixer_track *track = &audio->mixer.tracks[i];
        if (audio->voices[i].sound != sound->asset.id)
            continue;
        if (original.samples.size && tecs_track_is_playing(track))
            tecs_track_replace_source(track, playhead_for(sound, track->playhead.loop, track->playhead.pitch));
        else
            tecs_track_free(track);
    }
    tecs_audio_unlock(audio);
    tecs_buffer_free(&old.original.samples);
    tecs_buffer_free(&old.resampled.samples);
}

static bool read_sound(tecs_world *world, void *record, const char *path)
{
    tecs_pcm original = {0}, resampled = {0};
    if (!tecs_sound_decode(tecs_root_of(world), path, &original))
        return false;
    tecs_sound_format format = original.format;
    bool needs_copy = format.rate != TECS_SAMPLE_RATE && format.length <= (int64_t)format.rate * LONGEST_RESAMPLED;
    if (needs_copy && !tecs_pcm_resample(&original, &resampled)) {
        tecs_buffer_free(&original.samples);
        return tecs_wrap_error("%s", path);
    }
    replace_samples(record, original, resampled);
    return true;
}

static void clear_sound(void *record)
{
    replace_samples(record, (tecs_pcm){0}, (tecs_pcm){0});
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

bool tecs_sound_is_loaded(const tecs_audio *audio, tecs_sound sound)
{
    const tecs_asset *asset = tecs_asset_at(&audio->sounds, sound.id);
    return asset && asset->state == ASSET_LOADED;
}

double tecs_sound_duration(tecs_world *world, tecs_sound sound)
{
    const tecs_audio *audio = tecs_audio_of(world, __func__);
    if (!audio || !tecs_sound_is_loaded(audio, sound))
        return 0;
    const sound_record *record = tecs_asset_at(&audio->sounds, sound.id);
    return (double)record->original.format.length / record->original.format.rate;
}

// ---- Playing ----

// Stops the oldest voices of the sound until fewer than `limit` are left.
static void make_room(tecs_audio *audio, tecs_sound sound, int limit)
{
    for (;;) {
        int count = 0, oldest = 0;
        for (int i = 0; i < SOUND_TRACKS; i++) {
            const tecs_voice_record *record = &audio->voices[i];
            if (record->sound != sound.id || record->is_emitter || !tecs_track_is_playing(&audio->mixer.tracks[i]))
                continue;
            if (!count++ || record->voice < audio->voices[oldest].voice)
                oldest = i;
        }
        if (count < limit)
            return;
        tecs_track_stop(&audio->mixer.tracks[oldest]);
    }
}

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
    tecs_new_voice voice;
    if (!tecs_voice_prepare(audio, &voice, playhead_for(record, playback->loop, playback->pitch), playback, SOUND_BUS))
        return tecs_report_error(world, "tecs_sound_play");
    voice.record.sound = sound.id;

    // What is out of earshot must not take the place of what is heard.
    bool is_limited = playback->limit > 0;
    if (is_limited && voice.track.nearness == 0 && !playback->loop)
        return 0;
    tecs_audio_lock(audio);
    if (is_limited)
        make_room(audio, sound, playback->limit);
    int index = tecs_find_track(audio, 0, SOUND_TRACKS);
    tecs_voice started = index < 0 ? 0 : tecs_voice_start(audio, &voice, index);
    tecs_audio_unlock(audio);
    return started;
}
