// Turning nodes into the renderer's pieces. Boxes and clips are in units here.
#pragma once

#include "ui/state.h"

typedef struct ui_painter {
    ui_state *ui;
    tecs_bounds clip, clip_pixels;
} ui_painter;

ui_painter tecs_ui_clipped(const ui_painter *painter, tecs_bounds box);
void tecs_ui_paint_shape(const ui_painter *painter, tecs_bounds box, tecs_color color, float radius);
void tecs_ui_paint_look(const ui_painter *painter, tecs_bounds box, const tecs_ui_look *look, float radius);
void tecs_ui_paint_line(const ui_painter *painter, tecs_vec2 from, tecs_vec2 to, tecs_color color);
void tecs_ui_paint_image(const ui_painter *painter, tecs_bounds box, const tecs_ui_style *style);
void tecs_ui_paint_text(const ui_painter *painter, tecs_vec2 corner, const Text *text, tecs_color color);

void tecs_ui_paint_leaf(const ui_painter *painter, ui_node *node, tecs_bounds box); // in paint_controls.c

static inline tecs_color faded(tecs_color color, float share)
{
    color.a *= share;
    return color;
}
