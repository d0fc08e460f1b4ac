// Mixing the playing tracks into one stream of samples.
#include "audio/mixer.h"

#include <math.h>

enum {
    BLOCK = 256,         // frames, which is 5 ms
    CROWD = 24,          // voices that are resampled with a long filter; among so many, a shorter one is not heard
    LONGEST_FADE = 3600, // seconds
};

typedef struct block_sums {
    float left[BLOCK], right[BLOCK];
} block_sums;

float tecs_clamp_level(float value, float low, float high)
{
    value = isnan(value) ? 0 : value;
    return value < low ? low : value > high ? high : value;
}

// ---- Faders ----

void tecs_fader_set(tecs_fader *fader, float target, float seconds)
{
    fader->target = tecs_clamp_level(target, 0, 1);
    fader->frames_left = (int)(tecs_clamp_level(seconds, 0, LONGEST_FADE) * TECS_SAMPLE_RATE);
    if (!fader->frames_left)
        fader->level = fader->target;
}

static void advance_fader(tecs_fader *fader, int count)
{
    if (fader->frames_left > count) {
        fader->level += (fader->target - fader->level) * (float)count / (float)fader->frames_left;
        fader->frames_left -= count;
    } else {
        *fader = (tecs_fader){fader->target, fader->target, 0};
    }
}

// ---- Tracks ----

void tecs_track_free(tecs_mixer_track *track)
{
    tecs_playhead_release(&track->playhead);
    __atomic_store_n(&track->state, TRACK_FREE, __ATOMIC_RELEASE);
}

bool tecs_track_is_free(const tecs_mixer_track *track)
{
    return __atomic_load_n(&track->state, __ATOMIC_ACQUIRE) == TRACK_FREE;
}

static bool is_silent(tecs_gain gain)
{
    return gain.left == 0 && gain.right == 0;
}

void tecs_track_stop(tecs_mixer_track *track)
{
    if (is_silent(track->gain))
        tecs_track_free(track);
    else if (track->state != TRACK_FREE)
        track->state = TRACK_STOPPED;
}

static tecs_gain gain_of(const tecs_mixer *mixer, const tecs_mixer_track *track)
{
    float volume = track->volume.level * track->nearness * mixer->buses[MASTER_BUS].volume.level;
    if (track->bus != MASTER_BUS)
        volume *= mixer->buses[track->bus].volume.level;
    float pan = tecs_clamp_level(track->pan + track->direction, -1, 1);
    return (tecs_gain){volume * (pan > 0 ? 1 - pan : 1), volume * (pan < 0 ? 1 + pan : 1)};
}

// This is inlined with a constant `channels`, so that the compiler can vectorise it.
static inline void add_frames(block_sums *restrict sums, const int16_t *restrict samples, int count, int channels,
                              tecs_gain gain, tecs_gain slope)
{
    for (int i = 0; i < count; i++) {
        const int16_t *frame = samples + (ptrdiff_t)i * channels;
        sums->left[i] += (float)frame[0] * (gain.left + slope.left * (float)i);
        sums->right[i] += (float)frame[channels - 1] * (gain.right + slope.right * (float)i);
    }
}

static void add_track(block_sums *sums, tecs_mixer_track *track, int count, tecs_gain target)
{
    int16_t samples[BLOCK * 2];
    tecs_gain gain = track->gain;
    tecs_gain slope = {(target.left - gain.left) / (float)count, (target.right - gain.right) / (float)count};
    count = tecs_playhead_read(&track->playhead, samples, count);
    if (track->playhead.format.channels == 1)
        add_frames(sums, samples, count, 1, gain, slope);
    else
        add_frames(sums, samples, count, 2, gain, slope);
}

// `sums` is NULL while nobody listens.
static void play_track(const tecs_mixer *mixer, tecs_mixer_track *track, block_sums *sums, int count)
{
    if (track->is_seeking && (is_silent(track->gain) || !sums)) {
        tecs_playhead_seek(&track->playhead, track->seek_target);
        track->is_seeking = false;
    }
    bool is_paused = track->paused || mixer->buses[track->bus].paused || mixer->buses[MASTER_BUS].paused;
    if (!track->has_begun && !is_paused) {
        track->gain = gain_of(mixer, track);
        track->has_begun = true;
    }
    // A paused track that is fading out would otherwise keep its place for ever.
    if (!is_paused || track->state == TRACK_FADING_OUT)
        advance_fader(&track->volume, count);
    bool goes_silent = is_paused || track->is_seeking || track->state == TRACK_STOPPED;
    tecs_gain target = goes_silent ? (tecs_gain){0} : gain_of(mixer, track);

    // A stream is decoded even at no volume, since its layers must stay together to the frame.
    bool is_heard = !is_silent(track->gain) || !is_silent(target) || (track->playhead.decoder && !is_paused);
    if (sums && is_heard)
        add_track(sums, track, count, target);
    else if (!is_paused)
        tecs_playhead_skip(&track->playhead, count);
    track->gain = target;

    bool has_faded = track->state == TRACK_FADING_OUT && !track->volume.frames_left;
    if ((track->playhead.has_ended && !track->is_seeking) || has_faded || track->state == TRACK_STOPPED)
        tecs_track_free(track); // last, since the game's thread may close a free track's decoder at once
}

// ---- All together ----

static int16_t to_sample(float sum)
{
    float within = sum < INT16_MIN ? INT16_MIN : sum > INT16_MAX ? INT16_MAX : sum;
    return (int16_t)(within + (within < 0 ? -0.5F : 0.5F));
}

static bool has_long_filter(const tecs_mixer_track *track)
{
    return track->playhead.resampler && !track->playhead.is_in_crowd;
}

static void play_block(tecs_mixer *mixer, block_sums *sums, int count)
{
    for (int i = 0; i < TECS_BUSES; i++)
        advance_fader(&mixer->buses[i].volume, count);
    int long_filters = 0;
    for (int i = 0; i < SOUND_TRACKS; i++)
        long_filters += has_long_filter(&mixer->tracks[i]);
    for (int i = 0; i < TECS_TRACKS; i++) {
        tecs_mixer_track *track = &mixer->tracks[i];
        if (track->state == TRACK_FREE)
            continue;
        bool may_start_filter = i < SOUND_TRACKS && !track->playhead.resampler;
        if (may_start_filter)
            track->playhead.is_in_crowd = long_filters >= CROWD;
        play_track(mixer, track, sums, count);
        long_filters += may_start_filter && has_long_filter(track);
    }
}

void tecs_mixer_mix(tecs_mixer *mixer, tecs_sample *out, int count)
{
    if (!out) {
        play_block(mixer, NULL, count);
        return;
    }
    for (int length; count > 0; out += length, count -= length) {
        block_sums sums = {0};
        length = count < BLOCK ? count : BLOCK;
        play_block(mixer, &sums, length);
        for (int i = 0; i < length; i++)
            out[i] = (tecs_sample){to_sample(sums.left[i]), to_sample(sums.right[i])};
    }
}
