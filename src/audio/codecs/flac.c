// FLAC, through libFLAC, which hands over a block of frames at a time.
#include "audio/codecs/codec.h"

#include <FLAC/stream_decoder.h>
#include <string.h>

typedef struct flac_state {
    FLAC__StreamDecoder *stream;
    int block_length, block_read; // frames
    int16_t block[FLAC__MAX_BLOCK_SIZE * 2];
} flac_state;

static int16_t to_16_bits(int32_t sample, uint32_t bits)
{
    int64_t rounded = ((int64_t)(int32_t)((uint32_t)sample << (32 - bits)) + 0x8000) >> 16;
    return (int16_t)SDL_min(rounded, INT16_MAX);
}

// ---- libFLAC's callbacks ----

static SDL_RWops *bytes_of(void *decoder)
{
    return ((tecs_sound_decoder *)decoder)->bytes;
}

static FLAC__StreamDecoderReadStatus read_bytes(const FLAC__StreamDecoder *stream, FLAC__byte *out, size_t *size,
                                                void *decoder)
{
    (void)stream;
    *size = SDL_RWread(bytes_of(decoder), out, 1, *size);
    return *size ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus seek_bytes(const FLAC__StreamDecoder *stream, FLAC__uint64 offset, void *decoder)
{
    (void)stream;
    SDL_RWseek(bytes_of(decoder), (Sint64)SDL_min(offset, (Uint64)SDL_RWsize(bytes_of(decoder))), RW_SEEK_SET);
    return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
}

static FLAC__StreamDecoderTellStatus tell_bytes(const FLAC__StreamDecoder *stream, FLAC__uint64 *offset, void *decoder)
{
    (void)stream;
    *offset = SDL_RWtell(bytes_of(decoder));
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus count_bytes(const FLAC__StreamDecoder *stream, FLAC__uint64 *size, void *decoder)
{
    (void)stream;
    *size = SDL_RWsize(bytes_of(decoder));
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool is_at_end(const FLAC__StreamDecoder *stream, void *decoder)
{
    (void)stream;
    return SDL_RWtell(bytes_of(decoder)) >= SDL_RWsize(bytes_of(decoder));
}

static FLAC__StreamDecoderWriteStatus take_block(const FLAC__StreamDecoder *stream, const FLAC__Frame *block,
                                                 const FLAC__int32 *const samples[], void *user)
{
    (void)stream;
    tecs_sound_decoder *decoder = user;
    flac_state *flac = decoder->state;
    int channels = (int)block->header.channels, length = (int)block->header.blocksize;
    if (channels != decoder->format.channels || channels > 2 || length > (int)FLAC__MAX_BLOCK_SIZE)
        return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    for (int channel = 0; channel < channels; channel++)
        for (int i = 0; i < length; i++)
            flac->block[i * channels + channel] = to_16_bits(samples[channel][i], block->header.bits_per_sample);
    flac->block_length = length;
    flac->block_read = 0;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void take_metadata(const FLAC__StreamDecoder *stream, const FLAC__StreamMetadata *metadata, void *user)
{
    (void)stream;
    tecs_sound_decoder *decoder = user;
    const FLAC__StreamMetadata_StreamInfo *info = &metadata->data.stream_info;
    const FLAC__StreamMetadata_VorbisComment *tags = &metadata->data.vorbis_comment;
    if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO && !decoder->format.channels)
        decoder->format = (tecs_sound_format){
            .rate = (int)info->sample_rate, .channels = (int)info->channels, .length = (int64_t)info->total_samples};
    for (uint32_t i = 0; metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT && i < tags->num_comments; i++)
        if (tags->comments[i].entry)
            tecs_read_loop_tag(decoder, (const char *)tags->comments[i].entry, tags->comments[i].length);
}

static void note_damage(const FLAC__StreamDecoder *stream, FLAC__StreamDecoderErrorStatus status, void *decoder)
{
    (void)stream, (void)status;
    ((tecs_sound_decoder *)decoder)->is_damaged = true;
}

// ---- The codec ----

static bool decode_block(flac_state *flac)
{
    flac->block_length = flac->block_read = 0;
    while (!flac->block_length && FLAC__stream_decoder_get_state(flac->stream) < FLAC__STREAM_DECODER_END_OF_STREAM)
        if (!FLAC__stream_decoder_process_single(flac->stream))
            break;
    return flac->block_length;
}

// A seek delivers the block that begins with its frame.
static bool seek_flac(tecs_sound_decoder *decoder, int64_t position)
{
    flac_state *flac = decoder->state;
    flac->block_length = flac->block_read = 0;
    if (FLAC__stream_decoder_get_state(flac->stream) > FLAC__STREAM_DECODER_END_OF_STREAM)
        FLAC__stream_decoder_flush(flac->stream);
    return FLAC__stream_decoder_seek_absolute(flac->stream, position);
}

// An encoder that wrote to a pipe could not go back to fill in the length.
static bool measure(tecs_sound_decoder *decoder)
{
    const int64_t longest = (int64_t)LARGEST_SOUND_FILE * 1000 * 1000; // frames; silence takes almost no bytes
    flac_state *flac = decoder->state;
    while (decode_block(flac))
        if ((decoder->format.length += flac->block_length) > longest)
            return tecs_fail("it is long, and does not state its length; save it again");
    return FLAC__stream_decoder_reset(flac->stream) || tecs_out_of_memory(NULL);
}

static bool open_flac(tecs_sound_decoder *decoder)
{
    flac_state *flac = decoder->state;
    if (!(flac->stream = FLAC__stream_decoder_new()))
        return tecs_out_of_memory(NULL);
    FLAC__stream_decoder_set_metadata_respond(flac->stream, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    if (FLAC__stream_decoder_init_stream(flac->stream, read_bytes, seek_bytes, tell_bytes, count_bytes, is_at_end,
                                         take_block, take_metadata, note_damage, decoder))
        return tecs_out_of_memory(NULL);
    if (!FLAC__stream_decoder_process_until_end_of_metadata(flac->stream) || !decoder->format.channels)
        return tecs_fail("its header is damaged");
    return decoder->format.length || measure(decoder);
}

static void close_flac(tecs_sound_decoder *decoder)
{
    const flac_state *flac = decoder->state;
    if (flac->stream)
        FLAC__stream_decoder_delete(flac->stream);
}

// The decoder never reads past the stated length, so an end here is an early one.
static int read_flac(tecs_sound_decoder *decoder, int16_t *out)
{
    flac_state *flac = decoder->state;
    if (flac->block_read == flac->block_length && !decode_block(flac))
        decoder->is_damaged = true;
    int count = SDL_min(DECODER_PIECE, flac->block_length - flac->block_read);
    size_t channels = decoder->format.channels;
    memcpy(out, flac->block + flac->block_read * channels, count * channels * sizeof *out);
    flac->block_read += count;
    return count;
}

const tecs_codec tecs_flac_codec = {sizeof(flac_state), open_flac, close_flac, read_flac, seek_flac};
