// Ogg Vorbis, through libvorbisfile.
#include "audio/codecs/codec.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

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
    return (long)SDL_RWtell(bytes);
}

static bool open_vorbis(tecs_sound_decoder *decoder)
{
    OggVorbis_File *ogg = decoder->state;
    if (ov_open_callbacks(decoder->bytes, ogg, NULL, 0, (ov_callbacks){read_bytes, seek_bytes, NULL, tell_bytes}))
        return tecs_fail("it is damaged, or not Vorbis");
    const vorbis_info *first = ov_info(ogg, 0);
    for (int part = 1; part < ov_streams(ogg); part++)
        if (ov_info(ogg, part)->rate != first->rate || ov_info(ogg, part)->channels != first->channels)
            return tecs_fail("its parts differ in rate or channels");
    decoder->format =
        (tecs_sound_format){.rate = (int)first->rate, .channels = first->channels, .length = ov_pcm_total(ogg, -1)};
    const vorbis_comment *comments = ov_comment(ogg, 0);
    for (int i = 0; i < comments->comments; i++)
        tecs_read_loop_tag(decoder, comments->user_comments[i], comments->comment_lengths[i]);
    return true;
}

static void close_vorbis(tecs_sound_decoder *decoder)
{
    ov_clear(decoder->state);
}

static int read_vorbis(tecs_sound_decoder *decoder, int16_t *out)
{
    int frame_size = decoder->format.channels * (int)sizeof *out;
    long size;
    do
        size = ov_read(decoder->state, (char *)out, DECODER_PIECE * frame_size, false, sizeof *out, true, NULL);
    while (size == OV_HOLE);
    return size > 0 ? (int)size / frame_size : 0;
}

static bool seek_vorbis(tecs_sound_decoder *decoder, int64_t position)
{
    return !ov_pcm_seek(decoder->state, position);
}

const tecs_codec tecs_vorbis_codec = {sizeof(OggVorbis_File), open_vorbis, close_vorbis, read_vorbis, seek_vorbis};
