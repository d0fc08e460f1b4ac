// Sounds, which are decoded whole, and starting the voices that play them.
#include "audio/audio.h"

#include "assets/preloader.h"
#include "audio/sound_reader.h"

#include <tecs/ecs.h>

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

static void take_samples(sound_record *sound, tecs_sound_reader *reader)
{
    replace_samples(sound, reader->original, reader->resampled);
    reader->original = reader->resampled = (tecs_pcm){0};
}

static bool read_sound(tecs_world *world, void *record, const char *path)
{
    tecs_sound_reader reader = {0};
    while (tecs_sound_read_slice(&reader, tecs_root_of(world), path))
        continue;
    if (reader.stage == SOUND_READ)
        take_samples(record, &reader);
    tecs_sound_reader_free(&reader);
    return reader.stage == SOUND_READ;
}

static void clear_sound(void *record)
{
    replace_samples(record, (tecs_pcm){0}, (tecs_pcm){0});
}

static size_t bytes_of(const void *record)
{
    const sound_record *sound = record;
    return sound->original.samples.size + sound->resampled.samples.size;
}

const tecs_asset_kind tecs_sound_kind = {"sound", sizeof(sound_record), .read = read_sound, .clear = clear_sound,
                                         .bytes = bytes_of};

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

// ---- Loading in the background ----

static bool is_preloaded(tecs_world *world, const tecs_preload_file *file)
{
    const tecs_audio *audio = tecs_audio_of(world, "tecs_preload");
    const tecs_asset *asset = audio ? tecs_asset_find(&audio->sounds, file->path) : NULL;
    return asset && tecs_asset_came_from(asset, world, file->path);
}

static bool read_slice(void *reader, const tecs_root *root, const tecs_preload_file *file)
{
    return tecs_sound_read_slice(reader, root, file->path);
}

static bool finish_preload(void *state, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses)
{
    (void)uses; // no other file needs a sound
    tecs_sound_reader *reader = state;
    bool is_news = reader->stage == SOUND_READ && !is_preloaded(world, file);
    sound_record *sound =
        is_news ? tecs_asset_reserve(&tecs_audio_of(world, "tecs_preload")->sounds, file->path) : NULL;
    if (sound && tecs_asset_set_origin(&sound->asset, world, file->path)) {
        take_samples(sound, reader);
        tecs_asset_set_loaded(&sound->asset);
    }
    return tecs_sound_load(world, file->path).id;
}

static void release_reader(void *reader)
{
    tecs_sound_reader_free(reader);
}

// Formats that are not read are listed too, so that the error is a sound's.
const tecs_preloader tecs_sound_preloader = {
    .extensions =
        (const char *const[]){".wav", ".ogg", ".oga", ".mp3", ".flac", ".opus", ".m4a", ".aac", ".aiff", NULL},
    .state_size = sizeof(tecs_sound_reader),
    .is_loaded = is_preloaded,
    .work = read_slice,
    .finish = finish_preload,
    .release = release_reader,
};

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
    if (!audio || audio->is_muted || !sound.id) // a failure to load it was reported already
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
