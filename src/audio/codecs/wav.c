// WAV, through SDL. The loop comes from the "smpl" chunk.
#include "audio/codecs/codec.h"

#include "base/memory.h"

#include <string.h>

enum {
    FIRST_CHUNK = 12, // bytes into the file
    CHUNK_HEADER = 8, // its name, and then its size
};

typedef struct wav_state {
    Uint8 *samples; // as the file has them, but unpacked
    size_t frame_size;
    int64_t position;
    SDL_AudioCVT conversion; // to 16 bits and at most two channels
} wav_state;

static uint32_t u32_at(const uint8_t *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return SDL_SwapLE32(number);
}

static size_t chunk_after(const tecs_buffer *file, size_t at)
{
    size_t size = u32_at(file->data + at + 4);
    return at + CHUNK_HEADER + size + size % 2;
}

// SDL allocates whatever size a chunk claims, and a file that was written to a pipe claims 4 GB.
static void shorten_last_chunk(tecs_buffer *file)
{
    for (size_t at = FIRST_CHUNK; at + CHUNK_HEADER <= file->size; at = chunk_after(file, at)) {
        uint32_t left = (uint32_t)(file->size - at - CHUNK_HEADER);
        if (u32_at(file->data + at + 4) > left)
            memcpy(file->data + at + 4, &(uint32_t){SDL_SwapLE32(left)}, 4);
    }
}

// Returns the contents of the first chunk of that name, if they have at least `least` bytes.
static const uint8_t *find_chunk(const tecs_buffer *file, const char *name, size_t least)
{
    for (size_t at = FIRST_CHUNK; at + CHUNK_HEADER <= file->size; at = chunk_after(file, at))
        if (!memcmp(file->data + at, name, 4))
            return u32_at(file->data + at + 4) >= least ? file->data + at + CHUNK_HEADER : NULL;
    return NULL;
}

// SDL unpacks a whole file at once, to samples of 16 bits if it has fewer than 8, as ADPCM does.
static bool check_encoding(const tecs_buffer *file)
{
    const int mp3_encoding = 0x55, bits_at = 14;
    const uint8_t *format = find_chunk(file, "fmt ", bits_at + 2);
    if (format && format[0] == mp3_encoding && !format[1])
        return tecs_fail("it is MP3 inside WAV, which is not read; save it as plain MP3 or as 16-bit WAV");
    return !format || format[bits_at] >= 8 || file->size <= LARGEST_SOUND_FILE * 1000 * 1000 / 4 ||
           tecs_fail("unpacked, it is larger than the limit of %d MB", LARGEST_SOUND_FILE);
}

static void read_loop(tecs_sound_decoder *decoder)
{
    const int count_at = 28, start_at = 44, last_at = 48;
    const uint8_t *sampler = find_chunk(&decoder->file, "smpl", last_at + 4);
    if (sampler && u32_at(sampler + count_at) > 0) {
        decoder->loop.start = u32_at(sampler + start_at);
        decoder->loop.end = (int64_t)u32_at(sampler + last_at) + 1;
    }
}

static bool open_wav(tecs_sound_decoder *decoder)
{
    wav_state *wav = decoder->state;
    SDL_AudioSpec spec;
    Uint32 size;
    shorten_last_chunk(&decoder->file);
    if (!check_encoding(&decoder->file))
        return false;
    if (!SDL_LoadWAV_RW(decoder->bytes, 0, &spec, &wav->samples, &size))
        return tecs_fail("%s; save it again, as 16-bit WAV", SDL_GetError());
    read_loop(decoder);
    tecs_buffer_free(&decoder->file);

    int channels = SDL_min(spec.channels, 2);
    wav->frame_size = SDL_AUDIO_BITSIZE(spec.format) / 8 * (size_t)spec.channels;
    decoder->format = (tecs_sound_format){.rate = spec.freq, .channels = channels, .length = size / wav->frame_size};
    // The two rates need only be equal, since the mixer does the resampling.
    if (SDL_BuildAudioCVT(&wav->conversion, spec.format, spec.channels, 48000, AUDIO_S16SYS, channels, 48000) < 0)
        return tecs_fail("%s", SDL_GetError());
    wav->conversion.buf = tecs_malloc(DECODER_PIECE * wav->frame_size * wav->conversion.len_mult);
    return wav->conversion.buf || tecs_out_of_memory(NULL);
}

static void close_wav(tecs_sound_decoder *decoder)
{
    wav_state *wav = decoder->state;
    SDL_FreeWAV(wav->samples);
    tecs_free(wav->conversion.buf);
}

static int read_wav(tecs_sound_decoder *decoder, int16_t *out)
{
    wav_state *wav = decoder->state;
    int count = (int)SDL_min(DECODER_PIECE, decoder->format.length - wav->position);
    wav->conversion.len = count * (int)wav->frame_size;
    memcpy(wav->conversion.buf, wav->samples + wav->position * wav->frame_size, wav->conversion.len);
    if (SDL_ConvertAudio(&wav->conversion))
        return 0;
    memcpy(out, wav->conversion.buf, (size_t)count * decoder->format.channels * sizeof *out);
    wav->position += count;
    return count;
}

static bool seek_wav(tecs_sound_decoder *decoder, int64_t position)
{
    ((wav_state *)decoder->state)->position = position;
    return true;
}

const tecs_codec tecs_wav_codec = {sizeof(wav_state), open_wav, close_wav, read_wav, seek_wav};
