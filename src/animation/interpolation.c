#include "animation/interpolation.h"

#include "animation/changed_transforms.h"
#include "base/memory.h"

#include <math.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>
#include <tecs/gfx.h>

static const float LONGEST_STRIDE = 256; // world units in one step; anything longer is a jump

static uint32_t generation_of(tecs_entity entity)
{
    return (uint32_t)(entity >> 32) + 1;
}

static inline void note(tecs_motion *motion, tecs_entity entity, const Transform2D *at, tecs_pose back)
{
    tecs_track *track = &motion->tracks.at[tecs_slot_of(entity)];
    if (!tecs_is_still(back) && !track->listed)
        track->listed = ARRAY_PUSH(motion->moving, tecs_slot_of(entity));
    track->kept &= track->generation == generation_of(entity);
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

// ---- Which entities are tracked ----

static bool start(tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!ARRAY_COVER(motion->tracks, slot) || !ARRAY_COVER(motion->tracked, slot / 64))
        return false;
    motion->tracked.at[slot / 64] |= (uint64_t)1 << slot % 64;
    motion->tracked_count++;
    note(motion, entity, at, (tecs_pose){0});
    return true;
}

// The entity whose motion this one shares, or 0.
static tecs_entity carrier_of(tecs_world *world, tecs_entity entity)
{
    return tecs_has(world, entity, RelativeTransform) ? tecs_parent(world, entity) : 0;
}

// Tracks the entity and all that carry it, for as long as they live.
static void keep(tecs_motion *motion, tecs_entity entity)
{
    for (const Transform2D *at; (at = tecs_get(motion->world, entity, Transform2D));) {
        if (!tecs_motion_tracks(motion, entity) && !start(motion, entity, at))
            return;
        tecs_track *track = &motion->tracks.at[tecs_slot_of(entity)];
        if (track->generation != generation_of(entity))
            note(motion, entity, at, (tecs_pose){0});
        if (track->kept)
            return;
        track->kept = true;
        entity = carrier_of(motion->world, entity);
    }
}

void tecs_motion_start(tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    if (start(motion, entity, at))
        keep(motion, carrier_of(motion->world, entity));
}

void tecs_motion_stop(tecs_motion *motion, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    tecs_track *track = &motion->tracks.at[slot];
    if (track->kept && track->generation == generation_of(entity))
        return;
    track->back = (tecs_pose){0};
    motion->tracked.at[slot / 64] &= ~((uint64_t)1 << slot % 64);
    motion->tracked_count--;
}

// ---- Following the steps ----

static inline void note_runs(tecs_motion *motion, const tecs_run *runs, int count, bool in_step)
{
    const tecs_motion before = *motion; // which entities are tracked does not change meanwhile
    for (const tecs_run *run = runs; run < runs + count; run++) {
        for (const tecs_entity *entity = run->entities, *end = entity + run->count; entity < end; entity++) {
            if (!tecs_motion_tracks(&before, *entity))
                continue;
            const Transform2D *at = &run->at[entity - run->entities];
            const tecs_track *track = &motion->tracks.at[tecs_slot_of(*entity)];
            note(motion, *entity, at, in_step ? stride_back(track, *entity, at) : (tecs_pose){0});
        }
    }
}

static uint32_t latest_spawn(tecs_world *world)
{
    size_t count;
    return tecs_spawn_numbers(world, &count)[0];
}

// The scene asks for the drawables that it draws. It has had no chance to ask for those that were spawned since the
// last frame, nor for any while frames are skipped.
static void track_unseen(tecs_motion *motion, const tecs_run *runs, int count)
{
    size_t slot_count;
    const uint32_t *numbers = tecs_spawn_numbers(motion->world, &slot_count);
    for (const tecs_run *run = runs; run < runs + count; run++)
        for (int i = 0; i < run->count; i++)
            if (numbers[tecs_slot_of(run->entities[i])] > motion->latest_drawn &&
                !tecs_motion_tracks(motion, run->entities[i]) &&
                tecs_has(motion->world, run->entities[i], Renderable2D))
                tecs_motion_start(motion, run->entities[i], &run->at[i]);
}

typedef struct half_step {
    tecs_motion *motion;
    bool is_end, has_unseen;
} half_step;

static void note_some(const tecs_run *runs, int count, void *user)
{
    const half_step *now = user;
    if (now->has_unseen)
        track_unseen(now->motion, runs, count);
    note_runs(now->motion, runs, count, now->is_end);
}

// Moves before a step are jumps, and those within it strides.
static void note_moves(tecs_motion *motion, bool is_end)
{
    if (tecs_pipeline(motion->world)->disable_interpolation)
        return;
    bool has_unseen = latest_spawn(motion->world) > motion->latest_drawn && (!is_end || !motion->latest_drawn);
    if (motion->tracked_count || has_unseen)
        tecs_visit_moves(motion->moved, note_some, &(half_step){motion, is_end, has_unseen});
    else
        tecs_query_forget_changes(motion->moved);
}

static void begin_step(tecs_world *world, float dt)
{
    (void)dt;
    tecs_motion *motion = tecs_user(world);
    ARRAY_EACH (slot, motion->moving)
        motion->tracks.at[*slot].back = (tecs_pose){0};
    tecs_each (rows, motion->camera_targets)
        for (int i = 0; i < rows->count; i++)
            keep(motion, rows->entities[i]);
    note_moves(motion, false);
}

static void end_step(tecs_world *world, float dt)
{
    (void)dt;
    note_moves(tecs_user(world), true);
}

static tecs_pose carrier_back(const tecs_motion *motion, tecs_entity entity)
{
    tecs_world *world = motion->world;
    while (entity && tecs_has(world, entity, RelativeTransform))
        entity = tecs_parent(world, entity);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    return at ? tecs_motion_back(motion, entity, at) : (tecs_pose){0};
}

void tecs_motion_end_frame(tecs_motion *motion, bool skipped)
{
    motion->latest_drawn = skipped ? 0 : latest_spawn(motion->world);
}

void tecs_motion_carry(tecs_motion *motion)
{
    tecs_each (rows, motion->carried) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++) {
            tecs_entity entity = rows->entities[i];
            if (!tecs_motion_tracks(motion, entity))
                continue;
            keep(motion, tecs_parent(motion->world, entity)); // which may be a new one
            note(motion, entity, &at[i], motion->moving.count ? carrier_back(motion, entity) : (tecs_pose){0});
        }
    }
}

void tecs_motion_forget(tecs_motion *motion, tecs_entity entity, const Transform2D *at)
{
    if (tecs_motion_tracks(motion, entity))
        note(motion, entity, at, (tecs_pose){0});
}

void tecs_motion_settle(tecs_motion *motion, bool moving_too, void (*visit)(uint32_t slot, void *user), void *user)
{
    uint32_t kept = 0;
    ARRAY_EACH (slot, motion->moving) {
        tecs_track *track = &motion->tracks.at[*slot];
        track->listed = !tecs_is_still(track->back);
        if (track->listed)
            motion->moving.at[kept++] = *slot;
        if (moving_too || !track->listed)
            visit(*slot, user);
    }
    motion->moving.count = kept;
}

// The same slots stay tracked, so that a game that rolls back in every frame is still drawn smoothly.
static void forget_all(tecs_world *world, const void *event, void *user)
{
    (void)event;
    tecs_motion *motion = user;
    motion->latest_drawn = motion->latest_drawn ? latest_spawn(world) : 0;
    ARRAY_EACH (slot, motion->moving)
        motion->tracks.at[*slot] = (tecs_track){0};
    motion->moving.count = 0;
    for (uint32_t word = 0; word < motion->tracked.count; word++)
        for (uint64_t bits = motion->tracked.at[word]; bits; bits &= bits - 1)
            motion->tracks.at[word * 64 + (uint32_t)__builtin_ctzll(bits)] = (tecs_track){0};
}

bool tecs_motion_install(tecs_world *world, tecs_motion *motion)
{
    motion->world = world;
    motion->camera_targets = tecs_query_create(world, .include = TECS_TYPES(Transform2D, CameraTarget));
    motion->moved = tecs_query_create(world, .include = TECS_TYPES(Transform2D),
                                      .exclude = TECS_TYPES(RelativeTransform), .changed = TECS_TYPES(Transform2D));
    motion->carried = tecs_query_create(world, .include = TECS_TYPES(Transform2D, RelativeTransform),
                                        .changed = TECS_TYPES(Transform2D));
    return motion->camera_targets && motion->moved && motion->carried &&
           tecs_observe(world, 0, OnRestore, .call = forget_all, .user = motion) &&
           tecs_add_system(world, .name = "gfx.begin_step", .phase = TECS_FIXED_FIRST, .order = TECS_ORDER_BEGIN_STEP,
                           .run = begin_step, .user = motion) &&
           tecs_add_system(world, .name = "gfx.end_step", .phase = TECS_FIXED_LAST, .order = TECS_ORDER_END_STEP,
                           .run = end_step, .user = motion);
}

void tecs_motion_free(tecs_motion *motion)
{
    tecs_free(motion->tracked.at);
    tecs_free(motion->tracks.at);
    tecs_free(motion->moving.at);
}
