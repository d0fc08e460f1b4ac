#include "gfx/sleep.h"

#include <float.h>

// How far the chain reaches from its entity, however that turns. 0 if no circle in the world holds it.
static float extent_of(const tecs_scene *scene, uint32_t chain)
{
    float squared = FLT_MIN;
    for (uint32_t id = chain; id; id = scene->pieces.at[id].next) {
        const tecs_outline *outline = &scene->outlines.at[id];
        tecs_vec2 parallax = scene->places.at[id].parallax;
        if (outline->box.right == INFINITY || parallax.x != 1 || parallax.y != 1)
            return 0;
        tecs_bounds box = bounds_mapped(outline->box, outline->axes, outline->corner);
        tecs_vec2 corner = {larger(-box.left, box.right), larger(-box.top, box.bottom)};
        squared = larger(corner.x * corner.x + corner.y * corner.y, squared);
    }
    return sqrtf(squared);
}

void tecs_fall_asleep(tecs_sleepers *sleepers, const tecs_describer *describer, tecs_entity entity,
                      const Transform2D *at, tecs_pose back, uint32_t *chain)
{
    uint32_t slot = tecs_slot_of(entity);
    tecs_sleeper sleeper = {.extent = extent_of(describer->scene, *chain)};
    if (sleeper.extent == 0 || !tecs_sleeper_move(&sleeper, describer, at, back) ||
        !ARRAY_COVER(sleepers->entities, slot) || !ARRAY_COVER(sleepers->circles, slot))
        return;
    sleepers->circles.at[slot] = sleeper;
    sleepers->entities.at[slot] = entity;
    tecs_scene_remove(describer->scene, *chain);
    *chain = 0;
}

uint32_t tecs_next_to_wake(const tecs_sleepers *sleepers, const tecs_scene *scene, uint32_t slot)
{
    const tecs_sleeper *circles = sleepers->circles.at;
    while (++slot < sleepers->circles.count)
        if (tecs_sleeper_reaches(&circles[slot], scene) && circles[slot].extent > 0)
            return slot;
    return 0;
}
