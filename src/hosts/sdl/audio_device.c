// SDL's sound device, which pulls samples from the mixer on a thread of its own.
#include "hosts/sdl/host.h"

static void lock(void *user)
{
    const tecs_sdl_host *host = user;
    if (host->audio_device)
        SDL_LockAudioDevice(host->audio_device);
}

static void unlock(void *user)
{
    const tecs_sdl_host *host = user;
    if (host->audio_device)
        SDL_UnlockAudioDevice(host->audio_device);
}

static void fill_buffer(void *mixer, Uint8 *out, int size)
{
    tecs_mixer_mix(mixer, (tecs_sample *)out, size / (int)sizeof(tecs_sample));
}

static void open_device(void *user)
{
    tecs_sdl_host *host = user;
    if (!host->may_open_audio)
        return;
    host->may_open_audio = false;
    SDL_AudioSpec format = {.freq = TECS_SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = 1024,
                            .callback = fill_buffer,
                            .userdata = &host->audio->mixer};
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO) && (host->audio_device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0)))
        SDL_PauseAudioDevice(host->audio_device, false);
    else
        tecs_log("there will be no sound: %s", SDL_GetError());
}

bool tecs_sdl_audio_install(tecs_sdl_host *host, const tecs_config *config)
{
    if (!tecs_app_install_part(host->app, &tecs_part_audio, config))
        return false;
    host->audio = tecs_audio_of(host->world, __func__);
    host->audio->device = (tecs_audio_device){open_device, lock, unlock, host};
    host->may_open_audio = host->window != NULL;
    return true;
}

void tecs_sdl_audio_close(tecs_sdl_host *host)
{
    if (host->audio_device)
        SDL_CloseAudioDevice(host->audio_device);
    host->audio_device = 0;
}

void tecs_sdl_audio_unplugged(tecs_sdl_host *host, SDL_AudioDeviceID device)
{
    if (!device || device != host->audio_device)
        return;
    tecs_sdl_audio_close(host);
    host->may_open_audio = true;
    open_device(host);
}
