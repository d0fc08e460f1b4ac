// What the decoder needs of each file format.
#pragma once

#include "audio/decoder.h"

#include <SDL.h>

enum {
    LARGEST_SOUND_FILE = 100, // megabytes
    DECODER_PIECE = 2048,     // frames
};

// The loop that a file asks for, in frames. A value that it does not give is 0.
typedef struct tecs_loop_points {
    int64_t start, end, length;
} tecs_loop_points;

typedef struct tecs_codec tecs_codec;

struct tecs_sound_decoder {
    const tecs_codec *codec;
    void *state; // the codec's, of `state_size` bytes that start as zeros
    tecs_buffer file;
    SDL_RWops *bytes; // reads `file`

    // The codec's `open` fills in the rate, the channels, the length and the loop points.
    tecs_sound_format format;
    tecs_loop_points loop;
    bool is_damaged; // the codec has met data that fails its checksum, or an early end

    int64_t piece_start; // -1 after a failed seek
    int piece_length;
    int16_t piece[DECODER_PIECE * 2];
};

struct tecs_codec {
    size_t state_size;
    bool (*open)(tecs_sound_decoder *decoder);
    void (*close)(tecs_sound_decoder *decoder);                  // also after `open` has failed
    int (*read)(tecs_sound_decoder *decoder, int16_t *out);      // gives up to DECODER_PIECE frames, and 0 at the end
    bool (*seek)(tecs_sound_decoder *decoder, int64_t position); // to that very frame
};

extern const tecs_codec tecs_wav_codec, tecs_vorbis_codec, tecs_flac_codec, tecs_mp3_codec;

// identify.c
const tecs_codec *tecs_codec_for(const tecs_buffer *file, const char *path); // NULL, after tecs_fail, if there is none
size_t tecs_id3_size(const tecs_buffer *file);                               // of the tag at its start, or 0

// loop_tags.c: reads one Vorbis comment, such as "LOOPSTART=44100". The rate must be known.
void tecs_read_loop_tag(tecs_sound_decoder *decoder, const char *comment, size_t length);
