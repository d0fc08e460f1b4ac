// llvmpipe has a quick path for upright rectangles whose shader only multiplies texels and a tint. A turned sprite is
// no such rectangle, and a shape's shader does more. Where there are many of either, each is therefore drawn as the
// upright box around it. A sprite's box shows a copy with clear room around it (scene/padded_sprites.h), and a shape's
// box shows a mask (scene/shape_masks.h). That moves no edge by more than a tenth of a pixel.
#pragma once

#include "render/passes/pass.h"

typedef enum tecs_boxing {
    BOXING_NONE,
    BOXING_SPRITES,
    BOXING_SHAPES,
} tecs_boxing;

// Consecutive segments of a batch that are drawn in one way.
typedef struct tecs_segment_run {
    uint32_t first, end;
    tecs_boxing boxing;
} tecs_segment_run;

// Finds the run that begins at `run->first`, and puts on the GPU what its boxes need. That has to be done just before
// it is drawn, since it depends on how the quads lie, and since the next run may take the room of its sprites.
bool tecs_prepare_run(const tecs_view *view, const tecs_pass *pass, const tecs_batch *batch, tecs_segment_run *run);
