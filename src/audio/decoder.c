// Decoding WAV with SDL and Ogg with libvorbisfile, and resampling both with SDL.
#include "audio/decoder.h"

#include "base/memory.h"

#include <SDL.h>
#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    LARGEST_FILE = 100, // megabytes
    LONGEST_SOUND = 10, // minutes, if it is decoded all at once
};

struct tecs_sound_decoder {
    tecs_buffer file;
    SDL_RWops *bytes; // of the Ogg file, or of the WAV file's samples
    Uint8 *wav;
    double seconds;
    OggVorbis_File ogg;
    bool is_ogg, has_ended;
    SDL_AudioSpec format;
    SDL_AudioStream *converter;
};

static size_t read_bytes(void *out, size_t size, size_t count, void *bytes)
{
    return SDL_RWread(bytes, out, size, count);
}

static int seek_bytes(void *bytes, ogg_int64_t offset, int whence)
{
    return SDL_RWseek(bytes, offset, whence) < 0 ? -1 : 0;
}

static long tell_bytes(void *bytes)
{
    return SDL_RWtell(bytes);
}

static bool open_ogg(tecs_sound_decoder *decoder)
{
    ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_bytes};
    decoder->is_ogg = !ov_open_callbacks(decoder->bytes, &decoder->ogg, NULL, 0, callbacks);
    if (!decoder->is_ogg)
        return tecs_fail("it is damaged, or not Vorbis");
    const vorbis_info *first = ov_info(&decoder->ogg, 0);
    for (int part = 1; part < ov_streams(&decoder->ogg); part++)
        if (ov_info(&decoder->ogg, part)->rate != first->rate ||
            ov_info(&decoder->ogg, part)->channels != first->channels)
            return tecs_fail("its parts differ in rate or channels");
    decoder->format = (SDL_AudioSpec){.freq = (int)first->rate, .channels = first->channels, .format = AUDIO_S16LSB};
    decoder->seconds = ov_time_total(&decoder->ogg, -1);
    return first->channels <= 2 || tecs_fail("it has more than two channels");
}

// SDL unpacks a whole file at once, to samples of 16 bits if it has fewer than 8, as ADPCM does.
static bool unpacks_within_limit(const tecs_buffer *file)
{
    const size_t header = 8, bits_at = header + 14; // in a chunk
    const uint8_t *data = file->data;
    size_t at = 12;
    for (uint32_t length; at + bits_at < file->size && memcmp(data + at, "fmt ", 4) != 0;) {
        memcpy(&length, data + at + 4, sizeof length);
        at += header + ((size_t)SDL_SwapLE32(length) + 1) / 2 * 2;
    }
    bool packed = at + bits_at < file->size && data[at + bits_at] < 8;
    return !packed || file->size <= LARGEST_FILE * 1000 * 1000 / 4 ||
           tecs_fail("unpacked, it is larger than the limit of %d MB", LARGEST_FILE);
}

static size_t frame_size(const tecs_sound_decoder *decoder)
{
    return SDL_AUDIO_BITSIZE(decoder->format.format) / 8 * (size_t)decoder->format.channels;
}

static bool open_wav(tecs_sound_decoder *decoder)
{
    Uint32 size;
    if (!unpacks_within_limit(&decoder->file))
        return false;
    if (!SDL_LoadWAV_RW(decoder->bytes, 0, &decoder->format, &decoder->wav, &size))
        return tecs_fail("%s", SDL_GetError());
    SDL_RWclose(decoder->bytes);
    tecs_buffer_free(&decoder->file);
    decoder->seconds = (double)size / (double)frame_size(decoder) / decoder->format.freq;
    decoder->bytes = SDL_RWFromConstMem(decoder->wav, (int)size);
    return decoder->bytes || tecs_fail("it has no samples");
}

static bool open_file(tecs_sound_decoder *decoder)
{
    const tecs_buffer *file = &decoder->file;
    if (!(decoder->bytes = SDL_RWFromConstMem(file->data, (int)file->size)))
        return tecs_fail("it is empty");
    if (!(strncmp((const char *)file->data, "OggS", 4) ? open_wav(decoder) : open_ogg(decoder)))
        return false;
    SDL_AudioSpec format = decoder->format;
    if (format.freq < 4000 || format.freq > 384000)
        return tecs_fail("its rate of %d is not between 4000 and 384000", format.freq);
    decoder->converter =
        SDL_NewAudioStream(format.format, format.channels, format.freq, AUDIO_S16SYS, 2, TECS_SAMPLE_RATE);
    return decoder->converter || tecs_fail("%s", SDL_GetError());
}

tecs_sound_decoder *tecs_sound_decoder_open(const tecs_root *root, const char *path)
{
    tecs_sound_decoder *decoder = tecs_calloc(1, sizeof *decoder);
    if (!decoder)
        tecs_out_of_memory(path);
    else if (tecs_root_read_within(root, path, LARGEST_FILE, &decoder->file) &&
             (open_file(decoder) || tecs_wrap_error("%s: not a sound that can be played", path)))
        return decoder;
    tecs_sound_decoder_close(decoder);
    return NULL;
}

void tecs_sound_decoder_close(tecs_sound_decoder *decoder)
{
    if (!decoder)
        return;
    SDL_FreeAudioStream(decoder->converter);
    if (decoder->is_ogg)
        ov_clear(&decoder->ogg);
    if (decoder->bytes)
        SDL_RWclose(decoder->bytes);
    SDL_FreeWAV(decoder->wav);
    tecs_buffer_free(&decoder->file);
    tecs_free(decoder);
}

// Gives the converter more of the file. Returns false at the end of the file.
static bool decode_piece(tecs_sound_decoder *decoder)
{
    char piece[4096];
    size_t frame = frame_size(decoder);
    long size = decoder->is_ogg ? ov_read(&decoder->ogg, piece, sizeof piece, 0, 2, 1, NULL)
                                : (long)(SDL_RWread(decoder->bytes, piece, frame, sizeof piece / frame) * frame);
    return size == OV_HOLE || (size > 0 && !SDL_AudioStreamPut(decoder->converter, piece, (int)size));
}

static bool rewind_file(tecs_sound_decoder *decoder)
{
    return decoder->is_ogg ? !ov_raw_seek(&decoder->ogg, 0) : !SDL_RWseek(decoder->bytes, 0, RW_SEEK_SET);
}

int tecs_sound_decoder_read(tecs_sound_decoder *decoder, tecs_sample *out, int count, bool loop)
{
    int wanted = count * (int)sizeof *out;
    while (!decoder->has_ended && SDL_AudioStreamAvailable(decoder->converter) < wanted) {
        decoder->has_ended = !decode_piece(decoder) && !(loop && rewind_file(decoder) && decode_piece(decoder));
        if (decoder->has_ended)
            SDL_AudioStreamFlush(decoder->converter);
    }
    int size = SDL_AudioStreamGet(decoder->converter, out, wanted);
    return size < 0 ? 0 : size / (int)sizeof *out;
}

// An Ogg file that declares too long a sound is refused at once, and one that understates its length while it is
// decoded.
static bool read_all(tecs_sound_decoder *decoder, tecs_buffer *samples)
{
    tecs_sample piece[4096];
    for (int count; (count = tecs_sound_decoder_read(decoder, piece, sizeof piece / sizeof *piece, false));) {
        double seconds = (double)samples->size / sizeof *piece / TECS_SAMPLE_RATE;
        if (SDL_max(seconds, decoder->seconds) > LONGEST_SOUND * 60)
            return tecs_fail("a sound may last at most %d minutes; play it as music", LONGEST_SOUND);
        if (!tecs_buffer_append(samples, piece, count * sizeof *piece))
            return false;
    }
    return samples->size || tecs_fail("the sound has no samples");
}

bool tecs_sound_decode(const tecs_root *root, const char *path, tecs_buffer *samples)
{
    tecs_sound_decoder *decoder = tecs_sound_decoder_open(root, path);
    bool decoded = decoder && (read_all(decoder, samples) || tecs_wrap_error("%s", path));
    tecs_sound_decoder_close(decoder);
    if (!decoded)
        tecs_buffer_free(samples);
    return decoded;
}
