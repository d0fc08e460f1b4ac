// Marking the drawables whose meshes, lights or particles may have changed.
#include "render/scene/dependents.h"

#include "assets/mesh.h"
#include "render/scene/far_set.h"

bool tecs_dependents_open(tecs_dependents *dependents, tecs_gfx *gfx)
{
    tecs_world *world = gfx->world;
    dependents->mesh_users = tecs_query_create(world, .any = TECS_TYPES(Mesh2D, Polygon2D));
    dependents->shadow_casters = tecs_query_create(world, .include = TECS_TYPES(DropShadow2D, Renderable2D));
    dependents->emitters = tecs_query_create(world, .include = TECS_TYPES(ParticleEmitter2D, Renderable2D));
    dependents->shadow_sources.gfx = gfx;
    dependents->shadow_sources.query = tecs_query_create(world, .include = TECS_TYPES(Transform2D, PointLight2D));
    return dependents->mesh_users && dependents->shadow_casters && dependents->emitters &&
           dependents->shadow_sources.query;
}

void tecs_dependents_close(tecs_dependents *dependents)
{
    tecs_query *queries[] = {dependents->mesh_users, dependents->shadow_casters, dependents->emitters,
                             dependents->shadow_sources.query};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        if (queries[i])
            tecs_query_destroy(queries[i]);
    tecs_free(dependents->shadow_sources.lights.at);
}

static bool changed_since(tecs_mesh mesh, uint32_t revision)
{
    const tecs_asset *asset = tecs_asset_at(&tecs_meshes, mesh.id);
    return asset && asset->revision > revision;
}

static void mark_mesh_users(const tecs_dependents *dependents)
{
    tecs_each (rows, dependents->mesh_users) {
        const Mesh2D *meshes = tecs_column(rows, Mesh2D);
        const Polygon2D *polygons = tecs_column(rows, Polygon2D);
        for (int i = 0; i < rows->count; i++) {
            if (meshes && changed_since(meshes[i].mesh, dependents->meshes_revision))
                tecs_get_mut(rows->world, rows->entities[i], Mesh2D);
            if (polygons && changed_since(polygons[i].outline, dependents->meshes_revision))
                tecs_get_mut(rows->world, rows->entities[i], Polygon2D);
        }
    }
}

// The far ones are skipped, since they are built under the lights of the frame in which they come near.
static void mark_shadow_casters(const tecs_dependents *dependents, const float *extents)
{
    tecs_each (rows, dependents->shadow_casters)
        for (int i = 0; i < rows->count; i++)
            if (extents[tecs_slot_of(rows->entities[i])] == NOT_FAR)
                tecs_get_mut(rows->world, rows->entities[i], DropShadow2D);
}

void tecs_dependents_mark(tecs_dependents *dependents, const float *extents)
{
    if (dependents->meshes_revision != tecs_meshes.revision)
        mark_mesh_users(dependents);
    dependents->meshes_revision = tecs_meshes.revision;
    dependents->shadow_sources.gathered = false;
    mark_shadow_casters(dependents, extents);
    tecs_each (rows, dependents->emitters)
        tecs_column_mut(rows, ParticleEmitter2D);
}
