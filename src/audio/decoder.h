// Turns a WAV or Ogg Vorbis file into the mixer's samples, a piece at a time.
#pragma once

#include "files/root.h"

enum {
    TECS_SAMPLE_RATE = 48000
};

typedef struct tecs_sample {
    int16_t left, right;
} tecs_sample;

typedef struct tecs_sound_decoder tecs_sound_decoder;

tecs_sound_decoder *tecs_sound_decoder_open(const tecs_root *root, const char *path);
void tecs_sound_decoder_close(tecs_sound_decoder *decoder);

// Gives fewer samples only at the end, which with `loop` leads back to the start.
int tecs_sound_decoder_read(tecs_sound_decoder *decoder, tecs_sample *out, int count, bool loop);

bool tecs_sound_decode(const tecs_root *root, const char *path, tecs_buffer *samples); // into a {0}
