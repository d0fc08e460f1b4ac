// Reading a game's layer numbers and settings, which may be out of range.
#pragma once

#include "base/geometry.h"

#include <tecs/gfx/pipeline.h>

enum {
    SPACE_COUNT = TECS_SPACE_SCREEN + 1
};

static inline int tecs_layer_number(int layer)
{
    return smaller_int(larger_int(layer, 1), TECS_LAYERS);
}

static inline tecs_space tecs_space_of(const tecs_layer *layer)
{
    return layer->space <= TECS_SPACE_SCREEN ? layer->space : TECS_SPACE_WORLD;
}
