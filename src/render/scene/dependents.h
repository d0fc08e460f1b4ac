// The drawables that depend on more than their own components: on a mesh, on the lights, or on their particles. They
// are marked as changed when that may have changed, and the scene then rebuilds them like any other.
#pragma once

#include "render/drawables/drop_shadow.h"
#include "render/gfx.h"

typedef struct tecs_dependents {
    tecs_query *mesh_users, *shadow_casters, *emitters;
    uint32_t meshes_revision;
    tecs_shadow_sources shadow_sources;
} tecs_dependents;

bool tecs_dependents_open(tecs_dependents *dependents, tecs_gfx *gfx);
void tecs_dependents_close(tecs_dependents *dependents);

// `extents` are the scene's, by slot. See far_set.h.
void tecs_dependents_mark(tecs_dependents *dependents, const float *extents);
