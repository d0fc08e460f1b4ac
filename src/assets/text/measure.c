// What a game may ask about a text: its size, its carets and the boxes of a selection.
#include "assets/text/layout.h"
#include "assets/text/unicode.h"
#include "base/geometry.h"

// Kept between calls, so that a game which measures a label in each frame allocates nothing.
static tecs_layout scratch;

__attribute__((destructor(101))) static void free_scratch(void)
{
    tecs_layout_free(&scratch);
    scratch = (tecs_layout){0};
}

static void trim_scratch(void)
{
    if (scratch.characters.capacity > 4096)
        free_scratch();
}

tecs_text_size tecs_text_measure(const Text *text)
{
    tecs_text_size size = tecs_text_lay_out(text, &scratch) ? scratch.size : (tecs_text_size){0, 0, 0};
    trim_scratch();
    return size;
}

// For editing, a Text without a string is an empty line.
static bool lay_out(const Text *text, tecs_layout *layout)
{
    Text edited = *text;
    edited.text = text->text ? text->text : "";
    return tecs_text_lay_out(&edited, layout);
}

int tecs_text_length(const Text *text)
{
    int length = 0;
    if (lay_out(text, &scratch))
        for (uint32_t i = 0; i + 1 < scratch.characters.count; i++)
            length += !scratch.characters.at[i].inside_grapheme;
    trim_scratch();
    return length;
}

// A caret stands on that side of its character on which reading begins.
static tecs_caret caret_before(const tecs_layout *layout, const tecs_character *character)
{
    bool right_to_left = character->level % 2;
    return (tecs_caret){
        .x = layout->lines.at[character->line].x + character->x + (right_to_left ? character->advance : 0),
        .y = (float)character->line * layout->line_step,
        .height = layout->line_height,
        .line = (int)character->line,
        .right_to_left = right_to_left,
    };
}

// The first character of the grapheme at or around the offset. An offset inside a tag counts as the one behind it.
static const tecs_character *character_at(const tecs_layout *layout, const char *string, int offset)
{
    uint32_t start = string && offset > 0 ? (uint32_t)strnlen(string, (size_t)offset) : 0, found = 0;
    while (start && is_continuation(string[start]))
        start--;
    while (found + 1 < layout->characters.count && layout->characters.at[found].offset < start)
        found++;
    while (layout->characters.at[found].inside_grapheme)
        found--;
    return &layout->characters.at[found];
}

tecs_caret tecs_text_caret(const Text *text, int offset)
{
    tecs_caret caret =
        lay_out(text, &scratch) ? caret_before(&scratch, character_at(&scratch, text->text, offset)) : (tecs_caret){0};
    trim_scratch();
    return caret;
}

static int offset_at(const tecs_layout *layout, float x, float y)
{
    float row = (y + (layout->line_step - layout->line_height) / 2) / layout->line_step;
    const tecs_line *line = &layout->lines.at[(uint32_t)clamped(row, 0, (float)(layout->lines.count - 1))];
    const tecs_character *nearest = &layout->characters.at[line->first];
    for (const tecs_character *next = nearest; next < layout->characters.at + line->end; next++)
        if (!next->inside_grapheme) {
            // Comparing with the middle, and not two distances, holds for a point that is very far away.
            float best = caret_before(layout, nearest).x, own = caret_before(layout, next).x;
            if (own > best ? x > (own + best) / 2 : own < best && x < (own + best) / 2)
                nearest = next;
        }
    return (int)nearest->offset;
}

int tecs_text_offset_at(const Text *text, float x, float y)
{
    int offset = lay_out(text, &scratch) ? offset_at(&scratch, x, y) : 0;
    trim_scratch();
    return offset;
}

// Characters that follow each other on one line and at one level lie side by side, and share a box.
static int cover(const tecs_layout *layout, const tecs_character *first, const tecs_character *end, tecs_bounds *boxes,
                 int capacity)
{
    int count = 0;
    for (const tecs_character *next = first; next < end; first = next) {
        float left = layout->lines.at[first->line].x, top = (float)first->line * layout->line_step;
        tecs_bounds box = NO_BOUNDS;
        for (; next < end && next->line == first->line && next->level == first->level; next++)
            box = bounds_union(box, (tecs_bounds){next->x, 0, next->x + next->advance, layout->line_height});
        if (!bounds_empty(box) && count++ < capacity)
            boxes[count - 1] = bounds_moved(box, left, top);
    }
    return count;
}

int tecs_text_selection(const Text *text, int from, int to, tecs_bounds *boxes, int capacity)
{
    int count = lay_out(text, &scratch)
                    ? cover(&scratch, character_at(&scratch, text->text, smaller_int(from, to)),
                            character_at(&scratch, text->text, larger_int(from, to)), boxes, capacity)
                    : 0;
    trim_scratch();
    return count;
}
