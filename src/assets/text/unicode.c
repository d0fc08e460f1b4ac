// Decodes UTF-8, and steps through it by graphemes.
#include "assets/text/unicode.h"

#include <string.h>
#include <tecs/gfx/text.h>
#include <unictype.h>
#include <unigbrk.h>
#include <unistr.h>

enum {
    LONGEST_SEQUENCE = 4, // bytes
    WINDOW = 1024,        // bytes that are searched for the end of a grapheme, which real ones are far shorter than
};

uint32_t tecs_utf8_decode_sequence(const char **text)
{
    ucs4_t code;
    *text += u8_mbtouc(&code, (const uint8_t *)*text, strnlen(*text, LONGEST_SEQUENCE));
    return code;
}

bool tecs_is_invisible(uint32_t code)
{
    return uc_graphemeclusterbreak_property(code) == GBP_CONTROL || code < ' ' ||
           uc_is_property_default_ignorable_code_point(code);
}

bool tecs_is_emoji(uint32_t code)
{
    return uc_is_property_emoji_presentation(code);
}

// The library's own function for this looks only at pairs, and so would split flags and joined emoji. Most graphemes
// end within the first small window.
static const char *skip_grapheme(const char *text)
{
    char starts[WINDOW];
    for (size_t window = 16;; window *= 4) {
        size_t length = strnlen(text, window);
        while (length > window - LONGEST_SEQUENCE && is_continuation(text[length]))
            length--;
        u8_grapheme_breaks((const uint8_t *)text, length, starts);
        const char *next = memchr(starts + 1, 1, length - 1);
        if (next || !text[length] || window == WINDOW)
            return text + (next ? (size_t)(next - starts) : length);
    }
}

static const char *lead_byte(const char *text, const char *at)
{
    while (at > text && is_continuation(*at))
        at--;
    return at;
}

static int class_at(const char *at)
{
    return uc_graphemeclusterbreak_property(utf8_next(&at));
}

// Whether a grapheme starts here, whatever precedes the character before. That holds for most letters.
static bool surely_starts_grapheme(const char *text, const char *at)
{
    int before = class_at(lead_byte(text, at - 1)), own = class_at(at);
    return (own == GBP_OTHER || own == GBP_LV || own == GBP_LVT) && before != GBP_PREPEND && before != GBP_ZWJ &&
           before != GBP_L;
}

// The start of the grapheme that holds the byte at `offset`. Where one starts may depend on all before it, as in a row
// of flags, so this goes back to a sure start and searches forward from there.
static const char *grapheme_around(const char *text, size_t offset)
{
    const char *start = lead_byte(text, text + offset);
    while (start > text && !surely_starts_grapheme(text, start))
        start = lead_byte(text, start - 1);
    for (const char *next; (next = skip_grapheme(start)) <= text + offset;)
        start = next;
    return start;
}

static size_t clamp_offset(const char *text, int offset)
{
    return offset > 0 ? strnlen(text, (size_t)offset) : 0;
}

int tecs_grapheme_next(const char *text, int offset)
{
    if (!text)
        return 0;
    size_t at = clamp_offset(text, offset);
    return text[at] ? (int)(skip_grapheme(grapheme_around(text, at)) - text) : (int)at;
}

int tecs_grapheme_previous(const char *text, int offset)
{
    size_t at = text ? clamp_offset(text, offset) : 0;
    return at ? (int)(grapheme_around(text, at - 1) - text) : 0;
}
