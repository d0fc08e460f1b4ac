// Merges what a host has drawn in the Draw phase with the drawables. See host_drawing.c for the depths.
#pragma once

#include "render/passes/pass.h"

// The colour attachments of the host's framebuffer.
enum {
    CANVAS_LIT,
    CANVAS_NORMAL,
    CANVAS_UNLIT,
    CANVAS_COLORS,
};

typedef struct tecs_host_canvas {
    tecs_gpu_texture colors[CANVAS_COLORS], depth; // the host owns these
    ARRAY(tecs_divider) dividers;                  // none if the host has drawn nothing in this frame
    float nearest;                                 // of their depths
} tecs_host_canvas;

// Draws the batches up to `end`, with the host's pixels among them. The pass must have the canvas's depth attached.
bool tecs_canvas_merge(const tecs_host_canvas *canvas, tecs_pass_context *context, const tecs_view *view,
                       const tecs_pass *pass, uint32_t end);
