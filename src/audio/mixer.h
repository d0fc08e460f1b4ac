// Adds up whatever is playing. While a device calls tecs_mixer_mix, change the rest only under that device's lock.
#pragma once

#include "audio/playhead.h"

#include <tecs/audio.h>

enum {
    SOUND_TRACKS = 256,
    STREAM_TRACKS = 16, // these follow those of the sounds
    TECS_TRACKS = SOUND_TRACKS + STREAM_TRACKS,
    TECS_BUSES = 32,
    MASTER_BUS = 0,
};

typedef struct tecs_sample {
    int16_t left, right;
} tecs_sample;

typedef struct tecs_gain {
    float left, right;
} tecs_gain;

// A volume that moves to its target at a steady speed.
typedef struct tecs_fader {
    float level, target;
    int frames_left;
} tecs_fader;

typedef struct tecs_mixer_bus {
    tecs_fader volume;
    bool paused;
} tecs_mixer_bus;

typedef enum tecs_track_state {
    TRACK_FREE,
    TRACK_PLAYING,
    TRACK_FADING_OUT, // it stops when its fade is over
    TRACK_STOPPED,    // to the game it has ended, but it still has to glide down to silence
} tecs_track_state;

// A sudden change of loudness clicks, so a track's gain glides over one block. It also glides to 0 before it pauses,
// seeks or stops.
typedef struct tecs_mixer_track {
    tecs_track_state state;
    tecs_playhead playhead;
    tecs_fader volume;
    float pan;
    float nearness, direction; // a further volume and pan, from the place of its entity
    int bus;
    bool paused;
    bool is_seeking;
    double seek_target; // seconds

    bool has_begun; // or else its first gain applies at once, so that an attack stays sharp
    tecs_gain gain; // at the end of the last block
} tecs_mixer_track;

typedef struct tecs_mixer {
    tecs_mixer_track tracks[TECS_TRACKS];
    tecs_mixer_bus buses[TECS_BUSES];
} tecs_mixer;

float tecs_clamp_level(float value, float low, float high); // not a number counts as the nearest to 0
void tecs_fader_set(tecs_fader *fader, float target, float seconds);
void tecs_track_free(tecs_mixer_track *track);
bool tecs_track_is_free(const tecs_mixer_track *track); // needs no lock, so a frame never waits for the mixer to ask
void tecs_track_stop(tecs_mixer_track *track);

// `out` may be NULL, to let the time pass without decoding or mixing anything.
void tecs_mixer_mix(tecs_mixer *mixer, tecs_sample *out, int count);
