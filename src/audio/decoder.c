// What is the same for all formats: opening a file, checking what it declares, and reading it from any position.
#include "audio/codecs/codec.h"
#include "base/memory.h"

enum {
    LONGEST_SOUND = 10, // minutes, if it is decoded all at once
};

// An end past the last frame is common, since editors round it up. Other wrong points lose only the loop.
static void set_loop(tecs_sound_format *format, tecs_loop_points loop, const char *path)
{
    int64_t end = loop.length ? loop.start + loop.length : loop.end ? loop.end : format->length;
    format->loop_start = loop.start;
    format->loop_end = SDL_min(end, format->length);
    if (format->loop_start >= 0 && format->loop_start < format->loop_end)
        return;
    tecs_log("%s: its loop points do not lie within its %lld samples, so all of it loops", path,
             (long long)format->length);
    format->loop_start = 0;
    format->loop_end = format->length;
}

static bool open_file(tecs_sound_decoder *decoder, const char *path)
{
    if (!decoder->file.size)
        return tecs_fail("it is empty");
    if (!(decoder->codec = tecs_codec_for(&decoder->file, path)))
        return false;
    if (!(decoder->bytes = SDL_RWFromConstMem(decoder->file.data, (int)decoder->file.size)) ||
        !(decoder->state = tecs_calloc(1, decoder->codec->state_size)))
        return tecs_out_of_memory(NULL);
    if (!decoder->codec->open(decoder))
        return false;
    tecs_sound_format *format = &decoder->format;
    if (format->rate < 4000 || format->rate > 384000)
        return tecs_fail("its rate of %d is not between 4000 and 384000", format->rate);
    if (format->channels > 2)
        return tecs_fail("it has more than two channels; save it as mono or stereo");
    if (format->length <= 0)
        return tecs_fail("it has no samples");
    set_loop(format, decoder->loop, path);
    return true;
}

tecs_sound_decoder *tecs_sound_decoder_open(const tecs_root *root, const char *path)
{
    tecs_sound_decoder *decoder = tecs_calloc(1, sizeof *decoder);
    if (!decoder)
        tecs_out_of_memory(path);
    else if (tecs_root_read_within(root, path, LARGEST_SOUND_FILE, &decoder->file) &&
             (open_file(decoder, path) || tecs_wrap_error("%s: not a sound that can be played", path)))
        return decoder;
    tecs_sound_decoder_close(decoder);
    return NULL;
}

void tecs_sound_decoder_close(tecs_sound_decoder *decoder)
{
    if (!decoder)
        return;
    if (decoder->state)
        decoder->codec->close(decoder);
    if (decoder->bytes)
        SDL_RWclose(decoder->bytes);
    tecs_buffer_free(&decoder->file);
    tecs_free(decoder->state);
    tecs_free(decoder);
}

tecs_sound_format tecs_sound_decoder_format(const tecs_sound_decoder *decoder)
{
    return decoder->format;
}

static void decode_piece(tecs_sound_decoder *decoder, int64_t position)
{
    bool is_next = position == decoder->piece_start + decoder->piece_length;
    bool is_there = is_next || decoder->codec->seek(decoder, position);
    decoder->piece_start = is_there ? position : -1;
    decoder->piece_length = is_there ? decoder->codec->read(decoder, decoder->piece) : 0;
}

const int16_t *tecs_sound_decoder_peek(tecs_sound_decoder *decoder, int64_t position, int *count)
{
    *count = 0;
    if (position >= decoder->format.length)
        return decoder->piece;
    if (position < decoder->piece_start || position >= decoder->piece_start + decoder->piece_length)
        decode_piece(decoder, position);
    if (!decoder->piece_length)
        return decoder->piece;
    int64_t offset = position - decoder->piece_start;
    *count = (int)SDL_min(decoder->piece_length - offset, decoder->format.length - position);
    return decoder->piece + offset * decoder->format.channels;
}

// The samples grow as they are decoded, since a file may claim far more than it has.
bool tecs_sound_decode_more(tecs_sound_decoder *decoder, tecs_pcm *pcm, int64_t frames, bool *has_ended)
{
    tecs_sound_format *format = &pcm->format;
    int64_t start = format->length;
    *format = decoder->format;
    *has_ended = false;
    if (format->length > (int64_t)format->rate * LONGEST_SOUND * 60)
        return tecs_fail("a sound may last at most %d minutes; play it as music", LONGEST_SOUND);
    format->length = start;
    for (int count = 1; count && !decoder->is_damaged; format->length += count) {
        if (format->length - start >= frames)
            return true;
        const int16_t *samples = tecs_sound_decoder_peek(decoder, format->length, &count);
        if (!tecs_buffer_append(&pcm->samples, samples, (size_t)count * format->channels * sizeof *samples))
            return false;
    }
    *has_ended = true;
    if (decoder->is_damaged)
        return tecs_fail("it is damaged or cut short, after %.1f seconds", (double)format->length / format->rate);
    format->loop_end = SDL_min(format->loop_end, format->length);
    if (format->loop_start >= format->loop_end)
        format->loop_start = 0;
    return format->length || tecs_fail("the sound has no samples");
}

bool tecs_sound_decode(const tecs_root *root, const char *path, tecs_pcm *pcm)
{
    tecs_sound_decoder *decoder = tecs_sound_decoder_open(root, path);
    bool ok = decoder && (tecs_sound_decode_more(decoder, pcm, INT64_MAX, &(bool){0}) || tecs_wrap_error("%s", path));
    tecs_sound_decoder_close(decoder);
    if (!ok)
        tecs_buffer_free(&pcm->samples);
    return ok;
}
