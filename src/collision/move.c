// Move-and-slide.
#include "collision/carry.h"
#include "collision/slide.h"

#include <float.h>

static bool refuse(tecs_world *world, const Transform2D *at, const Body2D *body, float dx, float dy)
{
    if (!at || !body)
        return tecs_report(world, "tecs_move_and_slide: the %s is missing", at ? "Body2D" : "Transform2D");
    if (!tecs_body_is_sound(&(Transform2D){0}, &(Body2D){.max_slope = body->max_slope}))
        return tecs_report(world, "tecs_move_and_slide: max_slope is %g, but must be below pi / 2", body->max_slope);
    tecs_point centre = body_centre(at, body);
    return tecs_report(world, "tecs_move_and_slide: cannot move a box of %g by %g at %g, %g by %g, %g", body->width,
                       body->height, centre.x, centre.y, dx, dy);
}

// Returns where the body's centre ends up.
static tecs_point move(collision_level *level, const Transform2D *at, Body2D *body, tecs_point delta)
{
    double length = fabs(delta.x) + fabs(delta.y);
    mover m = tecs_mover_open(level, at, body, 3 * length + 1, (level_filter){.at = at, .body = body});
    double fall = body->platformer ? smaller_double(fabs(delta.x) * m.steepest, body->height) + 2 * m.slop : 0;
    body->on_floor = body->on_wall = body->on_ceiling = false;
    body->normal_x = body->normal_y = 0;
    body->floor = body->hit = 0;

    // One gather around the start covers most moves, so the sweeps seldom need another.
    double reach = level->region_size ? smaller_double(length, level->region_size / 4) : length;
    tecs_level_gather(level, extent_around(m.centre, m.half, reach + fall + 2 * m.slop));
    tecs_mover_push_out(&m);
    tecs_point start = m.centre;
    tecs_mover_slide(&m, delta);
    if (body->platformer && delta.y >= 0)
        tecs_mover_keep_to_floor(&m, start, fall);
    body->crushed = body->crushed && tecs_level_overlaps(level, m.centre, m.half);
    return m.centre;
}

bool tecs_move_and_slide(tecs_world *world, Transform2D *at, Body2D *body, float dx, float dy)
{
    if (!at || !body || !tecs_body_is_sound(at, body) || !isfinite((double)dx + dy))
        return refuse(world, at, body, dx, dy);
    collision_level *level = tecs_level_of(world, __func__);
    bool was_crushed = body->crushed;
    if (!level || !tecs_carry_bodies(level, at, body))
        return false;
    bool just_crushed = body->crushed && !was_crushed;

    tecs_point end =
        point_sub(move(level, at, body, (tecs_point){dx, dy}), (tecs_point){body->offset_x, body->offset_y});
    body->crushed |= just_crushed;
    if (!tecs_level_close(world, level, __func__))
        return false;
    if (!(fabs(end.x) <= FLT_MAX && fabs(end.y) <= FLT_MAX))
        return tecs_report(world, "tecs_move_and_slide: a float cannot hold %g, %g", end.x, end.y);
    at->x = (float)end.x;
    at->y = (float)end.y;
    if (level->self)
        tecs_entity_index_refresh(&level->solids.index, tecs_slot_of(level->self));

    bool met = body->on_floor || body->on_wall || body->on_ceiling;
    tecs_carry_announce(level); // last, since an observer may despawn the body
    return met;
}
