// Reads a sound or a stream at the mixer's rate. Loops are joined before resampling, so their seams are not heard.
#pragma once

#include "audio/decoder.h"

enum {
    TECS_SAMPLE_RATE = 48000
};

typedef struct tecs_playhead {
    tecs_sound_format format;
    const int16_t *samples;
    tecs_sound_decoder *decoder; // in place of the samples; not owned
    bool loop;
    float pitch;
    bool is_in_crowd; // a resampler that starts now takes the cheapest filter

    int64_t position;
    double fraction; // of a frame, left over from skipping
    bool has_ended;

    struct SpeexResamplerState_ *resampler; // NULL until the rates differ
    int tail; // frames of silence given to the resampler after the end, to bring out the last real ones
} tecs_playhead;

tecs_playhead tecs_playhead_of_pcm(const tecs_pcm *pcm);
tecs_playhead tecs_playhead_of_decoder(tecs_sound_decoder *decoder);
void tecs_playhead_release(tecs_playhead *playhead); // frees the resampler, which the next read makes again

// Writes frames with the format's channels. Gives fewer than `count` only at the end.
int tecs_playhead_read(tecs_playhead *playhead, int16_t *out, int count);
void tecs_playhead_skip(tecs_playhead *playhead, int count); // the same without the work
void tecs_playhead_seek(tecs_playhead *playhead, double seconds);
