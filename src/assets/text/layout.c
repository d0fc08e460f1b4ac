// Breaks paragraphs into lines where Unicode allows it, and places their characters in the order of reading.
#include "assets/text/layout.h"

#include "assets/text/unicode.h"
#include "base/geometry.h"

#include <fribidi.h>
#include <hb.h>
#include <unilbrk.h>

static const float SLACK = 1e-3F; // so that a text fits into its own measured width, however that was rounded

static bool ends_paragraph(uint32_t code)
{
    enum {
        NEXT_LINE = 0x85,
        LINE_SEPARATOR = 0x2028,
        PARAGRAPH_SEPARATOR = 0x2029
    };
    return !code || code == '\n' || code == NEXT_LINE || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR;
}

// At the end of a line, such a character takes no room.
static bool hangs(uint32_t code)
{
    enum {
        IDEOGRAPHIC_SPACE = 0x3000
    };
    return code <= ' ' || code == IDEOGRAPHIC_SPACE;
}

// ---- Breaking ----

// Thai and Lao have no spaces between words, so their lines are often cut. That is not to part a vowel from its
// consonant, which some vowels are written before and some after.
static bool parts_syllable(uint32_t before, uint32_t after)
{
    enum {
        THAI = 0xe00,
        SCRIPT_SIZE = 0x80, // Lao follows Thai, in the same arrangement
        SARA_A = 0x30,
        SARA_AM = 0x33,
        SARA_E = 0x40,
        SARA_AI = 0x44,
    };
    uint32_t first = before % SCRIPT_SIZE, second = after % SCRIPT_SIZE;
    return before - THAI < 2 * SCRIPT_SIZE && after - THAI < 2 * SCRIPT_SIZE &&
           ((first >= SARA_E && first <= SARA_AI) || (second >= SARA_A && second <= SARA_AM));
}

// Where the line that starts at `first` ends. A word that is longer than a line is cut between graphemes.
static uint32_t find_line_end(const tecs_layout *layout, const tecs_paragraph *paragraph, uint32_t first, float room)
{
    const uint32_t *codes = layout->codes.at;
    uint32_t last_break = 0, last_cut = 0;
    bool has_ink = false;
    float pen = 0;
    for (uint32_t i = first; i < paragraph->end; i++) {
        const tecs_character *character = &layout->characters.at[i];
        if (has_ink && !character->inside_cluster && !character->inside_grapheme && !hangs(codes[i])) {
            last_cut = last_cut && parts_syllable(codes[i - 1], codes[i]) ? last_cut : i;
            if (layout->breaks.at[i - paragraph->first] == UC_BREAK_POSSIBLE &&
                (codes[i - 1] != SOFT_HYPHEN || pen + tecs_hyphen_width(layout) <= room))
                last_break = i;
        }
        pen += character->advance;
        if (hangs(codes[i]) || character->advance == 0)
            continue;
        if (pen > room && last_cut)
            return last_break ? last_break : last_cut;
        has_ink = true;
    }
    return paragraph->end;
}

// ---- Placing ----

static float width_of(const tecs_layout *layout, uint32_t first, uint32_t end)
{
    while (end > first && hangs(layout->codes.at[end - 1]))
        end--;
    float width = 0;
    for (uint32_t i = first; i < end; i++)
        width += layout->characters.at[i].advance;
    return width;
}

// In a paragraph that runs from right to left, the spaces that end a line hang out on its left.
static bool place_reordered(tecs_layout *layout, const tecs_paragraph *paragraph, const tecs_line *line)
{
    int skipped = (int)(line->first - paragraph->first), count = (int)(line->end - line->first);
    tecs_character *characters = layout->characters.at + line->first;
    if (!ARRAY_RESERVE(layout->order, (uint32_t)count))
        return false;
    float total = 0;
    for (int i = 0; i < count; i++) {
        layout->order.at[i] = i;
        layout->levels.at[skipped + i] = characters[i].level;
        total += characters[i].advance;
    }
    if (!fribidi_reorder_line(0, layout->bidi_types.at + skipped, count, 0,
                              line->right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR, layout->levels.at + skipped,
                              NULL, layout->order.at))
        return tecs_out_of_memory("a Text");
    float pen = line->right_to_left ? line->width - total : 0;
    for (int i = 0; i < count; i++) {
        tecs_character *character = &characters[layout->order.at[i]];
        character->x = pen;
        character->level = layout->levels.at[skipped + layout->order.at[i]];
        pen += character->advance;
    }
    return true;
}

// The character that ends a paragraph stands behind the one before it, and belongs to the last line.
static void place_paragraph_end(tecs_layout *layout, const tecs_paragraph *paragraph)
{
    tecs_line *line = &layout->lines.at[layout->lines.count - 1];
    tecs_character *end = &layout->characters.at[paragraph->end];
    end->line = layout->lines.count - 1;
    end->level = paragraph->right_to_left ? 1 : 0;
    if (line->end++ > line->first) {
        end->level = end[-1].level;
        end->x = end[-1].x + (end->level % 2 ? 0 : end[-1].advance);
    }
}

static bool add_line(tecs_layout *layout, const tecs_paragraph *paragraph, uint32_t first, uint32_t end, float width)
{
    tecs_line line = {first, end, .width = width, .right_to_left = paragraph->right_to_left};
    float pen = 0;
    for (tecs_character *next = layout->characters.at + first; next < layout->characters.at + end; next++) {
        next->line = layout->lines.count;
        next->x = pen;
        pen += next->advance;
    }
    layout->size.width = larger(line.width, layout->size.width);
    return (!paragraph->bidirectional || place_reordered(layout, paragraph, &line)) && ARRAY_PUSH(layout->lines, line);
}

static bool add_wrapped_lines(tecs_layout *layout, const tecs_paragraph *paragraph, float room)
{
    uint32_t count = paragraph->end - paragraph->first;
    if (!ARRAY_RESERVE(layout->breaks, count))
        return false;
    u32_possible_linebreaks(layout->codes.at + paragraph->first, count, "UTF-8", layout->breaks.at);
    for (uint32_t first = paragraph->first, end; first < paragraph->end; first = end) {
        end = find_line_end(layout, paragraph, first, room);
        bool hyphenated = end < paragraph->end && layout->codes.at[end - 1] == SOFT_HYPHEN;
        if ((hyphenated && !tecs_shape_hyphen(layout, end - 1)) ||
            !add_line(layout, paragraph, first, end, width_of(layout, first, end)))
            return false;
    }
    return true;
}

static bool set_paragraph(tecs_layout *layout, const Text *text, tecs_paragraph *paragraph)
{
    if (!tecs_shape_paragraph(layout, paragraph, text->direction))
        return false;
    float width = width_of(layout, paragraph->first, paragraph->end), room = text->wrap_width + SLACK;
    if (text->wrap_width > 0 && width > room ? !add_wrapped_lines(layout, paragraph, room)
                                             : !add_line(layout, paragraph, paragraph->first, paragraph->end, width))
        return false;
    place_paragraph_end(layout, paragraph);
    return true;
}

// The share of a line's spare room that lies on its left.
static float share_on_left(tecs_align align, bool right_to_left)
{
    if (align == TECS_ALIGN_START || align == TECS_ALIGN_END)
        return (align == TECS_ALIGN_START) == right_to_left ? 1 : 0;
    return align == TECS_ALIGN_CENTER ? 0.5F : align == TECS_ALIGN_RIGHT ? 1 : 0;
}

bool tecs_text_lay_out(const Text *text, tecs_layout *layout)
{
    if (!tecs_font_faces(text->font, &layout->faces) || !tecs_read_characters(text, layout))
        return false;
    const tecs_face *face = layout->faces.at[0];
    layout->font_size = text->size;
    layout->ascent = face->ascent * (text->size / face->em);
    layout->line_height = face->line_height * (text->size / face->em);
    layout->line_step = layout->line_height * (text->line_spacing > 0 ? smaller(text->line_spacing, HUGE_AMOUNT) : 1);
    layout->glyphs.count = layout->lines.count = 0;
    layout->size = (tecs_text_size){0, 0, 0};
    if (!text->text)
        return true;

    for (uint32_t first = 0; first < layout->codes.count;) {
        tecs_paragraph paragraph = {.first = first, .end = first};
        while (!ends_paragraph(layout->codes.at[paragraph.end]))
            paragraph.end++;
        if (!set_paragraph(layout, text, &paragraph))
            return false;
        first = paragraph.end + 1;
    }
    if (text->wrap_width > 0)
        layout->size.width = text->wrap_width;
    layout->size.lines = (int)layout->lines.count;
    layout->size.height = (float)(layout->size.lines - 1) * layout->line_step + layout->line_height;
    ARRAY_EACH (line, layout->lines)
        line->x = (layout->size.width - line->width) * share_on_left(text->align, line->right_to_left);
    return true;
}

void tecs_layout_free(tecs_layout *layout)
{
    void *arrays[] = {layout->codes.at,    layout->characters.at, layout->glyphs.at,
                      layout->lines.at,    layout->breaks.at,     layout->bidi_types.at,
                      layout->brackets.at, layout->levels.at,     layout->order.at};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        if (arrays[i])
            tecs_free(arrays[i]);
    hb_buffer_destroy(layout->buffer);
}

uint32_t tecs_layout_skip_graphemes(const tecs_layout *layout, float count)
{
    uint32_t end = 0;
    for (uint32_t skipped = 0; end < layout->characters.count; end++)
        if (!layout->characters.at[end].inside_grapheme && !((float)++skipped <= count))
            break;
    return end;
}
