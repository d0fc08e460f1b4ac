// usage: bench_audio PREFIX [FILE...]    The files, if any, replace those that are loaded and streamed by default.
#include "audio/audio.h"
#include "os/os.h"
#include "report.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs.h>

#define TONE SOURCE_FOLDER "/tests/fuzz/sound/tone.mp3" // 44.1 kHz, mono

enum {
    ROUNDS = 5
};

static tecs_world *world;
static tecs_audio *audio;

// Mixes a second in pieces of 10 ms, and keeps that many voices of the sound playing meanwhile.
static double mix_a_second(tecs_sound sound, int voice_count, const tecs_playback *playback)
{
    tecs_voice voices[SOUND_TRACKS] = {0};
    tecs_sample out[TECS_SAMPLE_RATE / 100];
    double start = tecs_os_seconds();
    for (int piece = 0; piece < 100; piece++) {
        for (int i = 0; i < voice_count; i++)
            if (!tecs_voice_playing(world, voices[i]))
                require((voices[i] = tecs_sound_play_raw(world, sound, playback)) != 0);
        tecs_mixer_mix(&audio->mixer, out, COUNT_OF(out));
    }
    double seconds = tecs_os_seconds() - start;
    for (int i = 0; i < voice_count; i++)
        tecs_voice_stop(world, voices[i]);
    return seconds;
}

static void time_mixing(const char *name, tecs_playback playback)
{
    const int counts[] = {8, SOUND_TRACKS};
    tecs_sound sound = tecs_sound_load(world, TONE);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        char size[16];
        double best = INFINITY;
        for (int round = 0; round < ROUNDS; round++)
            best = fmin(best, mix_a_second(sound, counts[i], &playback));
        snprintf(size, sizeof size, "%d", counts[i]);
        print_figures(name, size, best * 1000, 0, NULL);
    }
    tecs_sound_unload(world, sound);
}

static void time_file(const char *path)
{
    double loading = INFINITY, opening = INFINITY, streaming = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = tecs_os_seconds();
        tecs_sound sound = tecs_sound_load(world, path);
        double loaded = tecs_os_seconds();
        require(sound.id && tecs_music_play(world, path, .loop = true));
        opening = fmin(opening, tecs_os_seconds() - loaded);
        loading = fmin(loading, loaded - start);
        streaming = fmin(streaming, mix_a_second(sound, 0, NULL));
        tecs_sound_unload(world, sound);
        tecs_music_stop(world);
    }
    print_figures("audio.file_load", tecs_path_name(path), loading * 1000, 0, NULL);
    print_figures("audio.file_open", tecs_path_name(path), opening * 1000, 0, NULL);
    print_figures("audio.file_stream", tecs_path_name(path), streaming * 1000, 0, NULL);
}

static bool is_chosen(const char *name, const char *prefix)
{
    return !strncmp(name, prefix, strlen(prefix));
}

int main(int argc, char **argv)
{
    const char *prefix = argc > 1 ? argv[1] : "";
    const char *const files[] = {SOURCE_FOLDER "/examples/glimmer/assets/sounds/coin.wav",
                                 SOURCE_FOLDER "/examples/glimmer/assets/sounds/mine.ogg", TONE,
                                 SOURCE_FOLDER "/tests/fuzz/sound/loop.flac"};
    require((world = tecs_world_create()) && tecs_part_audio.install(world, NULL));
    audio = tecs_audio_of(world, __func__);
    if (is_chosen("audio.mix_plain", prefix))
        time_mixing("audio.mix_plain", (tecs_playback){.volume = 0.1F, .pitch = 1});
    if (is_chosen("audio.mix_looped", prefix))
        time_mixing("audio.mix_looped", (tecs_playback){.volume = 0.1F, .pitch = 1, .loop = true});
    if (is_chosen("audio.mix_pitched", prefix))
        time_mixing("audio.mix_pitched", (tecs_playback){.volume = 0.1F, .pitch = 1.1F});
    int file_count = argc > 2 ? argc - 2 : (int)COUNT_OF(files);
    for (int i = 0; is_chosen("audio.file_", prefix) && i < file_count; i++)
        time_file(argc > 2 ? argv[i + 2] : files[i]);
    tecs_world_destroy(world);
    return 0;
}
