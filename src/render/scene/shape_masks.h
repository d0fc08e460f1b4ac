// Pictures of how much of a pixel a shape covers, for drawing shapes in boxes; see passes/boxes.h. boxed_vertex.glsl
// gets these constants too.
#pragma once

#include "render/scene/atlas.h"

enum {
    // The masks begin with profiles: row n is the coverage across a bar that is n / 2 pixels wide.
    PROFILES = 254,
    PROFILE_STEPS = 16, // texels to a pixel

    // Below them are discs. Number n is 2 ^ (n / DISCS_IN_OCTAVE) pixels wide, and with its soft edge it fills a square
    // but for a border of one texel. Each octave has a row of squares, twice as large as the one before.
    DISCS_IN_OCTAVE = 8,
    DISCS = 5 * DISCS_IN_OCTAVE,
    SMALLEST_DISC_SIDE = 16,

    SHAPE_MASKS_WIDTH = 2064, // no power of two, or the rows would crowd each other out of the cache
    SHAPE_MASKS_HEIGHT = 768,
};

bool tecs_paint_shape_masks(tecs_atlas *atlas); // into its `shape_masks`, unless they are there
