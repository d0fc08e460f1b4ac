// Reads a string into characters, and its markup into their colours.
#include "assets/text/layout.h"
#include "assets/text/unicode.h"

#include <string.h>

enum {
    MAX_TEXT_MB = 16,
    MAX_NESTING = 16, // a span deeper than this keeps the colour around it
};

typedef struct span_stack {
    uint32_t colors[MAX_NESTING];
    uint32_t depth;
} span_stack;

static bool skip(const char **text, const char *start)
{
    bool found = strncmp(*text, start, strlen(start)) == 0;
    *text += found ? strlen(start) : 0;
    return found;
}

// rgb, rgba, rrggbb or rrggbbaa
static bool read_hex_color(const char **text, uint32_t *color)
{
    size_t digits = strspn(*text, "0123456789abcdefABCDEF");
    if (digits != 3 && digits != 4 && digits != 6 && digits != 8)
        return false;
    *color = 0;
    for (size_t i = 0; i < digits; i++) {
        uint32_t letter = (uint8_t) * (*text)++, value = letter <= '9' ? letter - '0' : (letter | 0x20) - 'a' + 10;
        *color = digits <= 4 ? *color << 8 | value * 0x11 : *color << 4 | value;
    }
    if (digits == 3 || digits == 6)
        *color = *color << 8 | UINT8_MAX;
    return true;
}

static bool read_color(const char **text, uint32_t *color)
{
    static const struct {
        const char *name;
        uint32_t color;
    } named[] = {{"black", 0x000000ff}, {"white", 0xffffffff},   {"gray", 0x808080ff},   {"red", 0xff0000ff},
                 {"green", 0x00ff00ff}, {"blue", 0x0000ffff},    {"yellow", 0xffff00ff}, {"orange", 0xffa500ff},
                 {"cyan", 0x00ffffff},  {"magenta", 0xff00ffff}, {"gold", 0xffd700ff}};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (skip(text, named[i].name)) {
            *color = named[i].color;
            return true;
        }
    return skip(text, "#") && read_hex_color(text, color);
}

// Steps over a tag. Anything else that begins with a bracket is text, so a mistake shows.
static bool read_tag(const char **text, span_stack *spans)
{
    if (spans->depth && skip(text, "[/color]")) {
        spans->depth--;
        return true;
    }
    const char *next = *text;
    uint32_t color;
    if (!skip(&next, "[color=") || !read_color(&next, &color) || !skip(&next, "]"))
        return false;
    if (spans->depth < MAX_NESTING)
        spans->colors[spans->depth] = color;
    spans->depth++;
    *text = next;
    return true;
}

bool tecs_read_characters(const Text *text, tecs_layout *layout)
{
    const char *string = text->text ? text->text : "";
    size_t most = strlen(string) + 1;
    if (most > (size_t)MAX_TEXT_MB * 1000 * 1000)
        return tecs_fail("a Text is longer than the limit of %d MB", MAX_TEXT_MB);
    if (!ARRAY_RESERVE(layout->codes, most) || !ARRAY_RESERVE(layout->characters, most))
        return false;
    span_stack spans;
    spans.depth = 0;
    tecs_character style = {0};
    uint32_t count = 0;
    for (const char *next = string; !count || layout->codes.at[count - 1];) {
        uint32_t offset = (uint32_t)(next - string);
        if (text->markup && *next == '[' && read_tag(&next, &spans)) {
            style.in_span = spans.depth > 0;
            style.color = spans.depth ? spans.colors[(spans.depth < MAX_NESTING ? spans.depth : MAX_NESTING) - 1] : 0;
            continue;
        }
        next += text->markup && next[0] == '[' && next[1] == '[';
        layout->codes.at[count] = utf8_next(&next);
        layout->characters.at[count] = style;
        layout->characters.at[count++].offset = offset;
    }
    layout->codes.count = layout->characters.count = count;
    return true;
}

// A result that does not fit is cut between characters, and never between a pair of brackets.
size_t tecs_text_escape(char *out, size_t capacity, const char *text)
{
    size_t length = 0, written = 0;
    for (const char *next = text ? text : ""; *next;) {
        const char *start = next;
        bool is_bracket = utf8_next(&next) == '[';
        size_t size = is_bracket ? 2 : (size_t)(next - start);
        if (length + size < capacity) {
            memcpy(out + length, is_bracket ? "[[" : start, size);
            written += size;
        }
        length += size;
    }
    if (capacity)
        out[written] = 0;
    return length;
}
