#include "hosts/sdl/audio.h"

#include "assets/snapshot.h"
#include "hosts/sdl/host.h"

static tecs_audio *audio_of(tecs_world *world, const char *caller)
{
    tecs_sdl_host *host = tecs_sdl_of(world, caller);
    return host ? &host->audio : NULL;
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
        tecs_log("there will be no sound: %s", SDL_GetError());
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
    lock(audio);
    for (tecs_mixer_track *track = audio->mixer.sounds; track < audio->mixer.sounds + TECS_TRACKS; track++) {
        if (!track->voice || track->samples != (const tecs_sample *)sound->samples.data)
            continue;
        set_samples(track, &samples);
        if (!samples.size)
            track->voice = 0;
    }
    unlock(audio);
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

static const tecs_asset_kind sound_kind = {"sound", sizeof(sound_record), .read = read_sound, .clear = clear_sound};

tecs_sound tecs_sound_load(tecs_world *world, const char *path)
{
    tecs_audio *audio = audio_of(world, __func__);
    return (tecs_sound){audio ? tecs_asset_hold(world, tecs_asset_load(world, &audio->sounds, path)) : 0};
}

void tecs_sound_unload(tecs_world *world, tecs_sound sound)
{
    tecs_audio *audio = audio_of(world, __func__);
    if (audio)
        tecs_asset_unload(&audio->sounds, sound.id);
}

// ---- Voices. A voice's number gives its track, modulo their count. ----

tecs_voice tecs_sound_play_raw(tecs_world *world, tecs_sound sound, const tecs_playback *playback)
{
    tecs_audio *audio = audio_of(world, "tecs_sound_play");
    if (!audio || !sound.id) // whose loading was reported already
        return 0;
    const sound_record *record = tecs_asset_at(&audio->sounds, sound.id);
    if (!record)
        return tecs_report(world, "tecs_sound_play: there is no sound %u", sound.id);
    if (record->asset.state != ASSET_LOADED) // a restore has reported one that failed
        return record->asset.failed ? 0 : tecs_report(world, "tecs_sound_play: %s is not loaded", record->asset.name);
    open_device(audio);
    tecs_mixer_track started = {.loop = playback->loop, .gain = tecs_mixer_gain(playback->volume, playback->pan)};
    set_samples(&started, &record->samples);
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
    tecs_mixer_track *track = &audio->mixer.sounds[voice % TECS_TRACKS];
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

static void set_music(tecs_audio *audio, tecs_mixer_track music)
{
    tecs_sound_decoder *old = audio->mixer.music.decoder;
    lock(audio);
    audio->mixer.music = music;
    unlock(audio);
    if (old != music.decoder)
        tecs_sound_decoder_close(old);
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
        return tecs_report_error(world, NULL);
    bool goes_on = tecs_music_playing(world) && !strcmp(audio->music_path.text, normal.text);
    tecs_sound_decoder *decoder =
        goes_on ? audio->mixer.music.decoder : tecs_sound_decoder_open(tecs_root_of(world), normal.text);
    if (!decoder)
        return tecs_report_error(world, NULL);
    open_device(audio);
    audio->music_path = normal;
    set_music(audio, (tecs_mixer_track){++audio->plays, playback->loop,
                                        tecs_mixer_gain(playback->volume, playback->pan), .decoder = decoder});
    return true;
}

void tecs_music_stop(tecs_world *world)
{
    tecs_audio *audio = audio_of(world, __func__);
    if (audio)
        set_music(audio, (tecs_mixer_track){0});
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

// The new piece starts from its beginning, with the old one's options.
static int reload_music(tecs_audio *audio, const char *path)
{
    if (strcmp(audio->music_path.text, path) != 0)
        return 0;
    lock(audio);
    tecs_mixer_track music = audio->mixer.music;
    unlock(audio);
    if (!music.voice)
        return 0;
    if (!(music.decoder = tecs_sound_decoder_open(tecs_root_of(audio->world), path)))
        return -1;
    set_music(audio, music);
    return 1;
}

// ---- For the host ----

int tecs_audio_reload(tecs_audio *audio, const char *path)
{
    int sounds = tecs_assets_reload(audio->world, &audio->sounds, path);
    int music = sounds < 0 ? -1 : reload_music(audio, path);
    return music < 0 ? -1 : sounds || music;
}

bool tecs_audio_install(tecs_audio *audio, tecs_world *world, bool audible)
{
    audio->world = world;
    audio->may_open = audible;
    audio->sounds = (tecs_assets){.kind = &sound_kind, .owner = audio};
    return tecs_assets_name_handles(world, &audio->sounds, TECS_TYPE(tecs_sound));
}

void tecs_audio_close(tecs_audio *audio)
{
    if (audio->device)
        SDL_CloseAudioDevice(audio->device);
    audio->device = 0;
    tecs_sound_decoder_close(audio->mixer.music.decoder);
    tecs_assets_free(&audio->sounds);
}
