// Drawing without entities.
#pragma once

#include <tecs/gfx/material.h>

TECS_BEGIN_C

// Draws, for this frame only, what an entity with these components would show. Up to the end of the Draw phase it is
// sorted and lit among the entities. Later in the frame it goes on top, unlit, in screen positions and in call order.
//
//     tecs_draw(world, TECS(Transform2D, .x = 40, .y = 8), TECS(Circle, .radius = 4), TECS(Tint, .g = 0));
#define tecs_draw(world, ...) tecs_draw_raw(world, TECS_LIST_(__VA_ARGS__))
bool tecs_draw_raw(tecs_world *world, const tecs_value *values, size_t value_count);

// In PostRender: runs a material over the whole picture so far, which is that material's image.
//
//     tecs_draw_effect(world, .id = vignette, .p0 = 0.5);
#define tecs_draw_effect(world, ...) tecs_draw_effect_raw(world, TECS_OPTIONS_(Material, __VA_ARGS__))
bool tecs_draw_effect_raw(tecs_world *world, const Material *material);

TECS_END_C
