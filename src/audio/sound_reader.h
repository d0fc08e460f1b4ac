// Decodes and resamples a whole sound, a slice at a time and on any thread.
#pragma once

#include "audio/playhead.h"

// Starts as {0}.
typedef struct tecs_sound_reader {
    enum {
        SOUND_UNOPENED,
        SOUND_DECODING,
        SOUND_RESAMPLING,
        SOUND_READ,
        SOUND_FAILED, // the thread's error says why
    } stage;
    tecs_pcm original;
    tecs_pcm resampled; // of a short sound: at the mixer's rate, and without loop points
    tecs_sound_decoder *decoder;
    tecs_playhead playhead;
} tecs_sound_reader;

bool tecs_sound_read_slice(tecs_sound_reader *reader, const tecs_root *root, const char *path); // whether more is left
void tecs_sound_reader_free(tecs_sound_reader *reader);
