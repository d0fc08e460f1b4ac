// Streams, which are decoded as they play, and the one of them that is the music.
#include "audio/audio.h"
#include "base/memory.h"

#include <string.h>
#include <tecs/ecs.h>

static tecs_stream_file *file_of(tecs_audio *audio, int track)
{
    return &audio->streams[track - SOUND_TRACKS];
}

static void close_file(tecs_stream_file *file)
{
    tecs_sound_decoder_close(file->decoder);
    tecs_free(file->path);
    *file = (tecs_stream_file){0};
}

void tecs_streams_close(tecs_audio *audio, bool all)
{
    for (int i = SOUND_TRACKS; i < TECS_TRACKS; i++)
        if (file_of(audio, i)->decoder && (all || tecs_track_is_free(&audio->mixer.tracks[i])))
            close_file(file_of(audio, i));
}

// Returns 0 after tecs_fail. The old music fades out as the new one fades in.
static tecs_voice start_stream(tecs_audio *audio, const char *path, const tecs_playback *playback, bool is_music)
{
    tecs_stream_file file = {tecs_sound_decoder_open(tecs_root_of(audio->world), path), tecs_strdup(path)};
    tecs_new_voice voice;
    tecs_voice started = 0;
    if (file.decoder && (file.path || tecs_out_of_memory(path)) &&
        tecs_voice_prepare(audio, &voice, tecs_playhead_of_decoder(file.decoder), playback,
                           is_music ? MUSIC_BUS : SOUND_BUS)) {
        voice.record.is_music = is_music;
        tecs_audio_lock(audio);
        if (is_music && tecs_track_of(audio, audio->music))
            tecs_track_fade_out(tecs_track_of(audio, audio->music), playback->fade);
        int index = tecs_find_track(audio, SOUND_TRACKS, STREAM_TRACKS);
        if (index >= 0) {
            tecs_stream_file former = *file_of(audio, index);
            started = tecs_voice_start(audio, &voice, index);
            *file_of(audio, index) = file;
            file = former;
        }
        tecs_audio_unlock(audio);
        if (!started)
            tecs_fail("%s: %d streams are playing already", path, STREAM_TRACKS);
    }
    close_file(&file);
    return started;
}

static bool normalise(tecs_path *normal, const char *path, const char *caller)
{
    return path ? tecs_path_normalise(normal, path) : tecs_fail("%s: no path was given", caller);
}

tecs_voice tecs_sound_stream_raw(tecs_world *world, const char *path, const tecs_playback *playback)
{
    tecs_audio *audio = tecs_audio_of(world, "tecs_sound_stream");
    tecs_path normal;
    if (!audio || audio->is_muted)
        return 0;
    tecs_voice voice =
        normalise(&normal, path, "tecs_sound_stream") ? start_stream(audio, normal.text, playback, false) : 0;
    return voice ? voice : tecs_report_error(world, NULL);
}

// A saved file plays from its beginning, with the options that it had.
int tecs_streams_reload(tecs_audio *audio, const char *path)
{
    int count = 0;
    for (int i = SOUND_TRACKS; i < TECS_TRACKS; i++) {
        tecs_stream_file *file = file_of(audio, i);
        if (!file->path || strcmp(file->path, path) != 0 || !tecs_voice_playing(audio->world, audio->voices[i].voice))
            continue;
        tecs_sound_decoder *decoder = tecs_sound_decoder_open(tecs_root_of(audio->world), path);
        if (!decoder)
            return -1;
        tecs_audio_lock(audio);
        tecs_track_replace_source(&audio->mixer.tracks[i], tecs_playhead_of_decoder(decoder));
        tecs_audio_unlock(audio);
        tecs_sound_decoder_close(file->decoder);
        file->decoder = decoder;
        count++;
    }
    return count;
}

// ---- Music ----

// Returns whether that piece is the music. A fade to the same volume goes on, so this may be asked in every frame.
static bool continue_music(tecs_audio *audio, const char *path, const tecs_playback *playback, int bus)
{
    tecs_audio_lock(audio);
    tecs_mixer_track *track = tecs_track_of(audio, audio->music);
    bool is_same = track && !strcmp(file_of(audio, (int)(audio->music % TECS_TRACKS))->path, path);
    if (is_same) {
        if (track->volume.target != tecs_clamp_level(playback->volume, 0, 1))
            tecs_fader_set(&track->volume, playback->volume, playback->fade);
        track->state = TRACK_PLAYING;
        track->pan = tecs_clamp_level(playback->pan, -1, 1);
        track->bus = bus;
        track->playhead.loop = playback->loop;
        track->playhead.pitch = tecs_clamp_pitch(playback->pitch);
    }
    tecs_audio_unlock(audio);
    return is_same;
}

bool tecs_music_play_raw(tecs_world *world, const char *path, const tecs_playback *playback)
{
    tecs_audio *audio = tecs_audio_of(world, "tecs_music_play");
    tecs_path normal;
    if (!audio)
        return false;
    int bus = tecs_bus_index(audio, playback->bus, MUSIC_BUS);
    if (bus < 0 || !normalise(&normal, path, "tecs_music_play"))
        return tecs_report_error(world, NULL);
    if (continue_music(audio, normal.text, playback, bus))
        return true;
    tecs_voice voice = start_stream(audio, normal.text, playback, true);
    if (voice)
        audio->music = voice;
    return voice || tecs_report_error(world, NULL);
}

static tecs_voice music_of(tecs_world *world, const char *caller)
{
    const tecs_audio *audio = tecs_audio_of(world, caller);
    return audio && tecs_voice_playing(world, audio->music) ? audio->music : 0;
}

tecs_voice tecs_music_voice(tecs_world *world)
{
    return music_of(world, __func__);
}

bool tecs_music_playing(tecs_world *world)
{
    return music_of(world, __func__) != 0;
}

// The pieces that are still fading out stop too.
void tecs_music_stop(tecs_world *world)
{
    tecs_audio *audio = tecs_audio_of(world, __func__);
    if (!audio)
        return;
    tecs_audio_lock(audio);
    for (int i = SOUND_TRACKS; i < TECS_TRACKS; i++)
        if (audio->voices[i].is_music)
            tecs_track_stop(&audio->mixer.tracks[i]);
    tecs_audio_unlock(audio);
}
