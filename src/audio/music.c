// Music, which is decoded as it plays.
#include "audio/audio.h"

#include <string.h>
#include <tecs/ecs.h>

static void set_music(tecs_audio *audio, tecs_mixer_track music)
{
    tecs_sound_decoder *old = audio->mixer.music.decoder;
    tecs_audio_lock(audio);
    audio->mixer.music = music;
    tecs_audio_unlock(audio);
    if (old != music.decoder)
        tecs_sound_decoder_close(old);
}

bool tecs_music_play_raw(tecs_world *world, const char *path, const tecs_playback *playback)
{
    tecs_audio *audio = tecs_audio_of(world, "tecs_music_play");
    tecs_path normal;
    if (!audio)
        return false;
    if (!path)
        return tecs_report(world, "tecs_music_play: no path was given");
    if (!tecs_path_normalise(&normal, path))
        return tecs_report_error(world, NULL);
    bool is_playing = tecs_music_playing(world) && !strcmp(audio->music_path.text, normal.text);
    tecs_sound_decoder *decoder =
        is_playing ? audio->mixer.music.decoder : tecs_sound_decoder_open(tecs_root_of(world), normal.text);
    if (!decoder)
        return tecs_report_error(world, NULL);
    tecs_audio_open_device(audio);
    audio->music_path = normal;
    set_music(audio, (tecs_mixer_track){++audio->plays, playback->loop,
                                        tecs_mixer_gain(playback->volume, playback->pan), .decoder = decoder});
    return true;
}

void tecs_music_stop(tecs_world *world)
{
    tecs_audio *audio = tecs_audio_of(world, __func__);
    if (audio)
        set_music(audio, (tecs_mixer_track){0});
}

bool tecs_music_playing(tecs_world *world)
{
    const tecs_audio *audio = tecs_audio_of(world, __func__);
    if (!audio)
        return false;
    tecs_audio_lock(audio);
    bool playing = audio->mixer.music.voice;
    tecs_audio_unlock(audio);
    return playing;
}

// The new piece starts from its beginning, with the old one's options.
int tecs_music_reload(tecs_audio *audio, const char *path)
{
    if (strcmp(audio->music_path.text, path) != 0)
        return 0;
    tecs_audio_lock(audio);
    tecs_mixer_track music = audio->mixer.music;
    tecs_audio_unlock(audio);
    if (!music.voice)
        return 0;
    if (!(music.decoder = tecs_sound_decoder_open(tecs_root_of(audio->world), path)))
        return -1;
    set_music(audio, music);
    return 1;
}
