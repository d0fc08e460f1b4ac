// What a world keeps for its tweens, none of which is saved.
#pragma once

#include "tween/binding.h"

typedef struct tecs_starting_tween {
    FieldTween *tween;
    tecs_entity entity;
    uint32_t earlier; // the previous one of this step with the same target, plus one
} tecs_starting_tween;

typedef struct tecs_tweens {
    tecs_tween_bindings bindings;
    tecs_query *all, *in_frames, *in_fixed_steps; // the last two leave out those that are Paused
    ARRAY(tecs_entity) made;                      // since the last step; a tween's `serial` is its position here

    // Of the current step.
    ARRAY(tecs_starting_tween) starting;
    ARRAY(uint32_t) latest_start; // by the target's slot, a position in `starting` plus one
    ARRAY(tecs_entity) finished;
} tecs_tweens;

bool tecs_tween_check(const FieldTween *tween); // its numbers; false after tecs_fail

// All its loops together. Infinite if it loops forever.
static inline double tecs_tween_length(const FieldTween *tween)
{
    return tween->loops < 0 && tween->seconds > 0 ? __builtin_inf()
                                                  : (double)tween->seconds * tween->loops * (tween->yoyo ? 2 : 1);
}

// A step is two systems, so that Lua has written the last values of a tween before that finishes.
void tecs_tweens_advance(tecs_tweens *tweens, tecs_world *world, tecs_query *query, double dt, double unscaled_dt);
void tecs_tweens_finish(tecs_tweens *tweens, tecs_world *world);
