// Sprites and shapes, and the components that change how any drawable looks.
//
// Drawables are ordered by Transform2D.layer, then by z, then as the layer's sort mode says (by default the lower
// bottom edge is in front), and last by the order in which they were spawned.
#pragma once

#include <tecs/ecs/builtin.h>
#include <tecs/gfx/image.h>

TECS_BEGIN_C

TECS_TAG(Renderable2D); // remove it to hide the entity
TECS_COMPONENT(Tint, (float, r, 1), (float, g, 1), (float, b, 1), (float, a, 1));
TECS_TAG(TiledTint); // tints as Tiled does, where a translucent pixel first turns as much whiter as it lets through

// As large as its region of the image, in pixels; a width or height of 0 reaches to the image's edge. Flips keep it in
// place. The diagonal one comes first, and swaps width and height.
TECS_COMPONENT(Sprite, (tecs_image, image), (int32_t, x), (int32_t, y), (int32_t, width), (int32_t, height),
               (bool, flip_x), (bool, flip_y), (bool, flip_diagonal), TECS_REQUIRES(Transform2D, Tint, Renderable2D));

// Stretches the entity's Sprite to this size, and keeps its borders as they are. Those are in pixels of the sprite, and
// shrink only where they would not fit. With `tiled`, the edges and the centre repeat instead of stretching.
TECS_COMPONENT(NineSlice, (float, width), (float, height), (int32_t, left), (int32_t, top), (int32_t, right),
               (int32_t, bottom), (bool, tiled), TECS_REQUIRES(Sprite));

// Fills this size with copies of the entity's Sprite, or stretches it along an axis that does not repeat. The offset
// scrolls the copies, in pixels of the sprite. Here and in NineSlice, a width or height of 0 is the sprite's own.
TECS_COMPONENT(RepeatedSprite, (bool, repeat_x, true), (bool, repeat_y, true), (float, width), (float, height),
               (float, offset_x), (float, offset_y), TECS_REQUIRES(Sprite));

// Shapes are filled, unless they have a `line_width`: that outline lies inside the edge.
TECS_COMPONENT(Rectangle, (float, width), (float, height), (float, line_width), (float, corner_radius),
               TECS_REQUIRES(Transform2D, Tint, Renderable2D));
TECS_COMPONENT(Circle, (float, radius), (float, line_width), TECS_REQUIRES(Transform2D, Tint, Renderable2D));
TECS_COMPONENT(Ellipse2D, (float, radius_x), (float, radius_y), (float, line_width),
               TECS_REQUIRES(Transform2D, Tint, Renderable2D));
// The part of an ellipse between two angles, clockwise from the right: a slice, or with a `line_width` its curved edge.
TECS_COMPONENT(Arc2D, (float, radius_x), (float, radius_y), (float, start_angle), (float, end_angle, 6.2831855F),
               (float, line_width), TECS_REQUIRES(Transform2D, Tint, Renderable2D));
TECS_COMPONENT(Line, (float, x1), (float, y1), (float, x2), (float, y2), (float, width, 1),
               TECS_REQUIRES(Transform2D, Tint, Renderable2D)); // the ends are relative to the entity

// The point of a sprite, a text, or a shape with a width or a radius that lies at the entity's position, from (0, 0) at
// the top left to (1, 1). Without it, text hangs from its top left and the rest is centred.
TECS_COMPONENT(Pivot, (float, x, 0.5F), (float, y, 0.5F));

TECS_COMPONENT(Repeat, (bool, x), (bool, y)); // a sprite goes on for ever along these axes

// Shifts the drawable by (camera - origin) * (1 - factor). The layer's factors multiply these.
TECS_COMPONENT(Parallax, (float, x, 1), (float, y, 1), (float, origin_x), (float, origin_y));

typedef enum tecs_blend {
    TECS_BLEND_NORMAL,
    TECS_BLEND_ADD,
    TECS_BLEND_MULTIPLY,
    TECS_BLEND_SCREEN,
    TECS_BLEND_OVERLAY,
    TECS_BLEND_DARKEN,
    TECS_BLEND_LIGHTEN,
    TECS_BLEND_COLOR_DODGE,
    TECS_BLEND_COLOR_BURN,
    TECS_BLEND_HARD_LIGHT,
    TECS_BLEND_SOFT_LIGHT,
    TECS_BLEND_DIFFERENCE,
    TECS_BLEND_EXCLUSION,
    TECS_BLEND_SUBTRACT,
} tecs_blend;

TECS_COMPONENT(Blend, (tecs_blend, mode));
TECS_COMPONENT(Clip, (uint8_t, index)); // see tecs_set_clip; 0 clips nothing
TECS_TAG(Unlit);                        // keeps its own colours under any light

// The drawable shows only within this rectangle, which is in the space of its layer and does not move with the entity.
TECS_COMPONENT(ClipBounds, (float, min_x), (float, min_y), (float, max_x), (float, max_y));

typedef enum tecs_order {
    TECS_RIGHT_DOWN, // Tiled's four render orders: row by row, and then along the row
    TECS_RIGHT_UP,
    TECS_LEFT_DOWN,
    TECS_LEFT_UP,
    TECS_BY_Y,     // lower is in front, then later spawned
    TECS_BY_SPAWN, // later spawned is in front
} tecs_order;

// Orders the drawable among those of its layer and z, in place of the layer's sort mode, by the point that lies (x, y)
// world units from its position. A TileChunk that has it is ordered tile by tile, each by the bottom left of its cell.
TECS_COMPONENT(DrawOrder, (tecs_order, by), (float, x), (float, y));

TECS_END_C
