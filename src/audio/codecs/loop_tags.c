// The tags by which Ogg Vorbis and FLAC files give their loop, as RPG Maker, SDL_mixer and ZDoom read them.
#include "audio/codecs/codec.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// Reads a count of frames, or a time such as "1:02.5" or "62.5". Returns -1 for anything else.
static int64_t parse_position(const char *text, int rate)
{
    double whole = 0, field = 0, digit_value = 1;
    bool is_time = false, in_fraction = false;
    for (; *text; text++) {
        if (isdigit((unsigned char)*text) && in_fraction) {
            field += (*text - '0') * (digit_value /= 10);
        } else if (isdigit((unsigned char)*text)) {
            field = field * 10 + (*text - '0');
        } else if (*text == ':' && !in_fraction) {
            whole = (whole + field) * 60;
            field = 0;
            is_time = true;
        } else if (*text == '.' && !in_fraction) {
            is_time = in_fraction = true;
        } else if (!isspace((unsigned char)*text)) {
            return -1;
        }
    }
    double frames = (whole + field) * (is_time ? rate : 1) + 0.5;
    return frames >= 0 && frames < 1e15 ? (int64_t)frames : -1;
}

void tecs_read_loop_tag(tecs_sound_decoder *decoder, const char *comment, size_t length)
{
    char text[64];
    if (length >= sizeof text)
        return;
    snprintf(text, sizeof text, "%.*s", (int)length, comment);
    char *value = strchr(text, '=');
    if (!value || SDL_strncasecmp(text, "LOOP", 4) != 0)
        return;
    *value++ = 0;
    const char *name = text + 4 + (text[4] == '_' || text[4] == '-');
    int64_t position = parse_position(value, decoder->format.rate);
    if (!SDL_strcasecmp(name, "START"))
        decoder->loop.start = position;
    else if (!SDL_strcasecmp(name, "END"))
        decoder->loop.end = position;
    else if (!SDL_strcasecmp(name, "LENGTH"))
        decoder->loop.length = position;
}
