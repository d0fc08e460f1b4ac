// Tells a sound file's format from its first bytes, whatever its name says.
#include "audio/codecs/codec.h"
#include "base/array.h"

#include <string.h>

typedef struct signature {
    size_t offset;
    const char *bytes;
    const tecs_codec *codec;
    const char *name; // of a format that is not read
} signature;

// The first that matches counts. An Ogg file's first packet begins at byte 28.
static const signature signatures[] = {
    {28, "OpusHead", .name = "Opus"},
    {28, "\177FLAC", .name = "FLAC inside Ogg"},
    {28, "Speex   ", .name = "Speex"},
    {28, "\200theora", .name = "a Theora video"},
    {0, "OggS", .codec = &tecs_vorbis_codec},
    {8, "WEBP", .name = "a WebP image"},
    {8, "AVI ", .name = "an AVI video"},
    {0, "RIFF", .codec = &tecs_wav_codec},
    {0, "fLaC", .codec = &tecs_flac_codec},
    {0, "RF64", .name = "RF64"},
    {0, "RIFX", .name = "big-endian WAV"},
    {0, "riff", .name = "Wave64"},
    {8, "AIF", .name = "AIFF"},
    {4, "ftyp", .name = "AAC or other audio in MP4 (M4A)"},
    {0, "caff", .name = "Core Audio (CAF)"},
    {0, ".snd", .name = "Sun audio (AU)"},
    {0, "\x30\x26\xb2\x75", .name = "Windows Media (WMA)"},
    {0, "\x1a\x45\xdf\xa3", .name = "WebM or Matroska"},
    {0, "wvpk", .name = "WavPack"},
    {0, "MAC ", .name = "Monkey's Audio"},
    {0, "#!AMR", .name = "AMR"},
    {0, "qoaf", .name = "QOA"},
    {0, "\x0b\x77", .name = "AC-3"},
    {0, "MThd", .name = "MIDI"},
    {0, "Extended Module:", .name = "a tracker module (XM)"},
    {0, "IMPM", .name = "a tracker module (IT)"},
    {44, "SCRM", .name = "a tracker module (S3M)"},
    {1080, "M.K.", .name = "a tracker module (MOD)"},
};

size_t tecs_id3_size(const tecs_buffer *file)
{
    const size_t header = 10;
    const uint8_t *tag = file->data;
    if (file->size < header || memcmp(tag, "ID3", 3) != 0)
        return 0;
    size_t size = 0;
    for (int i = 6; i < 10; i++)
        size = size << 7 | (tag[i] & 0x7f);
    bool has_footer = tag[5] & 0x10;
    return SDL_min(size + header * (1 + has_footer), file->size);
}

static const tecs_codec *refuse(const char *format)
{
    tecs_fail("it is %s, which is not read; save it as Ogg Vorbis, WAV, MP3 or FLAC", format);
    return NULL;
}

const tecs_codec *tecs_codec_for(const tecs_buffer *file, const char *path)
{
    size_t tag = tecs_id3_size(file), size = file->size - tag;
    const uint8_t *data = file->data + tag;
    for (const signature *known = signatures; known < signatures + COUNT_OF(signatures); known++) {
        size_t length = strlen(known->bytes);
        if (known->offset + length <= size && !memcmp(data + known->offset, known->bytes, length))
            return known->codec ? known->codec : refuse(known->name);
    }

    // MPEG audio has only the sync bits of its frames, which AAC shares, and some files start with padding.
    bool has_sync = size >= 2 && data[0] == 0xff && (data[1] & 0xe0) == 0xe0;
    if (has_sync && (data[1] & 0xf6) == 0xf0)
        return refuse("AAC");
    if (!strncmp((const char *)file->data, "version https://git-lfs", 23)) {
        tecs_fail("it is only a pointer of Git LFS; run `git lfs pull`");
        return NULL;
    }
    const char *extension = strrchr(path, '.');
    if (has_sync || tag || (extension && !SDL_strcasecmp(extension, ".mp3")))
        return &tecs_mp3_codec;
    tecs_fail("it is not Ogg Vorbis, WAV, MP3 or FLAC");
    return NULL;
}
