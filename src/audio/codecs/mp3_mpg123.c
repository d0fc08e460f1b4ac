// MP3 on Linux, through mpg123. It drops the silence that an encoder adds at both ends, so loops have no gap.
#include "audio/codecs/codec.h"

#include <mpg123.h>

typedef struct mp3_state {
    mpg123_handle *handle;
} mp3_state;

static mpg123_handle *handle_of(const tecs_sound_decoder *decoder)
{
    return ((const mp3_state *)decoder->state)->handle;
}

static ssize_t read_bytes(void *bytes, void *out, size_t size)
{
    return (ssize_t)SDL_RWread(bytes, out, 1, size);
}

static off_t seek_bytes(void *bytes, off_t offset, int whence)
{
    return SDL_RWseek(bytes, offset, whence);
}

static bool open_mp3(tecs_sound_decoder *decoder)
{
    const int warm_up = 10; // frames decoded before a seek's target, since each may borrow bits from earlier ones
    mpg123_handle *mp3 = ((mp3_state *)decoder->state)->handle = mpg123_new(NULL, NULL);
    if (!mp3)
        return tecs_out_of_memory(NULL);
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_SKIP_ID3V2, 0);
    mpg123_param(mp3, MPG123_PREFRAMES, warm_up, 0);
    mpg123_param(mp3, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_replace_reader_handle(mp3, read_bytes, seek_bytes, NULL);

    long rate;
    int channels, encoding;
    if (mpg123_open_handle(mp3, decoder->bytes) || mpg123_getformat(mp3, &rate, &channels, &encoding))
        return tecs_fail("it is damaged, or not MP3");
    // Later frames are converted to the format of the first.
    if (mpg123_format_none(mp3) || mpg123_format(mp3, rate, channels, MPG123_ENC_SIGNED_16) || mpg123_scan(mp3))
        return tecs_fail("it is damaged: %s", mpg123_strerror(mp3));
    decoder->format = (tecs_sound_format){.rate = (int)rate, .channels = channels, .length = mpg123_length(mp3)};
    return true;
}

static void close_mp3(tecs_sound_decoder *decoder)
{
    mpg123_delete(handle_of(decoder));
}

static int read_mp3(tecs_sound_decoder *decoder, int16_t *out)
{
    size_t frame_size = decoder->format.channels * sizeof *out, size = 0;
    while (mpg123_read(handle_of(decoder), out, DECODER_PIECE * frame_size, &size) == MPG123_NEW_FORMAT && !size)
        continue;
    return (int)(size / frame_size);
}

static bool seek_mp3(tecs_sound_decoder *decoder, int64_t position)
{
    return mpg123_seek(handle_of(decoder), position, SEEK_SET) == position;
}

const tecs_codec tecs_mp3_codec = {sizeof(mp3_state), open_mp3, close_mp3, read_mp3, seek_mp3};
