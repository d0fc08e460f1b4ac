// Drawables that are far from the view have no pieces: they sleep, and all that is kept of one is a circle around it.
// So the scene stays small enough for the cache however large the world is, and a move out of sight touches 16 bytes.
#pragma once

#include "gfx/describe.h"

typedef struct tecs_sleeper {
    float x, y, radius;
    float extent; // the radius at a scale of 1; 0 if nothing sleeps here
} tecs_sleeper;

typedef struct tecs_sleepers {
    ARRAY(tecs_sleeper) circles; // these two by slot
    ARRAY(tecs_entity) entities;
} tecs_sleepers;

static inline tecs_sleeper *tecs_sleeper_in(const tecs_sleepers *sleepers, uint32_t slot)
{
    return slot < sleepers->circles.count && sleepers->circles.at[slot].extent > 0 ? &sleepers->circles.at[slot] : NULL;
}

static inline void tecs_sleeper_remove(tecs_sleepers *sleepers, uint32_t slot)
{
    if (slot < sleepers->circles.count)
        sleepers->circles.at[slot].extent = 0;
}

static inline bool tecs_sleeper_reaches(const tecs_sleeper *sleeper, const tecs_scene *scene)
{
    tecs_vec2 at = {sleeper->x - scene->eye.x, sleeper->y - scene->eye.y};
    return bounds_overlap(bounds_grown((tecs_bounds){at.x, at.y, at.x, at.y}, sleeper->radius, sleeper->radius),
                          scene->reach);
}

// `back` is the way to where it may be drawn between steps. False if it cannot sleep there.
static inline bool tecs_sleeper_move(tecs_sleeper *sleeper, const tecs_describer *describer, const Transform2D *at,
                                     tecs_pose back)
{
    const struct tecs_layer_setting *layer = &describer->setting.layers[tecs_layer_number(at->layer)];
    sleeper->x = at->x;
    sleeper->y = at->y;
    sleeper->radius = sleeper->extent * larger(fabsf(at->scale_x), fabsf(at->scale_y)) + fabsf(back.x) + fabsf(back.y);
    return layer->space == TECS_SPACE_WORLD && layer->parallax.x == 1 && layer->parallax.y == 1 &&
           !tecs_sleeper_reaches(sleeper, describer->scene);
}

// If the entity can sleep where it is, this removes its pieces and empties `chain`.
void tecs_fall_asleep(tecs_sleepers *sleepers, const tecs_describer *describer, tecs_entity entity,
                      const Transform2D *at, tecs_pose back, uint32_t *chain);

// The first slot after `slot` whose sleeper is within the scene's reach, or 0.
uint32_t tecs_next_to_wake(const tecs_sleepers *sleepers, const tecs_scene *scene, uint32_t slot);
