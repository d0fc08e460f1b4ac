#include "native/decoder.h"

#include <SDL.h>
#include <limits.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

struct tecs_decoder {
    tecs_buffer file;
    SDL_RWops *bytes; // of the Ogg file, or of the WAV file's samples
    Uint8 *wav;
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

static bool open_ogg(tecs_decoder *decoder)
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
    return first->channels <= 2 || tecs_fail("it has more than two channels");
}

static bool open_wav(tecs_decoder *decoder)
{
    Uint32 size;
    if (!SDL_LoadWAV_RW(decoder->bytes, 0, &decoder->format, &decoder->wav, &size))
        return tecs_fail("%s", SDL_GetError());
    SDL_RWclose(decoder->bytes);
    tecs_buffer_free(&decoder->file);
    decoder->bytes = size <= INT_MAX ? SDL_RWFromConstMem(decoder->wav, (int)size) : NULL;
    return decoder->bytes || tecs_fail("it has no samples, or 2 GB of them");
}

static bool open_file(tecs_decoder *decoder)
{
    const tecs_buffer *file = &decoder->file;
    if (file->size > INT_MAX || !(decoder->bytes = SDL_RWFromConstMem(file->data, (int)file->size)))
        return tecs_fail("it is empty, or over 2 GB");
    if (!(strncmp((const char *)file->data, "OggS", 4) ? open_wav(decoder) : open_ogg(decoder)))
        return false;
    SDL_AudioSpec format = decoder->format;
    if (format.freq < 4000 || format.freq > 384000)
        return tecs_fail("its rate of %d is not between 4000 and 384000", format.freq);
    decoder->converter =
        SDL_NewAudioStream(format.format, format.channels, format.freq, AUDIO_S16SYS, 2, TECS_SAMPLE_RATE);
    return decoder->converter || tecs_fail("%s", SDL_GetError());
}

tecs_decoder *tecs_decoder_open(const tecs_root *root, const char *path)
{
    tecs_decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder)
        tecs_fail("%s: out of memory", path);
    else if (tecs_root_read(root, path, &decoder->file) &&
             (open_file(decoder) || tecs_fail("%s: not a sound that can be played: %s", path, tecs_error())))
        return decoder;
    tecs_decoder_close(decoder);
    return NULL;
}

void tecs_decoder_close(tecs_decoder *decoder)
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
    free(decoder);
}

// Hands the converter some more of the file. False at its end.
static bool decode_piece(tecs_decoder *decoder)
{
    char piece[4096];
    size_t frame = SDL_AUDIO_BITSIZE(decoder->format.format) / 8 * (size_t)decoder->format.channels;
    long size = decoder->is_ogg ? ov_read(&decoder->ogg, piece, sizeof piece, 0, 2, 1, NULL)
                                : (long)(SDL_RWread(decoder->bytes, piece, frame, sizeof piece / frame) * frame);
    return size == OV_HOLE || (size > 0 && !SDL_AudioStreamPut(decoder->converter, piece, (int)size));
}

static bool rewind_file(tecs_decoder *decoder)
{
    return decoder->is_ogg ? !ov_raw_seek(&decoder->ogg, 0) : !SDL_RWseek(decoder->bytes, 0, RW_SEEK_SET);
}

int tecs_decoder_read(tecs_decoder *decoder, tecs_sample *out, int count, bool loop)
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
