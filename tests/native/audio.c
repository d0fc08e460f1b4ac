// Listens to what the mixer hands to the device.
#include "hosts/sdl/host.h"
#include "os/os.h"

#include <setjmp.h>
#include <stdarg.h>
#include <tecs/audio.h>
#include <tecs/ecs.h>

#include <cmocka.h>

TECS_COMPONENT(Bell, (tecs_sound, sound));

static tecs_sdl_host native;

static void no_game(tecs_world *world)
{
    (void)world;
}

// A mono WAV in which every sample is the same.
static void write_level(const char *path, uint32_t samples, int16_t level)
{
    static struct {
        uint32_t header[11];
        int16_t samples[4800];
    } file;
    uint32_t size = samples * 2;
    memcpy(file.header, (uint32_t[]){0, 36 + size, 0, 0, 16, 0x10001, 48000, 96000, 0x100002, 0, size}, 44);
    memcpy(file.header, "RIFF", 4);
    memcpy(file.header + 2, "WAVEfmt ", 8);
    memcpy(file.header + 9, "data", 4);
    for (uint32_t i = 0; i < samples; i++)
        file.samples[i] = level;
    assert_true(tecs_os_replace_file(path, &file, 44 + size));
}

static void write_wav(const char *path, uint32_t samples)
{
    write_level(path, samples, 8000);
}

static int open_host(void **state)
{
    write_wav("hum.wav", 4800);
    write_wav("tick.wav", 48);
    setenv("TECS_HEADLESS", "1", 1);
    if (!tecs_sdl_open(&native, &(tecs_config){.game = no_game, .window = {.width = 8, .height = 8}}, 0, NULL))
        return 1;
    *state = native.world;
    tecs_on_error(native.world, NULL, NULL);
    return 0;
}

static int close_host(void **state)
{
    (void)state;
    return tecs_sdl_close(&native);
}

static tecs_sample heard[1024];

static void listen_for(int blocks)
{
    while (blocks--)
        tecs_mixer_mix(&native.audio->mixer, heard, COUNT_OF(heard));
}

// A change of volume takes the first 256 samples to glide.
static void assert_heard(int left, int right)
{
    listen_for(1);
    for (size_t i = 256; i < COUNT_OF(heard); i++) {
        assert_float_equal(heard[i].left, left, 2);
        assert_float_equal(heard[i].right, right, 2);
    }
}

static void a_sound_has_a_volume_and_a_pan(void **state)
{
    tecs_world *world = *state;
    tecs_sound hum = tecs_sound_load(world, "hum.wav");
    assert_int_equal(tecs_sound_load(world, "./hum.wav").id, hum.id);
    tecs_voice voice = tecs_sound_play(world, hum, .loop = true);
    listen_for(4); // so the next block has the seam
    assert_heard(8000, 8000);
    tecs_voice_adjust(world, voice, 0.5F, 0.5F);
    assert_heard(2000, 4000);
    tecs_voice_stop(world, voice);
    tecs_sound_play(world, hum, .loop = true, .volume = 0);
    assert_heard(0, 0);
    tecs_sound_play(world, hum, .loop = true, .volume = 9, .pan = -1);
    assert_heard(8000, 0);
    for (int i = 0; i < 300; i++)
        assert_int_equal(tecs_sound_play(world, hum) != 0, i < 254);
    assert_heard(INT16_MAX, INT16_MAX);
}

static void an_ended_voice_cannot_touch_the_next(void **state)
{
    tecs_world *world = *state;
    tecs_voice tick = tecs_sound_play(world, tecs_sound_load(world, "tick.wav"));
    assert_true(tick);
    tecs_sdl_begin_frame(&native);
    assert_false(tecs_voice_playing(world, tick));
    tecs_voice hum = tecs_sound_play(world, tecs_sound_load(world, "hum.wav"), .loop = true);
    tecs_voice_stop(world, tick);
    tecs_voice_stop(world, 0);
    assert_true(tecs_voice_playing(world, hum));
}

static void music_plays_on_when_it_is_asked_for_again(void **state)
{
    tecs_world *world = *state;
    assert_true(tecs_music_play(world, "hum.wav", .loop = true));
    assert_int_equal(remove("hum.wav"), 0);
    assert_true(tecs_music_play(world, "hum.wav", .loop = true, .volume = 0.25F, .pan = -0.5F));
    assert_false(tecs_music_play(world, "missing.ogg"));
    listen_for(4);
    assert_heard(2000, 1000);
    tecs_music_stop(world);
    assert_heard(0, 0);
    assert_false(tecs_music_playing(world));
}

static void ogg_files_play(void **state)
{
    tecs_world *world = *state;
    assert_true(tecs_sound_load(world, TECS_SOURCE_DIR "/tests/native/tone.ogg").id);
    assert_true(tecs_music_play(world, TECS_SOURCE_DIR "/tests/native/tone.ogg", .loop = true));
    listen_for(12); // into its second round
    int loudest = 0, rises = 0;
    for (size_t i = 1; i < COUNT_OF(heard); i++) {
        loudest = SDL_max(loudest, heard[i].left);
        rises += heard[i - 1].left < 0 && heard[i].left >= 0;
    }
    assert_in_range(loudest, 14000, 19000); // 441 Hz at half of full scale, sampled at 22,050 Hz
    assert_in_range(rises, 9, 10);
}

static void a_broken_file_is_named_and_replaces_nothing(void **state)
{
    tecs_world *world = *state;
    tecs_sound_play(world, tecs_sound_load(world, "hum.wav"), .loop = true);
    assert_true(tecs_os_replace_file("hum.wav", "RIFF", 4));
    assert_int_equal(tecs_app_reload_asset(native.app, "hum.wav"), -1);
    assert_non_null(strstr(tecs_error(), "hum.wav: not a sound"));
    assert_heard(8000, 8000);
    assert_false(tecs_sound_load(world, "missing.wav").id);
    assert_non_null(strstr(tecs_error(), "missing.wav: "));
}

static void snapshots_keep_sounds_by_name(void **state)
{
    tecs_buffer snapshot = {0};
    tecs_sound_load(*state, "tick.wav");
    tecs_entity bell = tecs_spawn(*state, TECS(Bell, .sound = tecs_sound_load(*state, "hum.wav")));
    assert_true(tecs_save(*state, &snapshot, NULL));
    assert_false(close_host(state) || open_host(state));
    assert_true(tecs_restore(*state, snapshot.data, snapshot.size));
    assert_int_equal(tecs_get(*state, bell, Bell)->sound.id, tecs_sound_load(*state, "hum.wav").id);
    tecs_buffer_free(&snapshot);
}

static void a_missing_sound_is_noted_and_keeps_its_name(void **state)
{
    tecs_buffer before = {0}, after = {0};
    write_wav("gone.wav", 4800);
    tecs_entity bell = tecs_spawn(*state, TECS(Bell, .sound = tecs_sound_load(*state, "gone.wav")));
    assert_true(tecs_save(*state, &before, NULL));
    assert_false(remove("gone.wav") || close_host(state) || open_host(state));

    tecs_world *world = *state;
    tecs_on_restore_note(world, NULL, NULL);
    assert_true(tecs_restore(world, before.data, before.size));
    assert_non_null(strstr(tecs_restore_note_at(world, 0), "the sound \"gone.wav\" is missing"));
    assert_false(tecs_sound_play(world, tecs_get(world, bell, Bell)->sound));
    assert_int_equal(tecs_stats(world).errors, 0);

    assert_true(tecs_save(world, &after, NULL));
    write_wav("gone.wav", 4800);
    assert_true(tecs_restore(world, after.data, after.size));
    assert_true(tecs_sound_play(world, tecs_get(world, bell, Bell)->sound));
    assert_heard(8000, 8000);
    tecs_buffer_free(&before);
    tecs_buffer_free(&after);
}

static void an_unloaded_sound_falls_silent_and_can_be_loaded_again(void **state)
{
    tecs_world *world = *state;
    tecs_sound hum = tecs_sound_load(world, "hum.wav");
    tecs_voice voice = tecs_sound_play(world, hum, .loop = true);
    tecs_sound_unload(world, hum);
    assert_false(tecs_voice_playing(world, voice));
    assert_int_not_equal(tecs_sound_load(world, "tick.wav").id, hum.id);
    assert_false(tecs_sound_play(world, hum));
    assert_string_equal(tecs_error(), "tecs_sound_play: hum.wav is not loaded");
    assert_heard(0, 0);
    assert_int_equal(tecs_app_reload_asset(native.app, "hum.wav"), 0);

    assert_int_equal(tecs_sound_load(world, "hum.wav").id, hum.id);
    tecs_sound_play(world, hum);
    assert_heard(8000, 8000);
}

static void a_save_replaces_the_music_and_the_voices_that_play_it(void **state)
{
    tecs_world *world = *state;
    tecs_music_play(world, "hum.wav", .loop = true, .pan = -1);
    tecs_sound_play(world, tecs_sound_load(world, "hum.wav"), .loop = true, .pan = 1, .volume = 0.5F);
    assert_heard(8000, 4000);
    write_level("hum.wav", 4800, 2000);
    assert_int_equal(tecs_app_reload_asset(native.app, "hum.wav"), 1);
    listen_for(10);
    assert_heard(2000, 1000);

    tecs_sound_unload(world, tecs_sound_load(world, "hum.wav"));
    assert_true(tecs_os_replace_file("hum.wav", "RIFF", 4));
    assert_int_equal(tecs_app_reload_asset(native.app, "hum.wav"), -1);
    assert_heard(2000, 0);
}

static void a_device_takes_the_samples(void **state)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    native.may_open_audio = true;
    assert_true(tecs_music_play(*state, "tick.wav", .loop = true));
    assert_true(native.audio_device);
    tecs_sdl_audio_unplugged(&native, native.audio_device);
    assert_int_equal(SDL_GetAudioDeviceStatus(native.audio_device), SDL_AUDIO_PLAYING);
    assert_true(tecs_music_play(*state, "tick.wav"));
    while (tecs_music_playing(*state))
        SDL_Delay(1);
}

static void without_a_device_sounds_end_when_they_would(void **state)
{
    setenv("SDL_AUDIODRIVER", "none", 1);
    native.may_open_audio = true;
    tecs_set_time_scale(*state, 0);
    tecs_voice tick = tecs_sound_play(*state, tecs_sound_load(*state, "tick.wav"));
    assert_true(tecs_voice_playing(*state, tick) && !native.audio_device);
    tecs_sdl_begin_frame(&native);
    assert_false(tecs_voice_playing(*state, tick));
    assert_int_equal(tecs_stats(*state).errors, 0);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, open_host, close_host)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sound_has_a_volume_and_a_pan),
        TEST(an_ended_voice_cannot_touch_the_next),
        TEST(music_plays_on_when_it_is_asked_for_again),
        TEST(a_device_takes_the_samples),
        TEST(without_a_device_sounds_end_when_they_would),
        TEST(ogg_files_play),
        TEST(a_broken_file_is_named_and_replaces_nothing),
        TEST(snapshots_keep_sounds_by_name),
        TEST(a_missing_sound_is_noted_and_keeps_its_name),
        TEST(an_unloaded_sound_falls_silent_and_can_be_loaded_again),
        TEST(a_save_replaces_the_music_and_the_voices_that_play_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
