// Sound, through SDL_mixer. The device is opened when the game first needs it.
#include "base/arena.h"
#include "files/assets.h"
#include "native/native.h"

#include <SDL_mixer.h>
#include <limits.h>
#include <math.h>
#include <tecs/audio.h>
#include <tecs/ecs/snapshot.h>

enum {
    CHANNELS = 256
};

typedef struct loaded_sound {
    const char *path;
    Mix_Chunk *samples;
} loaded_sound;

struct tecs_audio {
    tecs_world *world;
    bool silent, open;
    ARRAY(loaded_sound) sounds; // sound n is at n - 1
    tecs_arena paths;
    tecs_voice voices[CHANNELS]; // the latest on each channel; its number is that channel, modulo CHANNELS
    uint64_t plays;

    Mix_Music *music;
    tecs_buffer music_file;
    tecs_path music_path;
};

// ---- The device ----

static bool open_device(const char *driver)
{
    if (driver)
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, driver, SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        return false;
    if (!Mix_OpenAudioDevice(48000, AUDIO_S16SYS, 2, 1024, NULL, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE))
        return Mix_AllocateChannels(CHANNELS) == CHANNELS;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

// SDL's dummy device takes samples at the pace of a real one, so sounds end when they would have.
static bool ensure_open(tecs_audio *audio)
{
    audio->open = audio->open || (!audio->silent && open_device(NULL)) || open_device("dummy");
    return audio->open || tecs_fail("sound cannot be started: %s", SDL_GetError());
}

static tecs_audio *audio_of(tecs_world *world, const char *caller)
{
    const tecs_native *native = tecs_native_of(world, caller);
    return native ? native->audio : NULL;
}

static bool read_file(tecs_audio *audio, const char *path, tecs_buffer *file)
{
    return ensure_open(audio) && tecs_root_read(tecs_root_of(audio->world), path, file) &&
           (file->size <= INT_MAX || tecs_fail("%s: too large, at 2 GB or more", path));
}

static bool refuse_file(const char *path)
{
    return tecs_fail("%s: not a sound that can be played: %s", path, Mix_GetError());
}

static float within(float value, float low, float high)
{
    return isnan(value) ? 0 : fminf(fmaxf(value, low), high);
}

static int mixer_volume(float volume)
{
    return (int)lroundf(within(volume, 0, 1) * MIX_MAX_VOLUME);
}

// ---- Sounds ----

static Mix_Chunk *decode(tecs_audio *audio, const char *path)
{
    tecs_buffer file = {0};
    Mix_Chunk *samples = NULL;
    if (read_file(audio, path, &file) && !(samples = Mix_LoadWAV_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1)))
        refuse_file(path);
    tecs_buffer_free(&file);
    return samples;
}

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
    loaded_sound sound = {.samples = decode(audio, path.text)};
    if (sound.samples && (sound.path = tecs_arena_text(&audio->paths, path.text)) && ARRAY_PUSH(audio->sounds, sound))
        return audio->sounds.count;
    Mix_FreeChunk(sound.samples);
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

int tecs_audio_reload(tecs_audio *audio, const char *path)
{
    uint32_t id = find_sound(audio, path);
    Mix_Chunk *samples = id ? decode(audio, path) : NULL;
    if (id && !samples) {
        tecs_report(audio->world, "%s", tecs_error());
        return -1;
    }
    if (id) {
        Mix_FreeChunk(audio->sounds.at[id - 1].samples); // which ends its voices
        audio->sounds.at[id - 1].samples = samples;
    }
    return id != 0;
}

// ---- Voices ----

static void adjust(int channel, float volume, float pan)
{
    pan = within(pan, -1, 1);
    Mix_Volume(channel, mixer_volume(volume));
    Mix_SetPanning(channel, (Uint8)(255 * fminf(1 - pan, 1)), (Uint8)(255 * fminf(1 + pan, 1)));
}

tecs_voice tecs_sound_play_raw(tecs_world *world, tecs_sound sound, const tecs_playback *playback)
{
    tecs_audio *audio = audio_of(world, "tecs_sound_play");
    if (!audio || !sound.id) // whose loading was reported already
        return 0;
    if (sound.id > audio->sounds.count)
        return tecs_report(world, "tecs_sound_play: there is no sound %u", sound.id);
    int channel = Mix_GroupAvailable(-1);
    if (channel < 0)
        return 0;
    adjust(channel, playback->volume, playback->pan);
    if (Mix_PlayChannel(channel, audio->sounds.at[sound.id - 1].samples, playback->loop ? -1 : 0) < 0)
        return 0; // the sound is empty
    return audio->voices[channel] = ++audio->plays * CHANNELS + channel;
}

// -1 if the voice has ended.
static int channel_of(const tecs_audio *audio, tecs_voice voice)
{
    int channel = (int)(voice % CHANNELS);
    return audio && voice && audio->voices[channel] == voice && Mix_Playing(channel) ? channel : -1;
}

void tecs_voice_adjust(tecs_world *world, tecs_voice voice, float volume, float pan)
{
    int channel = channel_of(audio_of(world, __func__), voice);
    if (channel >= 0)
        adjust(channel, volume, pan);
}

void tecs_voice_stop(tecs_world *world, tecs_voice voice)
{
    int channel = channel_of(audio_of(world, __func__), voice);
    if (channel >= 0)
        Mix_HaltChannel(channel);
}

bool tecs_voice_playing(tecs_world *world, tecs_voice voice)
{
    return channel_of(audio_of(world, __func__), voice) >= 0;
}

// ---- Music ----

static void stop_music(tecs_audio *audio)
{
    Mix_FreeMusic(audio->music);
    audio->music = NULL;
    tecs_buffer_free(&audio->music_file);
}

static bool start_music(tecs_audio *audio, const tecs_path *path, const tecs_playback *playback)
{
    tecs_buffer file = {0};
    Mix_Music *music = NULL;
    if (read_file(audio, path->text, &file) &&
        !(music = Mix_LoadMUS_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1)))
        refuse_file(path->text);
    if (!music) {
        tecs_buffer_free(&file);
        return false;
    }
    stop_music(audio);
    audio->music = music;
    audio->music_file = file;
    audio->music_path = *path;
    Mix_VolumeMusic(mixer_volume(playback->volume));
    return !Mix_PlayMusic(music, playback->loop ? -1 : 1) || refuse_file(path->text);
}

bool tecs_music_play_raw(tecs_world *world, const char *path, const tecs_playback *playback)
{
    tecs_audio *audio = audio_of(world, "tecs_music_play");
    tecs_path normal;
    if (!audio)
        return false;
    if (!path || playback->pan != 0)
        return tecs_report(world, "tecs_music_play: %s", path ? "music cannot be panned" : "no path was given");
    if (!tecs_path_normalise(&normal, path))
        return tecs_report(world, "%s", tecs_error());
    if (!audio->music || !Mix_PlayingMusic() || strcmp(audio->music_path.text, normal.text) != 0)
        return start_music(audio, &normal, playback) || tecs_report(world, "%s", tecs_error());
    Mix_VolumeMusic(mixer_volume(playback->volume));
    return true;
}

void tecs_music_stop(tecs_world *world)
{
    tecs_audio *audio = audio_of(world, __func__);
    if (audio)
        stop_music(audio);
}

bool tecs_music_playing(tecs_world *world)
{
    const tecs_audio *audio = audio_of(world, __func__);
    return audio && audio->music && Mix_PlayingMusic();
}

// ---- For the host ----

bool tecs_audio_install(tecs_native *native)
{
    tecs_audio *audio = native->audio = calloc(1, sizeof *audio);
    if (!audio)
        return tecs_fail("out of memory");
    audio->world = native->world;
    audio->silent = !native->window;
    return tecs_name_handles(native->world, tecs_sound, .name_of = path_of_sound, .id_of = load_sound, .user = audio);
}

void tecs_audio_close(tecs_audio *audio)
{
    if (!audio)
        return;
    stop_music(audio);
    ARRAY_EACH (sound, audio->sounds)
        Mix_FreeChunk(sound->samples);
    if (audio->open) {
        Mix_CloseAudio();
        Mix_Quit();
    }
    free(audio->sounds.at);
    tecs_arena_free(&audio->paths);
    free(audio);
}
