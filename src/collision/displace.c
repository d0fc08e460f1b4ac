// What one move of a solid does to one body.
//
// The solid already stands at its new place. Had the body been fixed to it, it would have gone along. Sweeping it back
// from there to where it really is shows which face of the solid has run into it, at any speed.
#include "collision/carry.h"
#include "collision/slide.h"

enum {
    MAX_SHOVES = 64 // a slanted face squeezes a body out bit by bit
};

static const double least_yield = 0.9; // a body that keeps more of its depth than this in a shove is held fast

typedef struct displacement {
    collision_level *level;
    const solid_move *move;
    const Transform2D *at;
    Body2D scratch; // being moved is not a move of the body's own, so what that meets goes here
    double reach;
    tecs_point centre;
} displacement;

static mover against_the_solid(displacement *d, tecs_point centre)
{
    mover m = tecs_mover_open(d->level, d->at, &d->scratch, d->reach, (level_filter){.only = d->move->solid});
    m.centre = centre;
    return m;
}

// Solid bodies do not stop it, since it pushes those in turn.
static mover against_the_rest(displacement *d)
{
    level_filter rest = {.except = d->move->solid, .at = d->at, .no_bodies = true};
    mover m = tecs_mover_open(d->level, d->at, &d->scratch, d->reach, rest);
    m.centre = d->centre;
    return m;
}

// Stands the box on the solid, which may have tilted under it. False if that is not there.
static bool find_seat(displacement *d, tecs_point feet, tecs_point *seat)
{
    tecs_point shift = shift_at(d->move, feet);
    tecs_point tilt = point_sub(shift_at(d->move, (tecs_point){feet.x + d->scratch.width / 2.0, feet.y}), shift);
    mover m = against_the_solid(d, point_along(d->centre, shift, 1));
    double play = 3 * (fabs(tilt.x) + fabs(tilt.y)) + 3 * m.slop;
    m.centre.y -= play;
    contact below;
    if (!tecs_mover_sweep(&m, (tecs_point){0, 2 * play}, &below) || !is_floor(&m, below.normal))
        return false;
    *seat = (tecs_point){m.centre.x, m.centre.y + 2 * play * below.touch};
    return true;
}

// Moves the box to the front of the plane through `point`. Returns how far behind that something holds it, or 0.
static double shove(displacement *d, tecs_point point, tecs_point normal)
{
    mover m = against_the_rest(d);
    double depth = point_dot(point_sub(point, m.centre), normal);
    for (int i = 0; i < MAX_SHOVES && depth > m.slop / 1024; i++) {
        double before = depth;
        tecs_mover_slide(&m, point_scale(normal, depth));
        d->centre = m.centre;
        depth = point_dot(point_sub(point, m.centre), normal);
        if (depth > before * least_yield)
            return depth;
    }
    return 0;
}

static void push(displacement *d, tecs_point fixed, Body2D *body)
{
    mover m = against_the_solid(d, fixed);
    m.passes_overlapped = !body->crushed;
    tecs_point back = point_sub(d->centre, fixed);
    contact face;
    if (same_point(d->centre, fixed) || !tecs_mover_sweep(&m, back, &face))
        return;
    tecs_point point = point_along(fixed, back, face.touch);
    if (!(point_dot(point_sub(point, d->centre), face.normal) > 0))
        return;
    m.body = body;
    tecs_mover_record(&m, &face);

    // A slow solid gains less than the slop in a move, so what counts then is how deep it has got in all.
    double left = shove(d, point, face.normal);
    if (!left || face.kind == TECS_BOUNDARY_ONE_WAY)
        return;
    m = against_the_solid(d, d->centre);
    body->crushed |= left > 2 * m.slop || tecs_level_overlaps(d->level, m.centre, m.half);
}

void tecs_displace_body(collision_level *level, const solid_move *move, Transform2D *at, Body2D *body)
{
    tecs_point start = body_centre(at, body), shift = shift_at(move, start);
    double length = fabs(shift.x) + fabs(shift.y);
    if (!(length <= LONGEST_SOLID_MOVE))
        return;
    displacement d = {level, move, at, *body, length + 1, start};
    tecs_point fixed = point_along(start, shift, 1), feet = {start.x, start.y + body->height / 2.0};
    if (body->platformer && body->floor == move->solid && find_seat(&d, feet, &fixed)) {
        mover m = against_the_rest(&d);
        tecs_mover_slide(&m, point_sub(fixed, start));
        d.centre = m.centre;
    }
    push(&d, fixed, body);
    if (!level->failed && !same_point(d.centre, start)) {
        at->x = (float)(d.centre.x - body->offset_x);
        at->y = (float)(d.centre.y - body->offset_y);
    }
}
