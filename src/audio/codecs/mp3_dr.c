// MP3 on Windows and the web, through dr_mp3's decoder of single packets, which MP3 itself calls frames. dr_mp3's own
// reader can neither seek exactly nor drop the silence that an encoder adds at both ends.
#include "audio/codecs/codec.h"
#include "base/array.h"

#include <dr_mp3.h>
#include <string.h>

enum {
    DECODER_DELAY = 529, // frames by which every MP3 decoder's output is late
    WARM_UP = 10,        // packets decoded before a seek's target, since each may borrow bits from earlier ones
    MOST_STRAYS = 8,     // packets of another format, which is what the bytes of a trailing tag may look like
    ID3V1_SIZE = 128,
};

typedef struct mp3_state {
    drmp3dec decoder;
    ARRAY(uint32_t) packets; // where each begins in the file
    size_t end;              // of the last
    int packet_length;       // frames
    int lead_in;             // frames of the encoder's silence
    uint32_t next_packet;
    int64_t to_drop; // frames, before the next that is wanted
} mp3_state;

// `out` may be NULL. `info` has no channels if no packet was found.
static int decode_packet(tecs_sound_decoder *decoder, size_t at, int16_t *out, drmp3dec_frame_info *info)
{
    mp3_state *mp3 = decoder->state;
    *info = (drmp3dec_frame_info){0};
    return drmp3dec_decode_frame(&mp3->decoder, decoder->file.data + at, (int)(mp3->end - at), out, info);
}

// An encoder fills the first packet with a "Xing" or "Info" tag, which LAME and FFmpeg extend by the two silences.
static bool read_encoder_tag(const uint8_t *packet, size_t size, int *delay, int *padding)
{
    const size_t latest_start = 4 + 2 + 32, field_sizes[] = {4, 4, 100, 4}, silences_at = 21;
    size_t at = 0;
    while (at <= latest_start && at + 8 <= size && memcmp(packet + at, "Xing", 4) != 0 &&
           memcmp(packet + at, "Info", 4) != 0)
        at++;
    if (at > latest_start || at + 8 > size)
        return false;
    int fields = packet[at + 7];
    at += 8;
    for (size_t i = 0; i < COUNT_OF(field_sizes); i++)
        at += fields >> i & 1 ? field_sizes[i] : 0;
    if (at + silences_at + 3 <= size && packet[at]) {
        const uint8_t *silences = packet + at + silences_at; // 12 bits each
        *delay = silences[0] << 4 | silences[1] >> 4;
        *padding = (silences[1] & 0xf) << 8 | silences[2];
    }
    return true;
}

static bool open_mp3(tecs_sound_decoder *decoder)
{
    mp3_state *mp3 = decoder->state;
    const tecs_buffer *file = &decoder->file;
    bool ends_in_tag = file->size > ID3V1_SIZE && !memcmp(file->data + file->size - ID3V1_SIZE, "TAG", 3);
    mp3->end = file->size - (ends_in_tag ? ID3V1_SIZE : 0);
    int delay = 0, padding = 0, strays = 0;
    drmp3dec_frame_info info;
    size_t start = tecs_id3_size(file);
    while (start < mp3->end && !file->data[start]) // some taggers leave padding that their tag does not count
        start++;
    for (size_t at = start; at < mp3->end; at += info.frame_bytes) {
        decode_packet(decoder, at, NULL, &info);
        if (!info.channels)
            break;
        if (!mp3->packet_length) {
            decoder->format = (tecs_sound_format){.rate = info.hz, .channels = info.channels};
            mp3->packet_length = info.layer == 1 ? 384 : info.layer == 3 && info.hz < 32000 ? 576 : 1152;
            if (read_encoder_tag(file->data + at, info.frame_bytes, &delay, &padding)) {
                mp3->lead_in = delay + DECODER_DELAY;
                continue;
            }
        }
        bool is_stray = info.hz != decoder->format.rate || info.channels != decoder->format.channels;
        if (is_stray && ++strays > MOST_STRAYS)
            return tecs_fail("its parts differ in rate or channels");
        if (!is_stray && !ARRAY_PUSH(mp3->packets, (uint32_t)at))
            return false;
    }
    decoder->format.length = (int64_t)mp3->packets.count * mp3->packet_length - SDL_max(mp3->lead_in, delay + padding);
    mp3->to_drop = mp3->lead_in;
    drmp3dec_init(&mp3->decoder);
    return mp3->packets.count || tecs_fail("it is damaged, or not MP3");
}

static void close_mp3(tecs_sound_decoder *decoder)
{
    tecs_free(((mp3_state *)decoder->state)->packets.at);
}

// A packet that cannot be decoded is silent, so that the rest keeps its time.
static int read_mp3(tecs_sound_decoder *decoder, int16_t *out)
{
    mp3_state *mp3 = decoder->state;
    size_t channels = decoder->format.channels;
    while (mp3->next_packet < mp3->packets.count) {
        drmp3dec_frame_info info;
        if (decode_packet(decoder, mp3->packets.at[mp3->next_packet++], out, &info) != mp3->packet_length)
            memset(out, 0, mp3->packet_length * channels * sizeof *out);
        int dropped = (int)SDL_min(mp3->to_drop, mp3->packet_length), count = mp3->packet_length - dropped;
        mp3->to_drop -= dropped;
        memmove(out, out + dropped * channels, count * channels * sizeof *out);
        if (count)
            return count;
    }
    return 0;
}

static bool seek_mp3(tecs_sound_decoder *decoder, int64_t position)
{
    mp3_state *mp3 = decoder->state;
    position += mp3->lead_in;
    mp3->next_packet = (uint32_t)SDL_max(position / mp3->packet_length - WARM_UP, 0);
    mp3->to_drop = position - (int64_t)mp3->next_packet * mp3->packet_length;
    drmp3dec_init(&mp3->decoder);
    return true;
}

const tecs_codec tecs_mp3_codec = {sizeof(mp3_state), open_mp3, close_mp3, read_mp3, seek_mp3};
