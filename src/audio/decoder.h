// Turns a sound file into 16-bit samples at the file's own rate, a piece at a time or all at once.
#pragma once

#include "files/root.h"

// A frame is one sample for each channel. Positions and lengths count frames.
typedef struct tecs_sound_format {
    int rate, channels; // 1 or 2 channels
    int64_t length;
    int64_t loop_start, loop_end; // all of it, unless the file has loop points; the end is not included
} tecs_sound_format;

typedef struct tecs_sound_decoder tecs_sound_decoder;

tecs_sound_decoder *tecs_sound_decoder_open(const tecs_root *root, const char *path);
void tecs_sound_decoder_close(tecs_sound_decoder *decoder);
tecs_sound_format tecs_sound_decoder_format(const tecs_sound_decoder *decoder);

// Returns some frames from `position` on, which last until the next call. `count` is 0 if the file has no more.
const int16_t *tecs_sound_decoder_peek(tecs_sound_decoder *decoder, int64_t position, int *count);

// A whole sound in memory.
typedef struct tecs_pcm {
    tecs_sound_format format;
    tecs_buffer samples;
} tecs_pcm;

bool tecs_sound_decode(const tecs_root *root, const char *path, tecs_pcm *pcm); // into a {0}, on any thread

// Appends about `frames` more to a sound that starts as {0}.
bool tecs_sound_decode_more(tecs_sound_decoder *decoder, tecs_pcm *pcm, int64_t frames, bool *has_ended);
