// Fonts and text. Text is shaped, may run in either direction, and is drawn at the size that it has on the screen.
#pragma once

#include <tecs/gfx/drawable.h>

TECS_BEGIN_C

// ---- Fonts. Wherever a function takes a world, that may be NULL. ----

TECS_HANDLE(tecs_font); // zero is the built-in font

tecs_font tecs_font_load(tecs_world *world, const char *path); // TrueType, OpenType or BMFont; once for each path
void tecs_font_unload(tecs_font font); // text in it has the built-in font until it is loaded again

typedef struct tecs_font_options {
    tecs_image image;
    int cell_width, cell_height;
    const char *characters; // UTF-8, row by row, where "\n" skips to the next row; by default ASCII from the space on
    int margin, spacing;    // around the grid, and between its cells
    int baseline;           // from the top of a cell; by default under the letter H
    bool proportional;      // each character is as wide as its pixels plus one, and not as its cell
    const char *name;       // the image's by default
} tecs_font_options;

// tecs_font_grid(world, .image = letters, .cell_width = 8, .cell_height = 8)
#define tecs_font_grid(world, ...) tecs_font_grid_raw(world, TECS_OPTIONS_(tecs_font_options, __VA_ARGS__))
tecs_font tecs_font_grid_raw(tecs_world *world, const tecs_font_options *options);

enum {
    TECS_MAX_STACKED_FONTS = 16
};

// A font that takes each character from the first of `fonts` that has it. Every font ends in the built-in one.
tecs_font tecs_font_stack(tecs_world *world, const tecs_font *fonts, size_t count);

float tecs_font_native_size(tecs_font font); // the size that a bitmap font was drawn at; 0 for other fonts

// ---- Text ----

typedef enum tecs_align {
    TECS_ALIGN_LEFT,
    TECS_ALIGN_CENTER,
    TECS_ALIGN_RIGHT,
    TECS_ALIGN_START, // left, but right in a paragraph that runs from right to left
    TECS_ALIGN_END,
} tecs_align;

typedef enum tecs_text_direction {
    TECS_TEXT_AUTO, // each paragraph runs as its first letter does
    TECS_TEXT_LTR,
    TECS_TEXT_RTL,
} tecs_text_direction;

// UTF-8. Lines break at "\n", and at `wrap_width` unless that is 0. They are aligned within `wrap_width`, or else
// within the longest line. `line_spacing` is a multiple of the font's own, and 0 counts as 1.
//
// With `markup`, "[color=#f80]" and "[/color]" enclose coloured spans, and "[[" is a bracket. With `typewriter`, only
// the first `visible` characters are drawn, each where it stands in the whole text. `outline` is a thickness and
// `shadow` an offset, in the units of `size`; neither adds to the text's measures.
TECS_COMPONENT(Text, (tecs_string, text), (tecs_font, font), (float, size, 16), (tecs_align, align),
               (float, wrap_width), (float, line_spacing, 1), (tecs_text_direction, direction), (bool, markup),
               (bool, typewriter), (float, visible), (float, outline), (tecs_color, outline_color, {0, 0, 0, 1}),
               (tecs_vec2, shadow), (tecs_color, shadow_color, {0, 0, 0, 1}),
               TECS_REQUIRES(Transform2D, Tint, Renderable2D));

typedef struct tecs_text_size {
    float width, height;
    int lines;
} tecs_text_size;

tecs_text_size tecs_text_measure(const Text *text);
int tecs_text_length(const Text *text); // in characters as `visible` counts them: graphemes, without the markup

// Writes `text` so that markup shows it as it is. Like snprintf, it returns the length that the whole result has.
size_t tecs_text_escape(char *out, size_t capacity, const char *text);

// ---- Editing. An offset counts the bytes before a place in the string, and points are from the text's top left. ----

typedef struct tecs_caret {
    float x, y, height; // y is the top of its line
    int line;           // from 0
    bool right_to_left;
} tecs_caret;

tecs_caret tecs_text_caret(const Text *text, int offset);
int tecs_text_offset_at(const Text *text, float x, float y); // of the caret that is nearest to the point

// The boxes that cover the characters between two offsets. Writes at most `capacity`, and returns how many there are.
int tecs_text_selection(const Text *text, int from, int to, tecs_bounds *boxes, int capacity);

// These step over one grapheme, which is what a reader takes for one character. They stop at the string's ends.
int tecs_grapheme_next(const char *text, int offset);
int tecs_grapheme_previous(const char *text, int offset);

TECS_END_C
