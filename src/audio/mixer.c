// Mixing the playing tracks into one stream of samples.
#include "audio/mixer.h"

#include "base/assert.h"

#include <math.h>

enum {
    BLOCK = 512
};

static float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : isnan(value) ? 0 : value;
}

tecs_gain tecs_mixer_gain(float volume, float pan)
{
    volume = clamp(volume, 0, 1);
    pan = clamp(pan, -1, 1);
    return (tecs_gain){volume * fminf(1 - pan, 1), volume * fminf(1 + pan, 1)};
}

static void add(float (*sums)[2], const tecs_sample *samples, size_t count, tecs_gain gain)
{
    for (size_t i = 0; i < count; i++) {
        sums[i][0] += samples[i].left * gain.left;
        sums[i][1] += samples[i].right * gain.right;
    }
}

static void add_sound(float (*sums)[2], size_t count, tecs_mixer_track *track)
{
    ASSERT(!track->voice || track->at < track->count);
    for (size_t done = 0, length; track->voice && done < count; done += length) {
        length = count - done < track->count - track->at ? count - done : track->count - track->at;
        add(sums + done, track->samples + track->at, length, track->gain);
        track->at = (track->at + length) % track->count;
        if (!track->at && !track->loop)
            track->voice = 0;
    }
}

static void add_music(float (*sums)[2], int count, tecs_mixer_track *track)
{
    tecs_sample samples[BLOCK];
    int length = track->voice ? tecs_sound_decoder_read(track->decoder, samples, count, track->loop) : 0;
    add(sums, samples, length, track->gain);
    if (length < count)
        track->voice = 0;
}

void tecs_mixer_mix(tecs_mixer *mixer, tecs_sample *out, int count)
{
    for (int length; count > 0; out += length, count -= length) {
        float sums[BLOCK][2] = {0};
        length = count < BLOCK ? count : BLOCK;
        for (int i = 0; i < TECS_TRACKS; i++)
            add_sound(sums, length, &mixer->sounds[i]);
        add_music(sums, length, &mixer->music);
        for (int i = 0; i < length; i++)
            out[i] = (tecs_sample){(int16_t)clamp(sums[i][0], INT16_MIN, INT16_MAX),
                                   (int16_t)clamp(sums[i][1], INT16_MIN, INT16_MAX)};
    }
}
