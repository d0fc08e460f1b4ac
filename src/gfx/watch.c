#include "gfx/watch.h"

#include "gfx/material.h"
#include "gfx/moves.h"

#define DRAWABLES                                     \
    .include = TECS_TYPES(Transform2D, Renderable2D), \
    .any = TECS_TYPES(Sprite, TileChunk, Rectangle, Circle, Line, Text)

static uint32_t chain_of(const tecs_watch *watch, uint32_t slot)
{
    return slot < watch->chains.count ? watch->chains.at[slot] : 0;
}

static inline void let_sleep(tecs_watch *watch, tecs_entity entity, const Transform2D *at)
{
    uint32_t *chain = &watch->chains.at[tecs_slot_of(entity)];
    if (*chain && !tecs_is_near(watch->describer.scene, *chain))
        tecs_fall_asleep(&watch->sleepers, &watch->describer, entity, at,
                         tecs_motion_back(&watch->gfx->motion, entity, at), chain);
}

static void describe(tecs_watch *watch, tecs_entity entity, const tecs_look *look)
{
    uint32_t slot = tecs_slot_of(entity);
    tecs_subject subject = {look, entity, tecs_rank_of(&watch->gfx->seniority, entity),
                            tecs_pose_of(watch->gfx, entity, look->at, watch->lag)};
    tecs_sleeper_remove(&watch->sleepers, slot);
    if (ARRAY_COVER(watch->chains, slot) && tecs_describe(&watch->describer, &subject, &watch->chains.at[slot]))
        let_sleep(watch, entity, look->at);
    else
        tecs_gfx_complain(watch->gfx);
}

static void describe_entity(tecs_watch *watch, tecs_entity entity)
{
#define GET(T, name) .name = tecs_get(world, entity, T),
    tecs_world *world = watch->gfx->world;
    tecs_look look = {LOOK_COMPONENTS(GET) LOOK_TAGS(GET)};
    if (look.at)
        describe(watch, entity, &look);
}

static void describe_all(tecs_watch *watch, tecs_query *query)
{
#define COLUMN(T, name) .name = tecs_column(rows, T),
#define ADVANCE(T, name) look.name = look.name ? look.name + 1 : NULL;
    tecs_each (rows, query) {
        tecs_look look = {LOOK_COMPONENTS(COLUMN) LOOK_TAGS(COLUMN)};
        for (int row = 0; row < rows->count; row++) {
            describe(watch, rows->entities[row], &look);
            LOOK_COMPONENTS(ADVANCE)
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
    tecs_sleeper *sleeper = tecs_sleeper_in(&watch->sleepers, tecs_slot_of(entity));
    if (sleeper) {
        if (!tecs_sleeper_move(sleeper, &watch->describer, at, tecs_motion_back(&watch->gfx->motion, entity, at)))
            describe_entity(watch, entity);
        return;
    }
    uint32_t chain = chain_of(watch, tecs_slot_of(entity));
    if (!follow(watch, chain, entity, at))
        describe_entity(watch, entity);
    else if (chain)
        let_sleep(watch, entity, at);
}

static void follow_runs(const tecs_run *runs, int count, void *user)
{
    tecs_watch *watch = user;
    for (int i = 0; i < count; i++)
        if (tecs_slot_of(runs[i].entities[0]) < watch->sleepers.circles.count)
            __builtin_prefetch(&watch->sleepers.circles.at[tecs_slot_of(runs[i].entities[0])]);
    for (const tecs_run *run = runs; run < runs + count; run++)
        for (int i = 0; i < run->count; i++)
            follow_move(watch, run->entities[i], &run->at[i]);
}

// Those that sleep are laid out when they wake.
static void describe_texts(tecs_watch *watch)
{
    tecs_each (rows, watch->texts)
        for (int row = 0; row < rows->count; row++)
            if (!tecs_sleeper_in(&watch->sleepers, tecs_slot_of(rows->entities[row])))
                describe_entity(watch, rows->entities[row]);
}

static void follow_tints(tecs_watch *watch)
{
    tecs_each (rows, watch->retinted) {
        const Tint *tints = tecs_column(rows, Tint);
        for (int row = 0; tints && row < rows->count; row++)
            if (!tecs_retint(watch->describer.scene, chain_of(watch, tecs_slot_of(rows->entities[row])), &tints[row]))
                describe_entity(watch, rows->entities[row]);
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
        } else if (tecs_sleeper_in(&watch->sleepers, slot) &&
                   watch->sleepers.entities.at[slot] == rows->entities[row]) {
            tecs_sleeper_remove(&watch->sleepers, slot);
        }
    }
}

static void start_afresh(tecs_watch *watch, const tecs_view *view)
{
    tecs_scene_clear(watch->describer.scene);
    tecs_scene_focus(watch->describer.scene, view->scene[TECS_SPACE_WORLD].eye, tecs_view_sees(view, TECS_SPACE_WORLD));
    watch->chains.count = watch->sketches.count = watch->sleepers.circles.count = 0;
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

void tecs_watch_update(tecs_watch *watch, const tecs_view *view, float lag)
{
    tecs_gfx *gfx = watch->gfx;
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
        tecs_visit_moves(watch->moved, follow_runs, watch);
        follow_tints(watch);
        describe_all(watch, watch->restyled);
        if (!same_bits(&old.text, &describer->text, sizeof old.text))
            describe_texts(watch);
    }
    tecs_motion_settle(&gfx->motion, drifted, follow_between_steps, watch);
    describe_sketches(watch);
}

void tecs_watch_focus(tecs_watch *watch, tecs_vec2 eye, tecs_bounds seen)
{
    tecs_scene *scene = watch->describer.scene;
    if (!tecs_scene_focus(scene, eye, seen))
        return;
    for (uint32_t id = 1; id < scene->pieces.count; id++) {
        if (tecs_is_near(scene, id) || scene->pieces.at[id].dead)
            continue;
        tecs_entity entity = scene->outlines.at[id].entity;
        bool first = entity && chain_of(watch, tecs_slot_of(entity)) == id;
        const Transform2D *at = first ? tecs_get(watch->gfx->world, entity, Transform2D) : NULL;
        if (at)
            let_sleep(watch, entity, at);
    }
    for (uint32_t slot = 0; (slot = tecs_next_to_wake(&watch->sleepers, scene, slot));)
        describe_entity(watch, watch->sleepers.entities.at[slot]);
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
    watch->all = tecs_query_create(world, DRAWABLES, .left = forget_rows, .user = watch);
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
    free(watch->sleepers.circles.at);
    free(watch->sleepers.entities.at);
    free(watch->chains.at);
    free(watch->sketches.at);
}
