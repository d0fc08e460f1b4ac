#include "gfx/motion.h"

#include "gfx/moves.h"

#include <limits.h>
#include <math.h>
#include <tecs/gfx.h>

static const float LONGEST_STRIDE = 256; // world units in one step; anything longer is a jump

static uint32_t generation_of(tecs_entity entity)
{
    return (uint32_t)(entity >> 32) + 1;
}

static bool is_still(tecs_pose back)
{
    return back.x == 0 && back.y == 0 && back.rotation == 0;
}

static inline void note(tecs_motion *motion, tecs_entity entity, const Transform2D *at, tecs_pose back)
{
    tecs_track *track = &motion->tracks.at[tecs_slot_of(entity)];
    if (!is_still(back) && !track->listed)
        track->listed = ARRAY_PUSH(motion->moving, tecs_slot_of(entity));
    track->generation = generation_of(entity);
    track->pose = (tecs_pose){at->x, at->y, at->rotation};
    track->back = track->listed ? back : (tecs_pose){0};
}

static tecs_pose stride_back(const tecs_track *track, tecs_entity entity, const Transform2D *at)
{
    tecs_pose back = {track->pose.x - at->x, track->pose.y - at->y, track->pose.rotation - at->rotation};
    if (track->generation != generation_of(entity) || !(fabsf(back.x) + fabsf(back.y) <= LONGEST_STRIDE))
        return (tecs_pose){0};
    if (!(fabsf(back.rotation) <= (float)M_PI))
        back.rotation = isfinite(back.rotation) ? remainderf(back.rotation, 2 * (float)M_PI) : 0;
    return back;
}

static inline void note_runs(tecs_motion *motion, const tecs_run *runs, int count, bool in_step)
{
    for (int i = 0; i < count; i++)
        if (tecs_slot_of(runs[i].entities[0]) < motion->tracks.count)
            __builtin_prefetch(&motion->tracks.at[tecs_slot_of(runs[i].entities[0])]);
    for (const tecs_run *run = runs; run < runs + count; run++) {
        for (int i = 0; i < run->count; i++) {
            tecs_entity entity = run->entities[i];
            if (!ARRAY_COVER(motion->tracks, tecs_slot_of(entity)))
                return;
            const tecs_track *track = &motion->tracks.at[tecs_slot_of(entity)];
            note(motion, entity, &run->at[i], in_step ? stride_back(track, entity, &run->at[i]) : (tecs_pose){0});
        }
    }
}

static void note_jumps(const tecs_run *runs, int count, void *motion)
{
    note_runs(motion, runs, count, false);
}

static void note_strides(const tecs_run *runs, int count, void *motion)
{
    note_runs(motion, runs, count, true);
}

static void begin_step(tecs_world *world, float dt)
{
    (void)dt;
    tecs_motion *motion = tecs_user(world);
    ARRAY_EACH (slot, motion->moving)
        motion->tracks.at[*slot].back = (tecs_pose){0};
    if (!tecs_pipeline(world)->disable_interpolation)
        tecs_visit_moves(motion->moved, note_jumps, motion);
}

static void end_step(tecs_world *world, float dt)
{
    (void)dt;
    tecs_motion *motion = tecs_user(world);
    if (!tecs_pipeline(world)->disable_interpolation)
        tecs_visit_moves(motion->moved, note_strides, motion);
}

static tecs_pose carrier_back(tecs_world *world, const tecs_motion *motion, tecs_entity entity)
{
    while (entity && tecs_has(world, entity, RelativeTransform))
        entity = tecs_parent(world, entity);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    return at ? tecs_motion_back(motion, entity, at) : (tecs_pose){0};
}

void tecs_motion_carry(tecs_motion *motion)
{
    if (!motion->moving.count)
        return;
    tecs_each (rows, motion->carried) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++)
            if (ARRAY_COVER(motion->tracks, tecs_slot_of(rows->entities[i])))
                note(motion, rows->entities[i], &at[i], carrier_back(rows->world, motion, rows->entities[i]));
    }
}

void tecs_motion_forget(tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    if (tecs_slot_of(entity) < motion->tracks.count)
        note(motion, entity, at, (tecs_pose){0});
}

void tecs_motion_settle(tecs_motion *motion, bool moving_too, void (*visit)(uint32_t slot, void *user), void *user)
{
    uint32_t kept = 0;
    ARRAY_EACH (slot, motion->moving) {
        tecs_track *track = &motion->tracks.at[*slot];
        track->listed = !is_still(track->back);
        if (track->listed)
            motion->moving.at[kept++] = *slot;
        if (moving_too || !track->listed)
            visit(*slot, user);
    }
    motion->moving.count = kept;
}

static void forget_all(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event;
    tecs_motion *motion = user;
    motion->tracks.count = motion->moving.count = 0;
}

bool tecs_motion_install(tecs_world *world, tecs_motion *motion)
{
    motion->moved = tecs_query_create(world, .include = TECS_TYPES(Transform2D),
                                      .exclude = TECS_TYPES(RelativeTransform), .changed = TECS_TYPES(Transform2D));
    motion->carried = tecs_query_create(world, .include = TECS_TYPES(Transform2D, RelativeTransform),
                                        .changed = TECS_TYPES(Transform2D));
    return motion->moved && motion->carried && tecs_observe(world, 0, OnRestore, .call = forget_all, .user = motion) &&
           tecs_add_system(world, .name = "gfx.begin_step", .phase = TECS_FIXED_FIRST, .order = INT_MIN,
                           .run = begin_step, .user = motion) &&
           tecs_add_system(world, .name = "gfx.end_step", .phase = TECS_FIXED_LAST, .order = INT_MAX, .run = end_step,
                           .user = motion);
}

void tecs_motion_free(tecs_motion *motion)
{
    free(motion->tracks.at);
    free(motion->moving.at);
}
