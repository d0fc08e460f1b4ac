#include "native/audio.h"

#include "files/assets.h"
#include "native/native.h"

#include <tecs/ecs/snapshot.h>

static tecs_audio *audio_of(tecs_world *world, const char *caller)
{
    tecs_native *native = tecs_native_of(world, caller);
    return native ? &native->audio : NULL;
}

// ---- The device ----

static void lock(const tecs_audio *audio)
{
    if (audio->device)
        SDL_LockAudioDevice(audio->device);
}

static void unlock(const tecs_audio *audio)
{
    if (audio->device)
        SDL_UnlockAudioDevice(audio->device);
}

static void feed_device(void *mixer, Uint8 *out, int size)
{
    tecs_mixer_mix(mixer, (tecs_sample *)out, size / (int)sizeof(tecs_sample));
}

static void open_device(tecs_audio *audio)
{
    SDL_AudioSpec format = {.freq = TECS_SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = 1024,
                            .callback = feed_device,
                            .userdata = &audio->mixer};
    if (!audio->may_open)
        return;
    audio->may_open = false;
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO) && (audio->device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0)))
        SDL_PauseAudioDevice(audio->device, false);
    else
        fprintf(stderr, "there will be no sound: %s\n", SDL_GetError());
}

void tecs_audio_lose(tecs_audio *audio, SDL_AudioDeviceID device)
{
    if (!device || device != audio->device)
        return;
    SDL_CloseAudioDevice(device);
    audio->device = 0;
    audio->may_open = true;
    open_device(audio);
}

void tecs_audio_pass(tecs_audio *audio, double dt)
{
    tecs_sample unheard[1024];
    if (audio->plays && !audio->device)
        for (int left = (int)(dt * TECS_SAMPLE_RATE); left > 0; left -= (int)COUNT_OF(unheard))
            tecs_mixer_mix(&audio->mixer, unheard, SDL_min(left, (int)COUNT_OF(unheard)));
}

// ---- Sounds ----

static uint32_t find_sound(const tecs_audio *audio, const char *path)
{
    for (uint32_t i = 0; i < audio->sounds.count; i++)
        if (!strcmp(audio->sounds.at[i].path, path))
            return i + 1;
    return 0;
}

static uint32_t load_sound(const char *given_path, void *user)
{
    tecs_audio *audio = user;
    tecs_path path;
    if (!tecs_path_normalise(&path, given_path))
        return 0;
    uint32_t id = find_sound(audio, path.text);
    if (id)
        return id;
    tecs_loaded_sound sound = {0};
    if (tecs_sound_decode(tecs_root_of(audio->world), path.text, &sound.samples) &&
        (sound.path = tecs_arena_text(&audio->paths, path.text)) && ARRAY_PUSH(audio->sounds, sound))
        return audio->sounds.count;
    tecs_buffer_free(&sound.samples);
    return 0;
}

static const char *path_of_sound(uint32_t id, void *user)
{
    const tecs_audio *audio = user;
    return id && id <= audio->sounds.count ? audio->sounds.at[id - 1].path : NULL;
}

tecs_sound tecs_sound_load(tecs_world *world, const char *path)
{
    tecs_audio *audio = audio_of(world, __func__);
    uint32_t id = audio && (path || tecs_fail("%s: no path was given", __func__)) ? load_sound(path, audio) : 0;
    if (audio && !id)
        tecs_report(world, "%s", tecs_error());
    return (tecs_sound){id};
}

static void set_samples(tecs_track *track, const tecs_buffer *samples)
{
    track->samples = (const tecs_sample *)samples->data;
    track->count = samples->size / sizeof(tecs_sample);
    track->at = 0;
}

int tecs_audio_reload(tecs_audio *audio, const char *path)
{
    uint32_t id = find_sound(audio, path);
    tecs_buffer samples = {0};
    if (!id)
        return 0;
    if (!tecs_sound_decode(tecs_root_of(audio->world), path, &samples)) {
        tecs_report(audio->world, "%s", tecs_error());
        return -1;
    }
    tecs_buffer *old = &audio->sounds.at[id - 1].samples;
    lock(audio);
    for (int i = 0; i < TECS_TRACKS; i++)
        if (audio->mixer.sounds[i].samples == (const tecs_sample *)old->data)
            set_samples(&audio->mixer.sounds[i], &samples);
    unlock(audio);
    tecs_buffer_free(old);
    *old = samples;
    return 1;
}

// ---- Voices. A voice's number gives its track, modulo their count. ----

tecs_voice tecs_sound_play_raw(tecs_world *world, tecs_sound sound, const tecs_playback *playback)
{
    tecs_audio *audio = audio_of(world, "tecs_sound_play");
    if (!audio || !sound.id) // whose loading was reported already
        return 0;
    if (sound.id > audio->sounds.count)
        return tecs_report(world, "tecs_sound_play: there is no sound %u", sound.id);
    open_device(audio);
    tecs_track started = {.loop = playback->loop, .gain = tecs_mixer_gain(playback->volume, playback->pan)};
    set_samples(&started, &audio->sounds.at[sound.id - 1].samples);
    lock(audio);
    for (int i = 0; i < TECS_TRACKS && !started.voice; i++)
        if (!audio->mixer.sounds[i].voice) {
            started.voice = ++audio->plays * TECS_TRACKS + i;
            audio->mixer.sounds[i] = started;
        }
    unlock(audio);
    return started.voice;
}

// Returns whether the voice was playing. `gain` may be NULL.
static bool change_voice(tecs_audio *audio, tecs_voice voice, const tecs_gain *gain, bool stop)
{
    if (!audio || !voice)
        return false;
    tecs_track *track = &audio->mixer.sounds[voice % TECS_TRACKS];
    lock(audio);
    bool playing = track->voice == voice;
    if (playing && gain)
        track->gain = *gain;
    if (playing && stop)
        track->voice = 0;
    unlock(audio);
    return playing;
}

void tecs_voice_adjust(tecs_world *world, tecs_voice voice, float volume, float pan)
{
    tecs_gain gain = tecs_mixer_gain(volume, pan);
    change_voice(audio_of(world, __func__), voice, &gain, false);
}

void tecs_voice_stop(tecs_world *world, tecs_voice voice)
{
    change_voice(audio_of(world, __func__), voice, NULL, true);
}

bool tecs_voice_playing(tecs_world *world, tecs_voice voice)
{
    return change_voice(audio_of(world, __func__), voice, NULL, false);
}

// ---- Music ----

static void set_music(tecs_audio *audio, tecs_track music)
{
    tecs_decoder *old = audio->mixer.music.decoder;
    lock(audio);
    audio->mixer.music = music;
    unlock(audio);
    if (old != music.decoder)
        tecs_decoder_close(old);
}

bool tecs_music_play_raw(tecs_world *world, const char *path, const tecs_playback *playback)
{
    tecs_audio *audio = audio_of(world, "tecs_music_play");
    tecs_path normal;
    if (!audio)
        return false;
    if (!path)
        return tecs_report(world, "tecs_music_play: no path was given");
    if (!tecs_path_normalise(&normal, path))
        return tecs_report(world, "%s", tecs_error());
    bool goes_on = tecs_music_playing(world) && !strcmp(audio->music_path.text, normal.text);
    tecs_decoder *decoder = goes_on ? audio->mixer.music.decoder : tecs_decoder_open(tecs_root_of(world), normal.text);
    if (!decoder)
        return tecs_report(world, "%s", tecs_error());
    open_device(audio);
    audio->music_path = normal;
    set_music(audio, (tecs_track){++audio->plays, playback->loop, tecs_mixer_gain(playback->volume, playback->pan),
                                  .decoder = decoder});
    return true;
}

void tecs_music_stop(tecs_world *world)
{
    tecs_audio *audio = audio_of(world, __func__);
    if (audio)
        set_music(audio, (tecs_track){0});
}

bool tecs_music_playing(tecs_world *world)
{
    const tecs_audio *audio = audio_of(world, __func__);
    if (!audio)
        return false;
    lock(audio);
    bool playing = audio->mixer.music.voice;
    unlock(audio);
    return playing;
}

// ---- For the host ----

bool tecs_audio_install(tecs_audio *audio, tecs_world *world, bool audible)
{
    audio->world = world;
    audio->may_open = audible;
    return tecs_name_handles(world, tecs_sound, .name_of = path_of_sound, .id_of = load_sound, .user = audio);
}

void tecs_audio_close(tecs_audio *audio)
{
    if (audio->device)
        SDL_CloseAudioDevice(audio->device);
    tecs_decoder_close(audio->mixer.music.decoder);
    ARRAY_EACH (sound, audio->sounds)
        tecs_buffer_free(&sound->samples);
    free(audio->sounds.at);
    tecs_arena_free(&audio->paths);
}
