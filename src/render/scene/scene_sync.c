// Reading the world's changes into the scene. A change of Transform2D or Tint is followed in place, and any other
// rebuilds the drawable.
#include "render/scene/scene_sync.h"

#include "base/assert.h"
#include "base/memory.h"
#include "render/material.h"
#include "render/material_textures.h"

enum {
    LONG_RUN = 32 // rows
};

static uint32_t chain_of(const tecs_scene_sync *sync, uint32_t slot)
{
    return slot < sync->chains.count ? sync->chains.at[slot] : 0;
}

// ---- Far drawables ----

static inline bool is_between_regions(const tecs_scene_sync *sync, const Transform2D *at, float extent)
{
    const tecs_scene *scene = sync->builder.scene;
    return tecs_has_several_regions(scene) && tecs_is_far_from_each_region(scene, &sync->far, at, extent);
}

static inline bool is_far(const tecs_scene_sync *sync, const Transform2D *at, float extent)
{
    return tecs_is_far(&sync->far, at, extent) || is_between_regions(sync, at, extent);
}

// A light stays interpolated, because it may shine into a region from afar.
static inline void set_far(tecs_scene_sync *sync, tecs_entity entity, float extent)
{
    ASSERT(extent != NOT_FAR && !chain_of(sync, tecs_slot_of(entity)));
    sync->extents.at[tecs_slot_of(entity)] = extent;
    tecs_gfx *gfx = sync->gfx;
    if (tecs_is_interpolated(&gfx->interpolator, entity) && !tecs_has(gfx->world, entity, PointLight2D))
        tecs_interpolator_remove(&gfx->interpolator, entity);
}

// Removes a drawable's instances if it has left all regions.
static void drop_if_far(tecs_scene_sync *sync, tecs_entity entity, const Transform2D *at)
{
    tecs_scene *scene = sync->builder.scene;
    uint32_t *chain = &sync->chains.at[tecs_slot_of(entity)];
    float extent = *chain && !tecs_is_near(scene, *chain) ? tecs_extent_of_chain(scene, *chain) : NOT_FAR;
    if (extent == NOT_FAR || !is_far(sync, at, extent))
        return;
    tecs_scene_remove(scene, *chain);
    *chain = 0;
    set_far(sync, entity, extent);
}

// ---- Building ----

static void build(tecs_scene_sync *sync, tecs_entity entity, const tecs_drawable_components *components)
{
    tecs_gfx *gfx = sync->gfx;
    uint32_t slot = tecs_slot_of(entity);
    tecs_interpolator_require(&gfx->interpolator, entity, components->at);
    tecs_drawable drawable = {components, entity, tecs_spawn_order_of(gfx->world, entity),
                              tecs_drawn_pose(gfx, entity, components->at, sync->lag)};
    sync->extents.at[slot] = NOT_FAR;
    if (ARRAY_COVER(sync->chains, slot) && tecs_build_instances(&sync->builder, &drawable, &sync->chains.at[slot]))
        drop_if_far(sync, entity, components->at);
    else
        tecs_gfx_report_once(gfx);
}

static void build_entity(tecs_scene_sync *sync, tecs_entity entity)
{
#define GET(T, name) .name = tecs_get(world, entity, T),
    tecs_world *world = sync->gfx->world;
    tecs_drawable_components components = {DRAWABLE_COMPONENTS(GET) DRAWABLE_TAGS(GET)};
    if (components.at)
        build(sync, entity, &components);
}

// The columns of the whole table that the rows lie in.
static tecs_drawable_components columns_of(const tecs_rows *rows)
{
    tecs_rows table = *rows;
    table.cursor.row = 0;
#define COLUMN(T, name) .name = tecs_column(&table, T),
    return (tecs_drawable_components){DRAWABLE_COMPONENTS(COLUMN) DRAWABLE_TAGS(COLUMN)};
}

static void build_row(tecs_scene_sync *sync, tecs_entity entity, const tecs_drawable_components *columns, size_t row)
{
#define CELL(T, name) .name = columns->name ? columns->name + row : NULL,
#define TAG(T, name) .name = columns->name,
    build(sync, entity, &(tecs_drawable_components){DRAWABLE_COMPONENTS(CELL) DRAWABLE_TAGS(TAG)});
}

// An estimate that is too small would make the drawable appear late at the edge of a view. It may be off by rounding.
static bool estimate_holds(const tecs_scene_sync *sync, uint32_t slot, float estimate)
{
    uint32_t chain = chain_of(sync, slot);
    float exact = chain ? tecs_extent_of_chain(sync->builder.scene, chain) : sync->extents.at[slot];
    return exact == NOT_FAR || !(exact > estimate * 1.01F + 1);
}

// Builds the query's drawables, except those that an estimate shows to be far.
static void build_all(tecs_scene_sync *sync, tecs_query *query)
{
    const struct tecs_table *table = NULL;
    tecs_drawable_components columns = {0};
    tecs_extent_estimator estimator = {0};
    tecs_each (rows, query) {
        if (!columns.at || rows->cursor.table != table) {
            table = rows->cursor.table;
            columns = columns_of(rows);
            estimator = tecs_extent_estimator_of(sync->builder.scene, &columns);
        }
        for (size_t i = 0, row = rows->cursor.row; i < (size_t)rows->count; i++, row++) {
            tecs_entity entity = rows->entities[i];
            float extent = NOT_FAR;
            if (estimator.count && !chain_of(sync, tecs_slot_of(entity)) &&
                !tecs_estimate_extent(&estimator, sync->builder.scene, &columns, row, &extent)) {
                tecs_gfx_report_once(sync->gfx);
                extent = NOT_FAR;
            }
            if (is_far(sync, &columns.at[row], extent) &&
                tecs_is_still(tecs_offset_to_previous(&sync->gfx->interpolator, entity, &columns.at[row]))) {
                set_far(sync, entity, extent);
            } else {
                build_row(sync, entity, &columns, row);
                ASSERT(estimate_holds(sync, tecs_slot_of(entity), extent));
            }
        }
    }
}

static void build_if_no_longer_far(tecs_scene_sync *sync, tecs_entity entity, const Transform2D *at)
{
    float extent = sync->extents.at[tecs_slot_of(entity)];
    if (extent != NOT_FAR && !is_between_regions(sync, at, extent))
        build_entity(sync, entity);
}

// ---- Following changes in place ----

// Gives the instances the new transform. Returns false if that is not enough, and the drawable has to be built again.
static inline __attribute__((always_inline)) bool follow(tecs_scene_sync *sync, uint32_t chain, tecs_entity entity,
                                                         const Transform2D *at)
{
    tecs_scene *scene = sync->builder.scene;
    tecs_pose pose = tecs_drawn_pose(sync->gfx, entity, at, sync->lag);
    bool enough = true;
    for (uint32_t id = chain; id; id = scene->instances.at[id].next) {
        const tecs_instance *instance = &scene->instances.at[id];
        if ((instance->rotation != pose.rotation) | (instance->scale_x != at->scale_x) |
            (instance->scale_y != at->scale_y)) {
            tecs_scene_rotate_scale(scene, id, pose.rotation, at->scale_x, at->scale_y);
            enough &= instance->simple;
        }
        tecs_scene_move(scene, id, pose.x, pose.y, at->z);
        enough &= instance->layer == at->layer && !instance->chunk;
    }
    return enough;
}

// Not inlined, so that the loop that skips the far drawables keeps its test in registers.
static __attribute__((noinline)) void follow_move(tecs_scene_sync *sync, tecs_entity entity, const Transform2D *at)
{
    uint32_t chain = chain_of(sync, tecs_slot_of(entity));
    if (!chain)
        build_if_no_longer_far(sync, entity, at);
    else if (!follow(sync, chain, entity, at))
        build_entity(sync, entity);
    else if (!tecs_is_near(sync->builder.scene, chain))
        drop_if_far(sync, entity, at);
}

// Only what is left for follow_move is visited one by one.
static bool follow_long_run(tecs_scene_sync *sync, const tecs_transform_run *run)
{
    if (!tecs_follow_plain_moves(sync, run))
        return false;
    ARRAY_EACH (row, sync->other_moves)
        follow_move(sync, run->entities[*row], &run->at[*row]);
    return true;
}

static void follow_runs(const tecs_transform_run *runs, int count, void *user)
{
    tecs_scene_sync *sync = user;
    const tecs_far_test far = sync->far;
    const float *extents = sync->extents.at;
    for (int i = 0; i < count; i++)
        __builtin_prefetch(&extents[tecs_slot_of(runs[i].entities[0])]);
    for (const tecs_transform_run *run = runs; run < runs + count; run++) {
        if (run->count >= LONG_RUN && follow_long_run(sync, run))
            continue;
        const Transform2D *at = run->at;
        for (const tecs_entity *entity = run->entities, *end = entity + run->count; entity < end; entity++, at++)
            if (!tecs_is_far(&far, at, extents[tecs_slot_of(*entity)]))
                follow_move(sync, *entity, at);
    }
}

// The far ones are skipped, since they are built with the current zoom when they come near.
static void build_zoom_dependent(tecs_scene_sync *sync)
{
    tecs_each (rows, sync->zoom_dependent)
        for (int row = 0; row < rows->count; row++)
            if (sync->extents.at[tecs_slot_of(rows->entities[row])] == NOT_FAR)
                build_entity(sync, rows->entities[row]);
}

static void follow_tints(tecs_scene_sync *sync)
{
    tecs_each (rows, sync->retinted) {
        for (int row = 0; row < rows->count; row++) {
            uint32_t chain = chain_of(sync, tecs_slot_of(rows->entities[row]));
            const Tint *tints = chain ? tecs_column(rows, Tint) : NULL;
            if (tints && !tecs_retint(sync->builder.scene, chain, &tints[row]))
                build_entity(sync, rows->entities[row]);
        }
    }
}

static void follow_between_steps(uint32_t slot, void *user)
{
    tecs_scene_sync *sync = user;
    uint32_t chain = chain_of(sync, slot);
    tecs_entity entity = chain ? sync->builder.scene->geometries.at[chain].entity : 0;
    const Transform2D *at = chain ? tecs_get(sync->gfx->world, entity, Transform2D) : NULL;
    if (at && !follow(sync, chain, entity, at))
        build_entity(sync, entity);
}

// The entity is compared because a newer one may have taken over the slot and its chain already.
static void remove_rows(tecs_rows *rows)
{
    tecs_scene_sync *sync = rows->user;
    for (int row = 0; sync->valid && row < rows->count; row++) {
        uint32_t slot = tecs_slot_of(rows->entities[row]), chain = chain_of(sync, slot);
        if (chain && sync->builder.scene->geometries.at[chain].entity == rows->entities[row]) {
            tecs_scene_remove(sync->builder.scene, chain);
            sync->chains.at[slot] = 0;
        }
    }
}

// ---- One frame ----

static void rebuild_scene(tecs_scene_sync *sync)
{
    tecs_scene_clear(sync->builder.scene);
    tecs_scene_fit_regions(sync->builder.scene);
    sync->far = tecs_far_test_of(&sync->builder);
    sync->chains.count = sync->immediate.count = 0;
    build_all(sync, sync->all);
    tecs_query_forget_changes(sync->moved);
    tecs_query_forget_changes(sync->retinted);
    tecs_query_forget_changes(sync->restyled);
    sync->materials_revision = tecs_materials.revision;
    sync->valid = true;
}

// The n-th call of a frame takes over the instances of the n-th call of the frame before, so drawing the same is free.
static void build_immediate_calls(tecs_scene_sync *sync)
{
    uint32_t count = sync->gfx->immediate.calls.count;
    for (uint32_t i = 0; i < count; i++) {
        const tecs_drawable_components *components = &sync->gfx->immediate.calls.at[i];
        tecs_drawable drawable = {
            components, 0, FIRST_IMMEDIATE_ORDER + i, {components->at->x, components->at->y, components->at->rotation}};
        if ((i == sync->immediate.count && !ARRAY_PUSH(sync->immediate, 0)) ||
            (i < sync->immediate.count && !tecs_build_instances(&sync->builder, &drawable, &sync->immediate.at[i])))
            tecs_gfx_report_once(sync->gfx);
    }
    while (sync->immediate.count > count)
        tecs_scene_remove(sync->builder.scene, sync->immediate.at[--sync->immediate.count]);
}

bool tecs_scene_sync_update(tecs_scene_sync *sync, float lag)
{
    tecs_gfx *gfx = sync->gfx;
    size_t slot_count;
    tecs_spawn_numbers(gfx->world, &slot_count);
    if (!ARRAY_COVER(sync->extents, slot_count))
        return false;

    tecs_instance_builder old = sync->builder, *builder = &sync->builder;
    uint64_t fixed_steps = tecs_time(gfx->world)->fixed_steps;
    // After a step, all that moves is among the changed transforms. Between steps, only the lag moves it.
    bool moved_by_lag = lag != sync->lag && fixed_steps == sync->fixed_steps;
    sync->fixed_steps = fixed_steps;
    sync->lag = lag;

    tecs_instance_builder_configure(builder, &gfx->config);
    tecs_dependents_mark(&sync->dependents, sync->extents.at);
    tecs_materials_upload_textures(builder->scene->atlas);
    if (!sync->valid || sync->materials_revision != tecs_materials.revision ||
        !same_bits(&old.settings, &builder->settings, sizeof old.settings)) {
        rebuild_scene(sync);
    } else {
        build_all(sync, sync->restyled); // first, since the others rely on the extents of new drawables
        tecs_visit_moves(sync->moved, follow_runs, sync);
        follow_tints(sync);
        if (!same_bits(&old.detail, &builder->detail, sizeof old.detail))
            build_zoom_dependent(sync);
    }
    tecs_interpolator_visit_moving(&gfx->interpolator, moved_by_lag, follow_between_steps, sync);
    build_immediate_calls(sync);
    return true;
}

static void build_those_now_near(tecs_scene_sync *sync)
{
    const tecs_far_test far = sync->far;
    const float *extents = sync->extents.at;
    tecs_each (rows, sync->all) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (const tecs_entity *entity = rows->entities, *end = entity + rows->count; entity < end; entity++, at++)
            if (!tecs_is_far(&far, at, extents[tecs_slot_of(*entity)]))
                build_if_no_longer_far(sync, *entity, at);
    }
}

static void drop_those_now_far(tecs_scene_sync *sync)
{
    const tecs_scene *scene = sync->builder.scene;
    for (uint32_t id = 1; id < scene->instances.count; id++) {
        if (tecs_is_near(scene, id) || scene->instances.at[id].dead)
            continue;
        tecs_entity entity = scene->geometries.at[id].entity;
        bool first = entity && chain_of(sync, tecs_slot_of(entity)) == id;
        const Transform2D *at = first ? tecs_get(sync->gfx->world, entity, Transform2D) : NULL;
        if (at)
            drop_if_far(sync, entity, at);
    }
}

bool tecs_scene_sync_finish(tecs_scene_sync *sync, tecs_render_stats *stats)
{
    ASSERT(sync->valid);
    if (tecs_scene_fit_regions(sync->builder.scene)) {
        sync->far = tecs_far_test_of(&sync->builder);
        drop_those_now_far(sync);
        build_those_now_near(sync);
    }
    return tecs_scene_upload(sync->builder.scene, stats);
}

// ---- Opening and closing ----

static void invalidate(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event;
    ((tecs_scene_sync *)user)->valid = false;
}

static tecs_types kinds_that_depend_on_zoom(void)
{
    tecs_types types = {0};
    int count = 0;
#define ADD_TYPE(T, name)                   \
    if (tecs_##name##_kind.depends_on_zoom) \
        types.at[count++] = TECS_TYPE(T);
    DRAWABLE_KINDS(ADD_TYPE)
#undef ADD_TYPE
    return types;
}

#define TYPE_OF(T, name) TECS_TYPE(T),
#define SHOWN .include = TECS_TYPES(Transform2D, Renderable2D)
#define DRAWABLES SHOWN, .any = {{DRAWABLE_KINDS(TYPE_OF)}}

bool tecs_scene_sync_open(tecs_scene_sync *sync, tecs_gfx *gfx, tecs_scene *scene)
{
    tecs_world *world = gfx->world;
    sync->gfx = gfx;
    sync->builder.scene = scene;
    sync->builder.shadow_sources = &sync->dependents.shadow_sources;
    sync->all = tecs_query_create(world, DRAWABLES, .left = remove_rows, .left_ids_only = true, .user = sync);
    sync->chunks = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Renderable2D, TileChunk));
    sync->zoom_dependent = tecs_query_create(world, SHOWN, .any = kinds_that_depend_on_zoom());
    sync->moved = tecs_query_create(world, DRAWABLES, .changed = TECS_TYPES(Transform2D));
    sync->retinted = tecs_query_create(world, DRAWABLES, .changed = TECS_TYPES(Tint));
    sync->restyled =
        tecs_query_create(world, DRAWABLES, .changed = {{DRAWABLE_KINDS(TYPE_OF) DRAWABLE_MODIFIERS(TYPE_OF)}});
    return sync->all && sync->chunks && sync->zoom_dependent && sync->moved && sync->retinted && sync->restyled &&
           tecs_dependents_open(&sync->dependents, gfx) &&
           tecs_observe(world, 0, OnRestore, .call = invalidate, .user = sync);
}

void tecs_scene_sync_close(tecs_scene_sync *sync)
{
    tecs_query *queries[] = {sync->all,   sync->chunks,   sync->zoom_dependent,
                             sync->moved, sync->retinted, sync->restyled};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        if (queries[i])
            tecs_query_destroy(queries[i]);
    if (sync->gfx)
        tecs_stop_observing(sync->gfx->world, 0, OnRestore, .call = invalidate, .user = sync);
    tecs_dependents_close(&sync->dependents);
    tecs_free(sync->extents.at);
    tecs_free(sync->chains.at);
    tecs_free(sync->other_moves.at);
    tecs_free(sync->immediate.at);
}
