// Measures the mixed samples: their noise, their length, their seams, and what voices, buses and entities do to them.
#include "hosts/sdl/host.h"
#include "os/os.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <tecs/tecs.h>

#include <cmocka.h>

// 441 Hz. Those called "loop" have silence before and after it, and loop points within it.
#define FILES TECS_SOURCE_DIR "/tests/fuzz/sound/"

static const double pi = 3.14159265358979323846;

static tecs_sdl_host host;
static tecs_world *world;
static tecs_sample heard[2 * TECS_SAMPLE_RATE];
static int heard_count;

// A mono WAV of a sine, or of a constant if `hertz` is 0.
static void write_wav(const char *path, uint32_t rate, uint32_t length, double hertz, double level)
{
    static struct {
        char riff[4];
        uint32_t size;
        char names[8];
        uint32_t format[5];
        char data[4];
        uint32_t data_size;
        int16_t samples[96000];
    } file = {"RIFF", 0, "WAVEfmt ", {16, 0x10001, 0, 0, 0x100002}, "data", 0, {0}};
    file.data_size = length * 2;
    file.size = 36 + file.data_size;
    file.format[2] = rate;
    file.format[3] = rate * 2;
    for (uint32_t i = 0; i < length; i++)
        file.samples[i] = (int16_t)lrint(hertz ? level * sin(2 * pi * hertz * i / rate) : level);
    assert_true(tecs_os_replace_file(path, &file, 8 + file.size));
}

static tecs_sound make_sound(uint32_t rate, uint32_t length, double hertz, double level)
{
    char path[64];
    snprintf(path, sizeof path, "%u-%u-%g-%g.wav", rate, length, hertz, level);
    write_wav(path, rate, length, hertz, level);
    return tecs_sound_load(world, path);
}

static tecs_sound hum(void)
{
    return make_sound(48000, 48000, 0, 8000);
}

static void no_game(tecs_world *unused)
{
    (void)unused;
}

static int open_host(void **state)
{
    (void)state;
    SDL_setenv("TECS_HEADLESS", "1", 1);
    if (!tecs_sdl_open(&host, &(tecs_config){.game = no_game, .window = {.width = 200, .height = 100}}, 0, NULL))
        return 1;
    world = host.world;
    tecs_on_error(world, NULL, NULL);
    return 0;
}

static int close_host(void **state)
{
    (void)state;
    return tecs_sdl_close(&host);
}

// ---- Listening ----

// Returns the last sample.
static tecs_sample listen_for(double seconds)
{
    heard_count = (int)lrint(seconds * TECS_SAMPLE_RATE);
    tecs_mixer_mix(&host.audio->mixer, heard, heard_count);
    return heard[heard_count - 1];
}

static void assert_level(int left, int right)
{
    tecs_sample last = listen_for(0.02);
    assert_float_equal(last.left, left, 3);
    assert_float_equal(last.right, right, 3);
}

// In decibels: the sine of that frequency which fits what was heard, against all else. It must fit a whole number of
// times.
static double signal_to_noise(double hertz)
{
    double step = 2 * pi * hertz / TECS_SAMPLE_RATE, sine = 0, cosine = 0, noise = 0;
    for (int i = 0; i < heard_count; i++) {
        sine += 2 * heard[i].left * sin(step * i) / heard_count;
        cosine += 2 * heard[i].left * cos(step * i) / heard_count;
    }
    for (int i = 0; i < heard_count; i++)
        noise += pow(heard[i].left - sine * sin(step * i) - cosine * cos(step * i), 2) / heard_count;
    return 10 * log10((sine * sine + cosine * cosine) / 2 / noise);
}

static void assert_pure(const char *what, double hertz, double least)
{
    listen_for(0.2);
    listen_for(1);
    print_message("%s, %g Hz: %.1f dB\n", what, hertz, signal_to_noise(hertz));
    assert_true(signal_to_noise(hertz) >= least);
}

// A click is a sample that does not go on as the two before it did. For a low tone, this is near 0.
static int largest_click(void)
{
    int largest = 0;
    for (int i = 2; i < heard_count; i++)
        largest = SDL_max(largest, abs(heard[i].left - 2 * heard[i - 1].left + heard[i - 2].left));
    return largest;
}

// Goes on listening, so that a click at the very start of what follows is heard too.
static void assert_no_click(void)
{
    tecs_sample before[2] = {heard[heard_count - 2], heard[heard_count - 1]};
    memcpy(heard, before, sizeof before);
    heard_count = 2 + 1024;
    tecs_mixer_mix(&host.audio->mixer, heard + 2, 1024);
    assert_in_range(largest_click(), 0, 200);
}

// ---- Resampling and formats ----

static void every_rate_is_resampled_cleanly(void **state)
{
    (void)state;
    const uint32_t rates[] = {8000, 22050, 44100, 96000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        char what[64];
        uint32_t rate = rates[i], high = rate < 44100 ? rate / 30 * 10 : 15000;
        snprintf(what, sizeof what, "a loop at %u", rate);
        for (int pass = 0; pass < 2; pass++) {
            double hertz = pass ? high : 440;
            tecs_voice voice = tecs_sound_play(world, make_sound(rate, rate / 10, hertz, 30000), .loop = true);
            assert_pure(what, hertz, 85);
            tecs_voice_stop(world, voice);
        }
    }
    tecs_voice once = tecs_sound_play(world, make_sound(44100, 88200, 1000, 30000));
    assert_pure("a sound at 44100", 1000, 85);
    tecs_voice_stop(world, once);
    tecs_sound_play(world, make_sound(44100, 4410, 1000, 30000), .loop = true, .pitch = 1.5F);
    assert_pure("a pitch of 1.5", 1500, 80);
}

static void a_crowd_of_voices_is_still_clean(void **state)
{
    (void)state;
    tecs_sound tone = make_sound(44100, 4410, 1000, 30000);
    for (int i = 0; i < 40; i++)
        tecs_sound_play(world, tone, .loop = true, .volume = 0.02F);
    assert_pure("40 loops", 1000, 60);
}

static int heard_length(void)
{
    listen_for(0.5);
    int length = heard_count;
    while (length && abs(heard[length - 1].left) < 1000)
        length--;
    return length;
}

static void a_sound_plays_to_its_very_end(void **state)
{
    (void)state;
    write_wav("tenth.wav", 22050, 2205, 0, 8000);
    tecs_sound tenth = tecs_sound_load(world, "tenth.wav");
    assert_float_equal(tecs_sound_duration(world, tenth), 0.1, 1e-6);
    tecs_sound_play(world, tenth);
    assert_int_equal(heard_length(), 4800);
    tecs_sound_play(world, tenth, .pitch = 4);
    assert_int_equal(heard_length(), 1200);
    tecs_music_play(world, "tenth.wav");
    assert_int_equal(heard_length(), 4800);
    assert_false(tecs_music_playing(world));
    tecs_sound_play(world, make_sound(44100, 1, 0, 8000));
    assert_in_range(heard_length(), 1, 2);
}

static void loops_follow_the_file_and_have_no_seam(void **state)
{
    (void)state;
    const struct {
        const char *path;
        double least;
    } files[] = {{FILES "loop.wav", 80}, {FILES "loop.flac", 80}, {FILES "loop.ogg", 35}, {FILES "tone.mp3", 35}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_true(tecs_music_play(world, files[i].path, .loop = true));
        assert_pure(tecs_path_name(files[i].path), 441, files[i].least);
        tecs_music_stop(world);
        tecs_voice voice = tecs_sound_play(world, tecs_sound_load(world, files[i].path), .loop = true);
        assert_pure("the same as a sound", 441, files[i].least);
        tecs_voice_stop(world, voice);
    }
    assert_float_equal(tecs_sound_duration(world, tecs_sound_load(world, FILES "tone.mp3")) * 44100, 13200, 0.1);
    assert_float_equal(tecs_sound_duration(world, tecs_sound_load(world, FILES "no_length.flac")) * 44100, 2000, 0.1);
}

static void a_wav_that_was_written_to_a_pipe_has_its_real_length(void **state)
{
    (void)state;
    assert_float_equal(tecs_sound_duration(world, tecs_sound_load(world, FILES "claims_4_gb.wav")) * 44100, 200, 0.1);
}

static void a_stream_seeks_to_the_very_frame(void **state)
{
    (void)state;
    const char *paths[] = {FILES "loop.wav", FILES "loop.flac", FILES "loop.ogg", FILES "tone.mp3"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tecs_pcm whole = {0};
        tecs_sound_decoder *decoder = tecs_sound_decoder_open(&(tecs_root){0}, paths[i]);
        assert_true(decoder && tecs_sound_decode(&(tecs_root){0}, paths[i], &whole));
        for (int64_t at = whole.format.length - 1; at >= 0; at -= whole.format.length / 7) {
            int count;
            const int16_t *found = tecs_sound_decoder_peek(decoder, at, &count);
            assert_true(count > 0);
            for (int sample = 0; sample < count * whole.format.channels; sample++)
                assert_float_equal(found[sample], ((int16_t *)whole.samples.data)[at * whole.format.channels + sample],
                                   1);
        }
        tecs_buffer_free(&whole.samples);
        tecs_sound_decoder_close(decoder);
    }
}

static void assert_refused(const void *bytes, size_t size, const char *cause)
{
    assert_true(tecs_os_replace_file("bad.ogg", bytes, size));
    assert_false(tecs_sound_load(world, "bad.ogg").id);
    if (strncmp(tecs_error(), "bad.ogg: ", 9) != 0 || !strstr(tecs_error(), cause))
        fail_msg("%s", tecs_error());
}

static void what_is_not_read_is_named(void **state)
{
    (void)state;
    tecs_buffer file = {0};
    assert_true(tecs_os_read_file(FILES "refused.opus", &file));
    assert_refused(file.data, file.size, "it is Opus, which is not read; save it as Ogg Vorbis, WAV, MP3 or FLAC");
    assert_refused("\0\0\0\x20"
                   "ftypM4A ",
                   12, "(M4A)");
    assert_refused("FORM\0\0\0\0AIFF", 12, "AIFF");
    assert_refused("ID3\3\0\0\0\0\0\1x\xff\xf1", 13, "it is AAC");
    assert_refused("ID3\3\0\0\0\0\0\1x", 11, "not MP3");
    assert_refused("hello", 5, "it is not Ogg Vorbis, WAV, MP3 or FLAC");

    assert_true(tecs_os_read_file(FILES "loop.flac", &file));
    assert_refused(file.data, file.size / 2, "damaged or cut short");
    file.data[file.size / 2] ^= 0x55;
    assert_refused(file.data, file.size, "damaged or cut short");
    tecs_buffer_free(&file);
}

// ---- Voices ----

static void no_change_to_a_voice_clicks(void **state)
{
    (void)state;
    tecs_voice voice = tecs_sound_play(world, make_sound(48000, 48000, 110, 16000), .loop = true);
    listen_for(0.1025);
    for (int step = 0; step < 20; step++) {
        tecs_voice_set_pitch(world, voice, 0.9F + 0.05F * (float)step);
        assert_no_click();
    }
    tecs_voice_adjust(world, voice, 0.5F, 0);
    assert_no_click();
    tecs_voice_seek(world, voice, 0.3);
    assert_no_click();
    tecs_voice_pause(world, voice);
    assert_no_click();
    tecs_voice_resume(world, voice);
    assert_no_click();
    tecs_set_bus_volume(world, "sound", 0.5F);
    assert_no_click();
    tecs_voice_stop(world, voice);
    assert_no_click();
    assert_level(0, 0);
}

static void a_voice_pauses_and_seeks(void **state)
{
    (void)state;
    tecs_voice voice = tecs_sound_play(world, hum(), .start = 0.25F, .paused = true);
    assert_level(0, 0);
    assert_true(tecs_voice_playing(world, voice) && tecs_voice_paused(world, voice));
    tecs_voice_resume(world, voice);
    listen_for(0.25);
    assert_float_equal(tecs_voice_position(world, voice), 0.5, 1e-6);
    tecs_voice_seek(world, voice, 0.9);
    assert_float_equal(tecs_voice_position(world, voice), 0.9, 1e-6);
    assert_in_range(heard_length(), 4800, 4800 + 256);
    assert_false(tecs_voice_playing(world, voice));

    voice = tecs_sound_stream(world, FILES "tone.mp3", .pitch = 0.5F);
    tecs_audio_skip(host.audio, 0.4); // as without a device
    assert_float_equal(tecs_voice_position(world, voice), 0.2, 1e-4);
    tecs_voice_seek(world, voice, 1e30);
    assert_level(0, 0);
    assert_false(tecs_voice_playing(world, voice));
}

static void voices_fade(void **state)
{
    (void)state;
    tecs_voice voice = tecs_sound_play(world, hum(), .loop = true, .fade = 1);
    assert_float_equal(listen_for(0.25).left, 2000, 3);
    tecs_voice_fade(world, voice, 0.75F, 0.5F);
    assert_float_equal(listen_for(0.25).left, 4000, 3);
    for (int step = 3; step >= 0; step--) {
        tecs_voice_fade_out(world, voice, 1);
        assert_true(tecs_voice_playing(world, voice));
        assert_float_equal(listen_for(0.25).left, step * 1000, 3);
    }
    assert_false(tecs_voice_playing(world, voice));
}

static void music_crossfades_beside_other_streams(void **state)
{
    (void)state;
    write_wav("day.wav", 48000, 4800, 0, 8000);
    write_wav("night.wav", 48000, 4800, 0, 4000);
    tecs_music_play(world, "day.wav", .loop = true, .pan = -1);
    tecs_voice day = tecs_music_voice(world), rain = tecs_sound_stream(world, "day.wav", .loop = true, .volume = 0.01F);
    assert_level(8080, 80);
    for (int step = 1; step <= 4; step++) {
        tecs_music_play(world, "night.wav", .loop = true, .pan = 1, .fade = 1);
        tecs_sample last = listen_for(0.25);
        assert_float_equal(last.left, 8080 - step * 2000, 3);
        assert_float_equal(last.right, 80 + step * 1000, 3);
    }
    assert_true(!tecs_voice_playing(world, day) && tecs_voice_playing(world, rain));

    for (int i = 0; i < 40; i++) // more changes than there are streams
        assert_true(tecs_music_play(world, i % 2 ? "night.wav" : "day.wav", .loop = true, .fade = 9));
    tecs_music_stop(world);
    assert_level(80, 80);
    for (int i = 1; i <= 16; i++)
        assert_int_equal(tecs_sound_stream(world, "day.wav") != 0, i < 16);
    assert_string_equal(tecs_error(), "day.wav: 16 streams are playing already");
}

static void buses_have_their_own_volume_and_pause(void **state)
{
    (void)state;
    write_wav("day.wav", 48000, 4800, 0, 800);
    tecs_music_play(world, "day.wav", .loop = true, .pan = 1);
    tecs_sound_play(world, hum(), .loop = true, .pan = -1);
    tecs_sound_play(world, hum(), .loop = true, .pan = 1, .bus = "ui");
    tecs_set_bus_volume(world, "music", 0.25F);
    tecs_set_bus_volume(world, "master", 0.5F);
    assert_level(4000, 4100);
    tecs_pause_bus(world, "sound");
    tecs_fade_bus(world, "ui", 0, 0.04F);
    assert_level(0, 2100);
    assert_float_equal(tecs_bus_volume(world, "ui"), 0, 0);
    tecs_resume_bus(world, "sound");
    assert_level(4000, 100);
    assert_false(tecs_sound_play(world, hum(), .bus = "a name that is longer than any bus may have"));
    assert_false(tecs_set_bus_volume(world, NULL, 1));
}

static void a_limit_stops_the_oldest_voice(void **state)
{
    (void)state;
    tecs_sound coin = make_sound(48000, 48000, 0, 100);
    tecs_voice other = tecs_sound_play(world, hum()), voices[300];
    for (int i = 0; i < 300; i++)
        voices[i] = tecs_sound_play(world, coin, .limit = 3);
    assert_level(8300, 8300);
    assert_true(tecs_voice_playing(world, other) && tecs_voice_playing(world, voices[297]));
    assert_false(tecs_voice_playing(world, voices[296]));
}

// ---- Entities. The view is 200 by 100. ----

static void look_from(float x, float y)
{
    tecs_camera(world)->x = x;
    tecs_camera(world)->y = y;
    tecs_update(world, 0);
}

static void a_sound_follows_its_entity(void **state)
{
    (void)state;
    look_from(0, 0);
    tecs_entity bee = tecs_spawn(world, TECS(Transform2D, .x = 50));
    tecs_voice buzz = tecs_sound_play(world, hum(), .entity = bee, .loop = true);
    assert_level(4800, 8000);
    look_from(175, 0);
    assert_level(4000, 800);
    tecs_camera(world)->rotation = (float)pi;
    look_from(175, 0);
    assert_level(800, 4000);
    tecs_get_mut(world, bee, Transform2D)->y = 1000;
    look_from(175, 0);
    assert_level(0, 0);

    tecs_voice sting = tecs_sound_play(world, hum(), .entity = bee, .range = 1e6F);
    tecs_despawn(world, bee);
    look_from(175, 0);
    listen_for(0.1);
    assert_true(!tecs_voice_playing(world, buzz) && tecs_voice_playing(world, sting));
}

static void each_view_of_a_split_screen_hears(void **state)
{
    (void)state;
    tecs_camera_view_of(world, "main")->viewport = (tecs_viewport){0, 0, 0.5F, 1};
    tecs_camera_create(world, .name = "minimap", .viewport = {0, 0, 0.25F, 0.25F}, .x = 5000);
    tecs_camera_create(world, .name = "overlay", .x = 5000);
    tecs_camera_create(world, .name = "portal", .image_width = 200, .image_height = 100, .x = 5000);
    tecs_spawn(world, TECS(Transform2D, .x = 5025), TECS(SoundEmitter2D, .sound = hum()));
    look_from(0, 0);
    assert_level(0, 0);

    tecs_camera_create(world, .name = "right", .viewport = {0.5F, 0, 0.5F, 1}, .x = 5000);
    look_from(0, 0);
    assert_level(4800, 8000);
    look_from(5025, 60);
    assert_level(4800, 8000);

    tecs_camera_view_of(world, "right")->inactive = true;
    look_from(0, 0);
    listen_for(0.1);
    assert_level(0, 0);
}

static void an_emitter_sounds_while_it_is_near_and_after_a_restore(void **state)
{
    tecs_buffer saved = {0};
    tecs_sound crackle = hum();
    for (int i = 0; i < 1000; i++)
        tecs_spawn(world, TECS(Transform2D, .y = 500 * i), TECS(SoundEmitter2D, .sound = crackle, .bus = "fire"));
    look_from(0, 499500);
    assert_level(8000, 8000);
    look_from(0, 250);
    listen_for(0.1);
    assert_level(0, 0);

    assert_true(tecs_save(world, &saved, NULL));
    assert_false(close_host(state) || open_host(state));
    assert_true(tecs_restore(world, saved.data, saved.size));
    tecs_set_bus_volume(world, "fire", 0.5F);
    for (int frame = 0; frame < 3; frame++)
        look_from(0, 500);
    assert_level(4000, 4000);
    tecs_buffer_free(&saved);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, open_host, close_host)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_rate_is_resampled_cleanly),
        TEST(a_crowd_of_voices_is_still_clean),
        TEST(a_sound_plays_to_its_very_end),
        TEST(loops_follow_the_file_and_have_no_seam),
        TEST(a_wav_that_was_written_to_a_pipe_has_its_real_length),
        TEST(a_stream_seeks_to_the_very_frame),
        TEST(what_is_not_read_is_named),
        TEST(no_change_to_a_voice_clicks),
        TEST(a_voice_pauses_and_seeks),
        TEST(voices_fade),
        TEST(music_crossfades_beside_other_streams),
        TEST(buses_have_their_own_volume_and_pause),
        TEST(a_limit_stops_the_oldest_voice),
        TEST(a_sound_follows_its_entity),
        TEST(each_view_of_a_split_screen_hears),
        TEST(an_emitter_sounds_while_it_is_near_and_after_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
