// Solids that move carry and push bodies.
#pragma once

#include "collision/level.h"

// Lets each solid that has moved since the last call move the bodies on it and in its way. `at` and `body`, if given,
// are the caller's, which need not be an entity's. False after a report.
bool tecs_carry_bodies(collision_level *level, Transform2D *at, Body2D *body);
void tecs_carry_announce(collision_level *level); // sends the events of that

typedef struct solid_move {
    tecs_entity solid;
    solid_pose from, to;
    tecs_extent area; // holds all that it has swept
} solid_move;

enum {
    LONGEST_SOLID_MOVE = 256 // world units; a solid that goes further at once has jumped, and takes nothing along
};

// How far the move takes the point of the solid that was at `point`.
static inline tecs_point shift_at(const solid_move *move, tecs_point point)
{
    if (same_point(move->from.x_axis, move->to.x_axis) && same_point(move->from.y_axis, move->to.y_axis))
        return point_sub(move->to.origin, move->from.origin);
    return point_sub(pose_to_world(&move->to, pose_to_local(&move->from, point)), point);
}

// Moves one body, which must be sound, as the solid's move demands.
void tecs_displace_body(collision_level *level, const solid_move *move, Transform2D *at, Body2D *body);
