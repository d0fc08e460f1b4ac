// Meshes as assets: lists of triangles that the game makes in code.
#pragma once

#include "assets/registry.h"

#include <tecs/gfx/mesh.h>

typedef struct tecs_mesh_vertex {
    tecs_vec2 position, uv;
    uint8_t color[4]; // with straight alpha
} tecs_mesh_vertex;

typedef struct tecs_mesh_content {
    ARRAY(tecs_mesh_vertex) vertices;
    ARRAY(uint32_t) indices; // three for each triangle
    tecs_bounds bounds;
} tecs_mesh_content;

typedef struct tecs_mesh_record {
    tecs_asset asset;
    tecs_mesh_content content;
} tecs_mesh_record;

extern tecs_assets tecs_meshes;
