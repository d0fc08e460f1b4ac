// Laying text out: markup.c reads its characters, shaping.c gives them glyphs, and layout.c breaks and places its
// lines. All of it uses the faces' unhinted measures, so zoom never moves a break.
#pragma once

#include "assets/text/face.h"

// One code point. The text's characters end with a zero, so that the caret has a place there too.
typedef struct tecs_character {
    uint32_t offset; // in the string
    uint32_t color;  // of its span, as 0xrrggbbaa
    float x;         // its left side, from the start of its line
    float advance;   // usually 0 inside a grapheme, whose first character has it all
    uint32_t line;
    uint8_t face; // in the layout's list
    int8_t level; // of the bidirectional algorithm: odd ones run from right to left
    bool in_span : 1;
    bool inside_grapheme : 1;
    bool inside_cluster : 1; // it shares glyphs with the character before, so no line may start here
} tecs_character;

typedef struct tecs_glyph {
    uint32_t character; // the first that it stands for
    float x, y;         // of its origin: from that character's left side, and from the baseline
    uint16_t index;
    uint8_t face;
} tecs_glyph;

typedef struct tecs_line {
    uint32_t first, end; // its characters
    float x, width;      // without the spaces at its end
    bool right_to_left;  // as its paragraph
} tecs_line;

// Starts as {0}, and reuses its memory for each text.
typedef struct tecs_layout {
    ARRAY(uint32_t) codes; // one for each character, apart since the libraries take them so
    ARRAY(tecs_character) characters;
    ARRAY(tecs_glyph) glyphs;
    ARRAY(tecs_line) lines;
    tecs_face_list faces;
    float font_size, ascent, line_height, line_step;
    tecs_text_size size;

    // For the paragraph that is being set, by the number of the character within it.
    ARRAY(char) breaks; // between graphemes, and then between lines
    ARRAY(uint32_t) bidi_types, brackets;
    ARRAY(signed char) levels;
    ARRAY(int) order;
    struct hb_buffer_t *buffer;
} tecs_layout;

// Fails only if memory runs out, or the text is too long. Any thread may do this while no font is being loaded.
bool tecs_text_lay_out(const Text *text, tecs_layout *layout);
void tecs_layout_free(tecs_layout *layout);

// The end of the first `count` graphemes, as the number of a character.
uint32_t tecs_layout_skip_graphemes(const tecs_layout *layout, float count);

static inline tecs_vec2 glyph_origin(const tecs_layout *layout, const tecs_glyph *glyph)
{
    const tecs_character *character = &layout->characters.at[glyph->character];
    return (tecs_vec2){layout->lines.at[character->line].x + character->x + glyph->x,
                       (float)character->line * layout->line_step + layout->ascent + glyph->y};
}

// ---- The steps ----

typedef struct tecs_paragraph {
    uint32_t first, end; // `end` is the newline or the zero that ends it
    bool right_to_left;
    bool bidirectional; // some of it may run from right to left, and the layout has its levels
} tecs_paragraph;

bool tecs_read_characters(const Text *text, tecs_layout *layout);
bool tecs_shape_paragraph(tecs_layout *layout, tecs_paragraph *paragraph, tecs_text_direction direction);

// Shows a hyphen for the soft one at this character.
bool tecs_shape_hyphen(tecs_layout *layout, uint32_t character);
float tecs_hyphen_width(const tecs_layout *layout);
