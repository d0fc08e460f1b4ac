// UTF-8, and the properties of characters that layout asks about.
#pragma once

#include <tecs/base.h>

enum {
    SOFT_HYPHEN = 0xad,
    TEXT_PRESENTATION = 0xfe0e,
    EMOJI_PRESENTATION = 0xfe0f,
};

uint32_t tecs_utf8_decode_sequence(const char **text);

static inline bool is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

// Steps over a character. Each broken sequence gives U+FFFD.
static inline uint32_t utf8_next(const char **text)
{
    return (uint8_t) * *text < 0x80 ? (uint8_t) * (*text)++ : tecs_utf8_decode_sequence(text);
}

bool tecs_is_invisible(uint32_t code); // a control, a joiner, a selector and the like, which has no glyph of its own
bool tecs_is_emoji(uint32_t code);     // even without EMOJI_PRESENTATION after it
