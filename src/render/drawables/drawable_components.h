// The components that decide what one entity, or one call to tecs_draw, looks like.
#pragma once

#include <tecs/gfx.h>

#define DRAWABLE_COMPONENTS(X) \
    X(Transform2D, at)         \
    X(Tint, tint)              \
    X(Sprite, sprite)          \
    X(TileChunk, chunk)        \
    X(Rectangle, rectangle)    \
    X(Circle, circle)          \
    X(Line, line)              \
    X(Text, text)              \
    X(Pivot, pivot)            \
    X(Repeat, repeat)          \
    X(Parallax, parallax)      \
    X(Blend, blend)            \
    X(Clip, clip)              \
    X(DrawOrder, order)        \
    X(Material, material)      \
    X(Occluder2D, occluder)

#define DRAWABLE_TAGS(X) X(Unlit, unlit) X(TiledTint, tiled_tint)

// Each is NULL where it is absent; `at` never is.
typedef struct tecs_drawable_components {
#define MEMBER(T, name) const T *name; // NOLINT(bugprone-macro-parentheses)
    DRAWABLE_COMPONENTS(MEMBER)
    DRAWABLE_TAGS(MEMBER)
#undef MEMBER
} tecs_drawable_components;
