// Text, drawn from a TrueType or OpenType font at the size that it has on the screen.
#pragma once

#include <tecs/gfx/drawable.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_font); // zero is the built-in font

tecs_font tecs_font_load(tecs_world *world, const char *path); // once for each path; `world` may be NULL
void tecs_font_unload(tecs_font font); // text in it has the built-in font until it is loaded again

typedef enum tecs_align {
    TECS_ALIGN_LEFT,
    TECS_ALIGN_CENTER,
    TECS_ALIGN_RIGHT,
} tecs_align;

// UTF-8. Lines break at "\n", and between words at `wrap_width` unless that is 0. They are aligned within `wrap_width`,
// or else within the longest line.
TECS_COMPONENT(Text, (tecs_string, text), (tecs_font, font), (float, size, 16), (tecs_align, align),
               (float, wrap_width), TECS_REQUIRES(Transform2D, Tint, Renderable2D));

typedef struct tecs_text_size {
    float width, height;
    int lines;
} tecs_text_size;

tecs_text_size tecs_text_measure(const Text *text);

TECS_END_C
