// Adds up whatever is playing. While a device calls tecs_mixer_mix, change the rest only under that device's lock.
#pragma once

#include "audio/decoder.h"

#include <tecs/audio.h>

enum {
    TECS_TRACKS = 256
};

typedef struct tecs_gain {
    float left, right;
} tecs_gain;

typedef struct tecs_mixer_track {
    tecs_voice voice; // 0 while the track is free
    bool loop;
    tecs_gain gain;
    const tecs_sample *samples;
    size_t count, at;
    tecs_sound_decoder *decoder; // in place of the samples
} tecs_mixer_track;

typedef struct tecs_mixer {
    tecs_mixer_track sounds[TECS_TRACKS], music;
} tecs_mixer;

tecs_gain tecs_mixer_gain(float volume, float pan);
void tecs_mixer_mix(tecs_mixer *mixer, tecs_sample *out, int count);
