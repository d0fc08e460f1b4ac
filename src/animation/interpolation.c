// Recording how tracked entities move in each fixed step.
#include "animation/interpolation.h"

#include "animation/changed_transforms.h"
#include "base/assert.h"
#include "base/memory.h"

#include <math.h>
#include <stdatomic.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>
#include <tecs/gfx.h>

static const float LONGEST_STEP = 256;      // in world units; a longer move in one step is drawn as a jump
static const size_t ROWS_IN_PART = 1 << 14; // a run of several such parts is recorded on all cores

static uint32_t generation_of(tecs_entity entity)
{
    return (uint32_t)(entity >> 32) + 1;
}

static inline void record_pose(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at,
                               tecs_pose to_previous)
{
    tecs_pose_history *history = &interpolator->histories.at[tecs_slot_of(entity)];
    if (!tecs_is_still(to_previous) && !history->in_moving_list)
        history->in_moving_list = ARRAY_PUSH(interpolator->moving, tecs_slot_of(entity));
    history->pinned &= history->generation == generation_of(entity);
    history->generation = generation_of(entity);
    history->pose = (tecs_pose){at->x, at->y, at->rotation};
    history->to_previous = history->in_moving_list ? to_previous : (tecs_pose){0};
}

static tecs_pose offset_of_step(const tecs_pose_history *history, tecs_entity entity, const Transform2D *at)
{
    tecs_pose to_previous = {history->pose.x - at->x, history->pose.y - at->y, history->pose.rotation - at->rotation};
    if (history->generation != generation_of(entity) || !(fabsf(to_previous.x) + fabsf(to_previous.y) <= LONGEST_STEP))
        return (tecs_pose){0};
    if (!(fabsf(to_previous.rotation) <= (float)M_PI))
        to_previous.rotation = isfinite(to_previous.rotation) ? remainderf(to_previous.rotation, 2 * (float)M_PI) : 0;
    return to_previous;
}

// ---- Which entities are tracked ----

static bool start_tracking(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at)
{
    uint32_t slot = tecs_slot_of(entity);
    if (!ARRAY_COVER(interpolator->histories, slot) || !ARRAY_COVER(interpolator->tracked, slot / 64))
        return false;
    interpolator->tracked.at[slot / 64] |= (uint64_t)1 << slot % 64;
    interpolator->tracked_count++;
    record_pose(interpolator, entity, at, (tecs_pose){0});
    return true;
}

// The entity whose motion this one shares, or 0.
static tecs_entity moving_parent_of(tecs_world *world, tecs_entity entity)
{
    return tecs_has(world, entity, RelativeTransform) ? tecs_parent(world, entity) : 0;
}

// Tracks the entity and the ancestors that it moves with, for as long as they live.
static void pin(tecs_interpolator *interpolator, tecs_entity entity)
{
    for (const Transform2D *at; (at = tecs_get(interpolator->world, entity, Transform2D));) {
        if (!tecs_is_interpolated(interpolator, entity) && !start_tracking(interpolator, entity, at))
            return;
        tecs_pose_history *history = &interpolator->histories.at[tecs_slot_of(entity)];
        if (history->generation != generation_of(entity))
            record_pose(interpolator, entity, at, (tecs_pose){0});
        if (history->pinned)
            return;
        history->pinned = true;
        entity = moving_parent_of(interpolator->world, entity);
    }
}

void tecs_interpolator_add(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at)
{
    if (start_tracking(interpolator, entity, at))
        pin(interpolator, moving_parent_of(interpolator->world, entity));
}

void tecs_interpolator_remove(tecs_interpolator *interpolator, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    tecs_pose_history *history = &interpolator->histories.at[slot];
    ASSERT(tecs_is_interpolated(interpolator, entity) && interpolator->tracked_count > 0);
    if (history->pinned && history->generation == generation_of(entity))
        return;
    history->to_previous = (tecs_pose){0};
    interpolator->tracked.at[slot / 64] &= ~((uint64_t)1 << slot % 64);
    interpolator->tracked_count--;
}

// ---- Following the steps ----

// An entity may have to join the moving list, which only one thread can change.
typedef enum record_filter {
    RECORD_ALL,
    RECORD_WITHOUT_JOINING,
    RECORD_THE_REST,
} record_filter;

// Returns whether the filter has left any row out.
static inline __attribute__((always_inline)) bool record_rows(tecs_interpolator *interpolator,
                                                              const tecs_interpolator *before,
                                                              const tecs_transform_run *run, size_t first, size_t end,
                                                              bool in_step, record_filter filter)
{
    bool left_out = false;
    for (size_t row = first; row < end; row++) {
        tecs_entity entity = run->entities[row];
        if (!tecs_is_interpolated(before, entity))
            continue;
        const Transform2D *at = &run->at[row];
        const tecs_pose_history *history = &before->histories.at[tecs_slot_of(entity)];
        bool may_join = in_step && !history->in_moving_list;
        if (filter == RECORD_ALL || may_join == (filter == RECORD_THE_REST))
            record_pose(interpolator, entity, at, in_step ? offset_of_step(history, entity, at) : (tecs_pose){0});
        else
            left_out = true;
    }
    return left_out;
}

typedef struct long_run {
    tecs_interpolator *interpolator;
    const tecs_transform_run *run;
    bool in_step;
    atomic_bool left_out;
} long_run;

static bool record_part(size_t first, size_t end, void *user)
{
    long_run *work = user;
    const tecs_interpolator before = *work->interpolator;
    if (record_rows(work->interpolator, &before, work->run, first, end, work->in_step, RECORD_WITHOUT_JOINING))
        work->left_out = true;
    return true;
}

static inline void record_runs(tecs_interpolator *interpolator, const tecs_transform_run *runs, int count, bool in_step)
{
    const tecs_interpolator before = *interpolator; // a copy stays in registers, and the loop tracks nothing new
    for (const tecs_transform_run *run = runs; run < runs + count; run++) {
        size_t rows = (size_t)run->count;
        if (rows < 2 * ROWS_IN_PART || before.tracked_count < 2 * ROWS_IN_PART) {
            record_rows(interpolator, &before, run, 0, rows, in_step, RECORD_ALL);
            continue;
        }
        long_run work = {interpolator, run, in_step, false};
        tecs_parallel(rows, ROWS_IN_PART, record_part, &work);
        if (work.left_out)
            record_rows(interpolator, &before, run, 0, rows, in_step, RECORD_THE_REST);
    }
}

static uint32_t latest_spawn(tecs_world *world)
{
    size_t count;
    return tecs_spawn_numbers(world, &count)[0];
}

// The scene asks for the drawables that it draws. It has had no chance to ask for those that were spawned since the
// last frame, nor for any while frames are skipped.
static void track_undrawn(tecs_interpolator *interpolator, const tecs_transform_run *runs, int count)
{
    size_t slot_count;
    const uint32_t *numbers = tecs_spawn_numbers(interpolator->world, &slot_count);
    for (const tecs_transform_run *run = runs; run < runs + count; run++)
        for (int i = 0; i < run->count; i++)
            if (numbers[tecs_slot_of(run->entities[i])] > interpolator->latest_drawn &&
                !tecs_is_interpolated(interpolator, run->entities[i]) &&
                tecs_has(interpolator->world, run->entities[i], Renderable2D))
                tecs_interpolator_add(interpolator, run->entities[i], &run->at[i]);
}

typedef struct step_boundary {
    tecs_interpolator *interpolator;
    bool is_end, has_undrawn;
} step_boundary;

static void visit_runs(const tecs_transform_run *runs, int count, void *user)
{
    const step_boundary *boundary = user;
    if (boundary->has_undrawn)
        track_undrawn(boundary->interpolator, runs, count);
    record_runs(boundary->interpolator, runs, count, boundary->is_end);
}

// Runs before and after each step. Only what moved during the step is interpolated; what moved before it has jumped.
static void record_moves(tecs_interpolator *interpolator, bool is_end)
{
    if (*interpolator->disabled)
        return;
    bool has_undrawn =
        latest_spawn(interpolator->world) > interpolator->latest_drawn && (!is_end || !interpolator->latest_drawn);
    if (interpolator->tracked_count || has_undrawn)
        tecs_visit_moves(interpolator->moved, visit_runs, &(step_boundary){interpolator, is_end, has_undrawn});
    else
        tecs_query_forget_changes(interpolator->moved);
}

static void begin_step(tecs_world *world, float dt)
{
    (void)dt;
    tecs_interpolator *interpolator = tecs_user(world);
    ARRAY_EACH (slot, interpolator->moving)
        interpolator->histories.at[*slot].to_previous = (tecs_pose){0};
    tecs_each (rows, interpolator->camera_targets)
        for (int i = 0; i < rows->count; i++)
            pin(interpolator, rows->entities[i]);
    record_moves(interpolator, false);
}

static void end_step(tecs_world *world, float dt)
{
    (void)dt;
    record_moves(tecs_user(world), true);
}

static tecs_pose offset_of_root(const tecs_interpolator *interpolator, tecs_entity entity)
{
    tecs_world *world = interpolator->world;
    while (entity && tecs_has(world, entity, RelativeTransform))
        entity = tecs_parent(world, entity);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    return at ? tecs_offset_to_previous(interpolator, entity, at) : (tecs_pose){0};
}

void tecs_interpolator_end_frame(tecs_interpolator *interpolator, bool skipped)
{
    interpolator->latest_drawn = skipped ? 0 : latest_spawn(interpolator->world);
}

void tecs_interpolator_update_children(tecs_interpolator *interpolator)
{
    tecs_each (rows, interpolator->children) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++) {
            tecs_entity entity = rows->entities[i];
            if (!tecs_is_interpolated(interpolator, entity))
                continue;
            pin(interpolator, tecs_parent(interpolator->world, entity)); // the parent may have changed
            record_pose(interpolator, entity, &at[i],
                        interpolator->moving.count ? offset_of_root(interpolator, entity) : (tecs_pose){0});
        }
    }
}

void tecs_interpolator_skip(tecs_interpolator *interpolator, tecs_entity entity, const Transform2D *at)
{
    if (tecs_is_interpolated(interpolator, entity))
        record_pose(interpolator, entity, at, (tecs_pose){0});
}

void tecs_interpolator_visit_moving(tecs_interpolator *interpolator, bool include_moving,
                                    void (*visit)(uint32_t slot, void *user), void *user)
{
    uint32_t count = 0;
    ARRAY_EACH (slot, interpolator->moving) {
        tecs_pose_history *history = &interpolator->histories.at[*slot];
        history->in_moving_list = !tecs_is_still(history->to_previous);
        if (history->in_moving_list)
            interpolator->moving.at[count++] = *slot;
        if (include_moving || !history->in_moving_list)
            visit(*slot, user);
    }
    interpolator->moving.count = count;
}

// The same slots stay tracked, so that a game that rolls back in every frame is still drawn smoothly.
static void clear_histories(tecs_world *world, const void *event, void *user)
{
    (void)event;
    tecs_interpolator *interpolator = user;
    interpolator->latest_drawn = interpolator->latest_drawn ? latest_spawn(world) : 0;
    ARRAY_EACH (slot, interpolator->moving)
        interpolator->histories.at[*slot] = (tecs_pose_history){0};
    interpolator->moving.count = 0;
    for (uint32_t word = 0; word < interpolator->tracked.count; word++)
        for (uint64_t bits = interpolator->tracked.at[word]; bits; bits &= bits - 1)
            interpolator->histories.at[word * 64 + (uint32_t)__builtin_ctzll(bits)] = (tecs_pose_history){0};
}

bool tecs_interpolator_install(tecs_world *world, tecs_interpolator *interpolator, const bool *disabled)
{
    interpolator->world = world;
    interpolator->disabled = disabled;
    interpolator->camera_targets = tecs_query_create(world, .include = TECS_TYPES(Transform2D, CameraTarget));
    interpolator->moved =
        tecs_query_create(world, .include = TECS_TYPES(Transform2D), .exclude = TECS_TYPES(RelativeTransform),
                          .changed = TECS_TYPES(Transform2D));
    interpolator->children = tecs_query_create(world, .include = TECS_TYPES(Transform2D, RelativeTransform),
                                               .changed = TECS_TYPES(Transform2D));
    return interpolator->camera_targets && interpolator->moved && interpolator->children &&
           tecs_observe(world, 0, OnRestore, .call = clear_histories, .user = interpolator) &&
           tecs_add_system(world, .name = "gfx.begin_step", .phase = TECS_FIXED_FIRST, .order = TECS_ORDER_BEGIN_STEP,
                           .run = begin_step, .user = interpolator) &&
           tecs_add_system(world, .name = "gfx.end_step", .phase = TECS_FIXED_LAST, .order = TECS_ORDER_END_STEP,
                           .run = end_step, .user = interpolator);
}

void tecs_interpolator_free(tecs_interpolator *interpolator)
{
    tecs_free(interpolator->tracked.at);
    tecs_free(interpolator->histories.at);
    tecs_free(interpolator->moving.at);
}
