// The stages of reading a sound.
#include "audio/sound_reader.h"

#include "base/buffer.h"

enum {
    LONGEST_RESAMPLED = 10, // seconds
    DECODED_AT_ONCE = 8192, // frames
    RESAMPLED_AT_ONCE = 2048,
};

static bool begin_resampling(tecs_sound_reader *reader)
{
    tecs_sound_format format = reader->original.format;
    reader->stage = SOUND_READ;
    if (format.rate == TECS_SAMPLE_RATE || format.length > (int64_t)format.rate * LONGEST_RESAMPLED)
        return true;
    int64_t length = (format.length * TECS_SAMPLE_RATE + format.rate - 1) / format.rate;
    reader->stage = SOUND_RESAMPLING;
    reader->playhead = tecs_playhead_of_pcm(&reader->original);
    reader->resampled.format = (tecs_sound_format){.rate = TECS_SAMPLE_RATE, .channels = format.channels};
    return tecs_buffer_extend(&reader->resampled.samples, (size_t)length * format.channels * sizeof(int16_t));
}

static bool decode(tecs_sound_reader *reader)
{
    bool has_ended;
    if (!tecs_sound_decode_more(reader->decoder, &reader->original, DECODED_AT_ONCE, &has_ended))
        return false;
    return !has_ended || begin_resampling(reader);
}

static bool resample(tecs_sound_reader *reader)
{
    tecs_sound_format *format = &reader->resampled.format;
    int16_t *samples = (int16_t *)reader->resampled.samples.data;
    int64_t left = (int64_t)(reader->resampled.samples.size / sizeof *samples) / format->channels - format->length;
    int wanted = left < RESAMPLED_AT_ONCE ? (int)left : RESAMPLED_AT_ONCE;
    int count = tecs_playhead_read(&reader->playhead, samples + format->length * format->channels, wanted);
    format->loop_end = format->length += count;
    if (count < wanted || count == left)
        reader->stage = SOUND_READ;
    return format->length || tecs_out_of_memory(NULL);
}

bool tecs_sound_read_slice(tecs_sound_reader *reader, const tecs_root *root, const char *path)
{
    if (reader->stage == SOUND_UNOPENED) {
        reader->decoder = tecs_sound_decoder_open(root, path);
        reader->stage = reader->decoder ? SOUND_DECODING : SOUND_FAILED;
    } else if (!(reader->stage == SOUND_DECODING ? decode(reader) : resample(reader))) {
        tecs_wrap_error("%s", path);
        reader->stage = SOUND_FAILED;
    }
    return reader->stage < SOUND_READ;
}

void tecs_sound_reader_free(tecs_sound_reader *reader)
{
    tecs_playhead_release(&reader->playhead);
    tecs_sound_decoder_close(reader->decoder);
    tecs_buffer_free(&reader->original.samples);
    tecs_buffer_free(&reader->resampled.samples);
}
