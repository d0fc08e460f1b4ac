// Polygons, and meshes of triangles. Like images, meshes belong to the process and are known by name.
#pragma once

#include <tecs/gfx/drawable.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_mesh);

enum {
    TECS_MAX_POLYGON_POINTS = 32, // in the component itself
    TECS_MAX_OUTLINE_POINTS = 4096,
    TECS_MAX_MESH_POINTS = 1 << 20, // and as many triangles
};

// How the points, or the indices if there are any, make triangles.
typedef enum tecs_mesh_mode {
    TECS_MESH_TRIANGLES, // each three
    TECS_MESH_STRIP,     // each with the two before it
    TECS_MESH_FAN,       // each with the one before it and the first
    TECS_MESH_OUTLINE,   // they go round a polygon, which may be concave
} tecs_mesh_mode;

// The arrays are copied.
typedef struct tecs_mesh_options {
    const char *name; // a name in use keeps its handle, and gets the new triangles
    const tecs_vec2 *points;
    const tecs_vec2 *uvs;     // one for each point, from 0 to 1 over the image; by default the image spans all points
    const tecs_color *colors; // one for each point; white by default
    size_t count;
    const uint32_t *indices; // of points, from 0; optional
    size_t index_count;
    tecs_mesh_mode mode;
} tecs_mesh_options;

#define tecs_mesh_create(world, ...) tecs_mesh_create_raw(world, TECS_OPTIONS_(tecs_mesh_options, __VA_ARGS__))
tecs_mesh tecs_mesh_create_raw(tecs_world *world, const tecs_mesh_options *options); // `world` may be NULL
void tecs_mesh_unload(tecs_mesh mesh); // it draws nothing until it is created again

// The points are relative to the entity. Without an image it shows its colours alone.
TECS_COMPONENT(Mesh2D, (tecs_mesh, mesh), (tecs_image, image), TECS_REQUIRES(Transform2D, Tint, Renderable2D));

// A shape through `count` points, which are relative to the entity. It may be concave, but the edges of a filled one
// may not cross. With an `outline`, it goes through the points of that mesh instead, which may be many more.
TECS_COMPONENT(Polygon2D, (int32_t, count), TECS_ARRAY(tecs_vec2, points, TECS_MAX_POLYGON_POINTS), (float, line_width),
               (tecs_mesh, outline), TECS_REQUIRES(Transform2D, Tint, Renderable2D));

TECS_END_C
