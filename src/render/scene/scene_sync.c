#include "render/scene/scene_sync.h"

#include "animation/changed_transforms.h"
#include "base/memory.h"
#include "render/material.h"

#define DRAWABLES                                     \
    .include = TECS_TYPES(Transform2D, Renderable2D), \
    .any = TECS_TYPES(Sprite, TileChunk, Rectangle, Circle, Line, Text)

static uint32_t chain_of(const tecs_watch *watch, uint32_t slot)
{
    return slot < watch->chains.count ? watch->chains.at[slot] : 0;
}

static inline void set_far(tecs_watch *watch, tecs_entity entity, float extent)
{
    watch->extents.at[tecs_slot_of(entity)] = extent;
    tecs_gfx *gfx = watch->gfx;
    if (tecs_motion_tracks(&gfx->motion, entity) && !tecs_has(gfx->world, entity, PointLight2D)) // it may shine far
        tecs_motion_stop(&gfx->motion, entity);
}

// Takes the pieces of a drawable away if it has left the reach.
static inline void drop_if_far(tecs_watch *watch, tecs_entity entity, const Transform2D *at)
{
    tecs_scene *scene = watch->describer.scene;
    uint32_t *chain = &watch->chains.at[tecs_slot_of(entity)];
    float extent = *chain && !tecs_is_near(scene, *chain) ? tecs_extent_of_chain(scene, *chain) : NOT_FAR;
    if (extent == NOT_FAR || !tecs_is_far(&watch->far, at, extent))
        return;
    tecs_scene_remove(scene, *chain);
    *chain = 0;
    set_far(watch, entity, extent);
}

static void describe(tecs_watch *watch, tecs_entity entity, const tecs_look *look)
{
    tecs_gfx *gfx = watch->gfx;
    uint32_t slot = tecs_slot_of(entity);
    tecs_motion_track(&gfx->motion, entity, look->at);
    tecs_subject subject = {look, entity, tecs_rank_of(gfx->world, entity),
                            tecs_pose_of(gfx, entity, look->at, watch->lag)};
    watch->extents.at[slot] = NOT_FAR;
    if (ARRAY_COVER(watch->chains, slot) && tecs_describe(&watch->describer, &subject, &watch->chains.at[slot]))
        drop_if_far(watch, entity, look->at);
    else
        tecs_gfx_complain(gfx);
}

static void describe_entity(tecs_watch *watch, tecs_entity entity)
{
#define GET(T, name) .name = tecs_get(world, entity, T),
    tecs_world *world = watch->gfx->world;
    tecs_look look = {LOOK_COMPONENTS(GET) LOOK_TAGS(GET)};
    if (look.at)
        describe(watch, entity, &look);
}

// The columns of the whole table that the rows lie in.
static tecs_look columns_of(const tecs_rows *rows)
{
    tecs_rows table = *rows;
    table.cursor.row = 0;
#define COLUMN(T, name) .name = tecs_column(&table, T),
    return (tecs_look){LOOK_COMPONENTS(COLUMN) LOOK_TAGS(COLUMN)};
}

static void describe_row(tecs_watch *watch, tecs_entity entity, const tecs_look *columns, size_t row)
{
#define CELL(T, name) .name = columns->name ? columns->name + row : NULL,
#define TAG(T, name) .name = columns->name,
    describe(watch, entity, &(tecs_look){LOOK_COMPONENTS(CELL) LOOK_TAGS(TAG)});
}

// Those that turn out to be far are only measured.
static void describe_all(tecs_watch *watch, tecs_query *query)
{
    const struct tecs_table *table = NULL;
    tecs_look columns = {0};
    bool can_estimate = false;
    tecs_each (rows, query) {
        if (!columns.at || rows->cursor.table != table) {
            table = rows->cursor.table;
            columns = columns_of(rows);
            can_estimate = tecs_can_estimate_extents(&columns);
        }
        for (size_t i = 0, row = rows->cursor.row; i < (size_t)rows->count; i++, row++) {
            tecs_entity entity = rows->entities[i];
            float extent = NOT_FAR;
            if (can_estimate && !chain_of(watch, tecs_slot_of(entity)) &&
                !tecs_estimate_extent(watch->describer.scene, &columns, row, &extent))
                tecs_gfx_complain(watch->gfx);
            if (tecs_is_far(&watch->far, &columns.at[row], extent) &&
                tecs_is_still(tecs_motion_back(&watch->gfx->motion, entity, &columns.at[row])))
                set_far(watch, entity, extent);
            else
                describe_row(watch, entity, &columns, row);
        }
    }
}

// False if more has changed than the pieces can follow by themselves, which they then do as well as they can.
static inline bool follow(tecs_watch *watch, uint32_t chain, tecs_entity entity, const Transform2D *at)
{
    tecs_scene *scene = watch->describer.scene;
    tecs_pose pose = tecs_pose_of(watch->gfx, entity, at, watch->lag);
    bool enough = true;
    for (uint32_t id = chain; id; id = scene->pieces.at[id].next) {
        const tecs_piece *piece = &scene->pieces.at[id];
        if ((piece->rotation != pose.rotation) | (piece->scale_x != at->scale_x) | (piece->scale_y != at->scale_y)) {
            tecs_scene_turn(scene, id, pose.rotation, at->scale_x, at->scale_y);
            enough &= piece->simple;
        }
        tecs_scene_move(scene, id, pose.x, pose.y, at->z);
        enough &= piece->layer == at->layer && !piece->chunk;
    }
    return enough;
}

static inline void follow_move(tecs_watch *watch, tecs_entity entity, const Transform2D *at)
{
    uint32_t chain = chain_of(watch, tecs_slot_of(entity));
    if (chain ? !follow(watch, chain, entity, at) : watch->extents.at[tecs_slot_of(entity)] != NOT_FAR)
        describe_entity(watch, entity);
    else if (chain)
        drop_if_far(watch, entity, at);
}

static void follow_runs(const tecs_run *runs, int count, void *user)
{
    tecs_watch *watch = user;
    const tecs_far_test far = watch->far;
    const float *extents = watch->extents.at;
    for (int i = 0; i < count; i++)
        __builtin_prefetch(&extents[tecs_slot_of(runs[i].entities[0])]);
    for (const tecs_run *run = runs; run < runs + count; run++) {
        const Transform2D *at = run->at;
        for (const tecs_entity *entity = run->entities, *end = entity + run->count; entity < end; entity++, at++)
            if (!tecs_is_far(&far, at, extents[tecs_slot_of(*entity)]))
                follow_move(watch, *entity, at);
    }
}

// Those that are far are laid out when they come near.
static void describe_texts(tecs_watch *watch)
{
    tecs_each (rows, watch->texts)
        for (int row = 0; row < rows->count; row++)
            if (watch->extents.at[tecs_slot_of(rows->entities[row])] == NOT_FAR)
                describe_entity(watch, rows->entities[row]);
}

static void follow_tints(tecs_watch *watch)
{
    tecs_each (rows, watch->retinted) {
        for (int row = 0; row < rows->count; row++) {
            uint32_t chain = chain_of(watch, tecs_slot_of(rows->entities[row]));
            const Tint *tints = chain ? tecs_column(rows, Tint) : NULL;
            if (tints && !tecs_retint(watch->describer.scene, chain, &tints[row]))
                describe_entity(watch, rows->entities[row]);
        }
    }
}

static void follow_between_steps(uint32_t slot, void *user)
{
    tecs_watch *watch = user;
    uint32_t chain = chain_of(watch, slot);
    tecs_entity entity = chain ? watch->describer.scene->outlines.at[chain].entity : 0;
    const Transform2D *at = chain ? tecs_get(watch->gfx->world, entity, Transform2D) : NULL;
    if (at && !follow(watch, chain, entity, at))
        describe_entity(watch, entity);
}

static void forget_rows(tecs_rows *rows)
{
    tecs_watch *watch = rows->user;
    for (int row = 0; watch->current && row < rows->count; row++) {
        uint32_t slot = tecs_slot_of(rows->entities[row]), chain = chain_of(watch, slot);
        if (chain && watch->describer.scene->outlines.at[chain].entity == rows->entities[row]) {
            tecs_scene_remove(watch->describer.scene, chain);
            watch->chains.at[slot] = 0;
        }
    }
}

static void start_afresh(tecs_watch *watch, const tecs_view *view)
{
    tecs_scene_clear(watch->describer.scene);
    tecs_scene_focus(watch->describer.scene, view->scene[TECS_SPACE_WORLD].eye, tecs_view_sees(view, TECS_SPACE_WORLD));
    watch->far = tecs_far_test_of(&watch->describer);
    watch->chains.count = watch->sketches.count = 0;
    describe_all(watch, watch->all);
    tecs_query_forget_changes(watch->moved);
    tecs_query_forget_changes(watch->retinted);
    tecs_query_forget_changes(watch->restyled);
    watch->materials_revision = tecs_materials.revision;
    watch->current = true;
}

// The n-th call of a frame takes over the pieces of the n-th call of the frame before, so drawing the same is free.
static void describe_sketches(tecs_watch *watch)
{
    uint32_t count = watch->gfx->sketches.looks.count;
    for (uint32_t i = 0; i < count; i++) {
        const tecs_look *look = &watch->gfx->sketches.looks.at[i];
        tecs_subject subject = {look, 0, SKETCH_RANK + i, {look->at->x, look->at->y, look->at->rotation}};
        if ((i == watch->sketches.count && !ARRAY_PUSH(watch->sketches, 0)) ||
            (i < watch->sketches.count && !tecs_describe(&watch->describer, &subject, &watch->sketches.at[i])))
            tecs_gfx_complain(watch->gfx);
    }
    while (watch->sketches.count > count)
        tecs_scene_remove(watch->describer.scene, watch->sketches.at[--watch->sketches.count]);
}

bool tecs_watch_update(tecs_watch *watch, const tecs_view *view, float lag)
{
    tecs_gfx *gfx = watch->gfx;
    size_t slot_count;
    tecs_spawn_numbers(gfx->world, &slot_count);
    if (!ARRAY_COVER(watch->extents, slot_count))
        return false;

    tecs_describer old = watch->describer, *describer = &watch->describer;
    uint64_t fixed_steps = tecs_time(gfx->world)->fixed_steps;
    bool drifted = lag != watch->lag && fixed_steps == watch->fixed_steps; // a step rewrites all that it leaves moving
    watch->fixed_steps = fixed_steps;
    watch->lag = lag;

    tecs_describer_set(describer, &gfx->config, view);
    if (!watch->current || watch->materials_revision != tecs_materials.revision ||
        !same_bits(&old.setting, &describer->setting, sizeof old.setting)) {
        start_afresh(watch, view);
    } else {
        describe_all(watch, watch->restyled); // first, since the others rely on the extents of new drawables
        tecs_visit_moves(watch->moved, follow_runs, watch);
        follow_tints(watch);
        if (!same_bits(&old.text, &describer->text, sizeof old.text))
            describe_texts(watch);
    }
    tecs_motion_settle(&gfx->motion, drifted, follow_between_steps, watch);
    describe_sketches(watch);
    return true;
}

static void describe_those_in_reach(tecs_watch *watch)
{
    const tecs_far_test far = watch->far;
    const float *extents = watch->extents.at;
    tecs_each (rows, watch->all) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (const tecs_entity *entity = rows->entities, *end = entity + rows->count; entity < end; entity++, at++)
            if (!tecs_is_far(&far, at, extents[tecs_slot_of(*entity)]) && extents[tecs_slot_of(*entity)] != NOT_FAR)
                describe_entity(watch, *entity);
    }
}

void tecs_watch_focus(tecs_watch *watch, tecs_vec2 eye, tecs_bounds seen)
{
    tecs_scene *scene = watch->describer.scene;
    if (!tecs_scene_focus(scene, eye, seen))
        return;
    watch->far = tecs_far_test_of(&watch->describer);
    for (uint32_t id = 1; id < scene->pieces.count; id++) {
        if (tecs_is_near(scene, id) || scene->pieces.at[id].dead)
            continue;
        tecs_entity entity = scene->outlines.at[id].entity;
        bool first = entity && chain_of(watch, tecs_slot_of(entity)) == id;
        const Transform2D *at = first ? tecs_get(watch->gfx->world, entity, Transform2D) : NULL;
        if (at)
            drop_if_far(watch, entity, at);
    }
    describe_those_in_reach(watch);
}

static void outdate(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event;
    ((tecs_watch *)user)->current = false;
}

bool tecs_watch_open(tecs_watch *watch, tecs_gfx *gfx, tecs_scene *scene)
{
    tecs_world *world = gfx->world;
    watch->gfx = gfx;
    watch->describer.scene = scene;
    watch->all = tecs_query_create(world, DRAWABLES, .left = forget_rows, .left_ids_only = true, .user = watch);
    watch->chunks = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Renderable2D, TileChunk));
    watch->texts = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Renderable2D, Text));
    watch->moved = tecs_query_create(world, DRAWABLES, .changed = TECS_TYPES(Transform2D));
    watch->retinted = tecs_query_create(world, DRAWABLES, .changed = TECS_TYPES(Tint));
    watch->restyled =
        tecs_query_create(world, DRAWABLES,
                          .changed = TECS_TYPES(Sprite, TileChunk, Rectangle, Circle, Line, Text, Pivot, Repeat,
                                                Parallax, Blend, Clip, DrawOrder, Material, Occluder2D));
    return watch->all && watch->chunks && watch->texts && watch->moved && watch->retinted && watch->restyled &&
           tecs_observe(world, 0, OnRestore, .call = outdate, .user = watch);
}

void tecs_watch_close(tecs_watch *watch)
{
    tecs_query *queries[] = {watch->all, watch->chunks, watch->texts, watch->moved, watch->retinted, watch->restyled};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        if (queries[i])
            tecs_query_destroy(queries[i]);
    if (watch->gfx)
        tecs_stop_observing(watch->gfx->world, 0, OnRestore, .call = outdate, .user = watch);
    tecs_free(watch->extents.at);
    tecs_free(watch->chains.at);
    tecs_free(watch->sketches.at);
}
