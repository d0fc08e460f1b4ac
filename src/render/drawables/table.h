// The table of all kinds of drawable. The scene's queries, the components that it reads, the order within one entity
// and what tecs_draw accepts all follow from it. "Adding a drawable" in docs/architecture.md has a worked example.
#pragma once

// Each line gives a public component and a name. The name is the component's member in tecs_drawable_components, and
// the kind's file defines `tecs_NAME_kind`. An entity with several of these components draws them in this order.
#define DRAWABLE_KINDS(X)         \
    X(TileChunk, chunk)           \
    X(Sprite, sprite)             \
    X(Mesh2D, mesh)               \
    X(Rectangle, rectangle)       \
    X(Circle, circle)             \
    X(Ellipse2D, ellipse)         \
    X(Arc2D, arc)                 \
    X(Polygon2D, polygon)         \
    X(Line, line)                 \
    X(ParticleEmitter2D, emitter) \
    X(Text, text)

// The components that change how any kind is drawn. The scene rebuilds a drawable when one of them changes.
#define DRAWABLE_MODIFIERS(X)    \
    X(Pivot, pivot)              \
    X(Repeat, repeat)            \
    X(NineSlice, nine_slice)     \
    X(RepeatedSprite, repeated)  \
    X(Parallax, parallax)        \
    X(Blend, blend)              \
    X(Clip, clip)                \
    X(ClipBounds, clip_bounds)   \
    X(DrawOrder, order)          \
    X(Material, material)        \
    X(DropShadow2D, drop_shadow) \
    X(Occluder2D, occluder)

#define DRAWABLE_TAGS(X) \
    X(Unlit, unlit)      \
    X(TiledTint, tiled_tint)

// Transform2D and Tint are no modifiers, because the scene follows their changes without rebuilding the drawable.
#define DRAWABLE_COMPONENTS(X) X(Transform2D, at) X(Tint, tint) DRAWABLE_KINDS(X) DRAWABLE_MODIFIERS(X)
