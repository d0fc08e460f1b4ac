// Pieces are boxes, lines, images and texts that stay on top of the picture until they are replaced. The interface is
// made of them. They are drawn in their order, over the scene and under what tecs_draw puts on top.
#pragma once

#include "base/array.h"

#include <tecs/gfx/text.h>

typedef enum tecs_piece_kind {
    PIECE_BOX,
    PIECE_LINE, // from the top left of its box to the bottom right
    PIECE_IMAGE,
    PIECE_TEXT, // hangs from the top left of its box
} tecs_piece_kind;

// It has no padding, since pieces are compared as bytes.
typedef struct tecs_piece {
    tecs_piece_kind kind;
    tecs_bounds box, clip; // in the target's pixels
    tecs_color color;
    float radius, line_width; // in pixels
    float scale;              // pixels to a texel of an image, or to a unit of a text

    tecs_image image;
    tecs_rect region;
    int border;

    tecs_font font;
    float font_size, wrap_width;
    float hidden_from; // the number of the first character that is not drawn, plus one; 0 draws all
    tecs_align align;
    int markup;
} tecs_piece;

typedef struct tecs_piece_slot {
    tecs_piece piece;
    tecs_buffer text;
    bool changed; // since the renderer last built it
} tecs_piece_slot;

typedef struct tecs_piece_list {
    ARRAY(tecs_piece_slot) slots;
    uint32_t count; // of the slots that are drawn
    bool changed;   // one of the slots has
} tecs_piece_list;

// Copies a piece, and its text unless that is NULL, into a slot. Returns false if memory runs out.
bool tecs_pieces_put(tecs_piece_list *list, uint32_t index, const tecs_piece *piece, const char *text);
void tecs_pieces_free(tecs_piece_list *list);
