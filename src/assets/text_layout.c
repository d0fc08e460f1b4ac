// Breaking text into lines and placing its glyphs. It uses the font's unhinted measures, so zoom never moves a break.
#include "assets/font.h"
#include "base/geometry.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    SPACES_IN_TAB = 4,
};

static uint32_t next_character(const char **text)
{
    uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc2 || lead > 0xf4)
        return REPLACEMENT_CHARACTER;
    int following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    uint32_t character = lead & (0x3fU >> following);
    for (; following; following--, ++*text) {
        if ((**text & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        character = character << 6 | (**text & 0x3f);
    }
    return character;
}

typedef struct typesetter {
    FT_Face face;
    float scale; // from the font's units
    float wrap_width;
    tecs_layout *layout;
    const char *next;
} typesetter;

static float advance_of(const typesetter *setter, uint32_t index)
{
    FT_Fixed advance = 0;
    FT_Get_Advance(setter->face, index, FT_LOAD_NO_SCALE, &advance);
    return (float)advance * setter->scale;
}

static float kerning_of(const typesetter *setter, uint32_t left, uint32_t right)
{
    FT_Vector kerning = {0, 0};
    if (left)
        FT_Get_Kerning(setter->face, left, right, FT_KERNING_UNSCALED, &kerning);
    return (float)kerning.x * setter->scale;
}

// Where a line may end.
typedef struct line_end {
    const char *resume; // NULL: the text ends here
    uint32_t glyph_count;
    float width;
} line_end;

// Appends the glyphs of one line, and perhaps some beyond its end. A word that is longer than a line is cut.
static bool set_line(typesetter *setter, float baseline, line_end *end)
{
    tecs_layout *layout = setter->layout;
    line_end here = {.glyph_count = layout->glyphs.count}, last_space = {0};
    uint32_t first = here.glyph_count, previous = 0;
    float pen = 0;
    for (const char *text = setter->next; *text;) {
        const char *start = text;
        uint32_t character = next_character(&text);
        if (character == '\n') {
            here.resume = text;
            break;
        }
        if (character == ' ' || character == '\t') {
            pen += advance_of(setter, FT_Get_Char_Index(setter->face, ' ')) * (character == ' ' ? 1 : SPACES_IN_TAB);
            previous = 0;
            if (here.glyph_count > first)
                last_space = (line_end){text, here.glyph_count, here.width};
        }
        if (character <= ' ' || character == BYTE_ORDER_MARK)
            continue;

        uint32_t index = FT_Get_Char_Index(setter->face, character);
        float x = pen + kerning_of(setter, previous, index);
        pen = x + advance_of(setter, index);
        if (setter->wrap_width > 0 && pen > setter->wrap_width + 1e-3F && here.glyph_count > first) {
            here = last_space.resume ? last_space : (line_end){start, here.glyph_count, here.width};
            break;
        }
        if (!layout->size_only && !ARRAY_PUSH(layout->glyphs, (tecs_glyph){index, x, baseline}))
            return false;
        here = (line_end){NULL, here.glyph_count + 1, pen};
        previous = index;
    }
    *end = here;
    return true;
}

bool tecs_text_lay_out(const Text *text, tecs_layout *layout)
{
    FT_Face face = tecs_font_face(text->font);
    if (!face)
        return false;
    typesetter setter = {face, text->size / (float)face->units_per_EM, text->wrap_width, layout, text->text};
    float line_height = (float)face->height * setter.scale, ascent = (float)face->ascender * setter.scale;
    float share = text->align == TECS_ALIGN_CENTER ? 0.5F : text->align == TECS_ALIGN_RIGHT ? 1 : 0;

    layout->glyphs.count = 0;
    layout->size = (tecs_text_size){0, 0, 0};
    while (setter.next) {
        uint32_t first = layout->glyphs.count;
        line_end end;
        if (!set_line(&setter, layout->size.height + ascent, &end))
            return false;
        layout->glyphs.count = layout->size_only ? 0 : end.glyph_count;
        for (uint32_t i = first; i < layout->glyphs.count; i++)
            layout->glyphs.at[i].x -= end.width * share;
        layout->size.width = larger(end.width, layout->size.width);
        layout->size.height = (float)++layout->size.lines * line_height;
        setter.next = end.resume;
    }
    if (text->wrap_width > 0)
        layout->size.width = text->wrap_width;
    ARRAY_EACH (glyph, layout->glyphs)
        glyph->x += layout->size.width * share;
    return true;
}

tecs_text_size tecs_text_measure(const Text *text)
{
    tecs_layout layout = {.size_only = true};
    return tecs_text_lay_out(text, &layout) ? layout.size : (tecs_text_size){0, 0, 0};
}
