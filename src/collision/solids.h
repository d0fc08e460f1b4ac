// The solids of a world, which are maps, boxes and bodies, as their entities place them.
#pragma once

#include "collision/boundaries.h"
#include "collision/entity_index.h"

// A point p of a solid's own lies at origin + p.x * x_axis + p.y * y_axis.
typedef struct solid_pose {
    tecs_point origin, x_axis, y_axis;
} solid_pose;

typedef struct placed_solid {
    tecs_entity entity;
    solid_pose pose;
    tecs_extent bounds;          // in the world; empty if it blocks nothing
    tecs_boundaries *boundaries; // NULL if it has none, or they are empty
    tecs_extent box;             // in its own space; empty if it has none
    bool one_way;                // of the box
    bool reported;               // as faulty
    uint32_t layers, mask;
    double pixel, region_size; // of the boundaries, in world units
    const Transform2D *at;     // these two only tell whose they are
    const Body2D *body;        // NULL unless the box is the body's
} placed_solid;

typedef struct solid_index {
    entity_index index; // of placed_solid
    uint64_t growths;   // of all boundaries, at the latest sync
    uint64_t revision;  // grows when a solid comes, goes, moves or changes
    slot_list touched;  // those solids, until someone takes them
    ARRAY(bool) is_touched;
} solid_index;

bool tecs_solid_index_open(solid_index *solids, tecs_world *world);
bool tecs_solid_index_sync(solid_index *solids);
void tecs_solid_index_touch(solid_index *solids, uint32_t slot);
void tecs_solid_index_close(solid_index *solids);

static inline bool same_point(tecs_point a, tecs_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool same_pose(const solid_pose *a, const solid_pose *b)
{
    return same_point(a->origin, b->origin) && same_point(a->x_axis, b->x_axis) && same_point(a->y_axis, b->y_axis);
}

static inline tecs_point pose_to_world(const solid_pose *pose, tecs_point local)
{
    return point_along(point_along(pose->origin, pose->x_axis, local.x), pose->y_axis, local.y);
}

static inline tecs_point pose_to_local(const solid_pose *pose, tecs_point world)
{
    tecs_point offset = point_sub(world, pose->origin);
    return (tecs_point){point_dot(offset, pose->x_axis) / point_dot(pose->x_axis, pose->x_axis),
                        point_dot(offset, pose->y_axis) / point_dot(pose->y_axis, pose->y_axis)};
}

static inline tecs_point to_world(const placed_solid *p, vertex v)
{
    return pose_to_world(&p->pose, (tecs_point){(double)v.x / UNITS_PER_PIXEL, (double)v.y / UNITS_PER_PIXEL});
}

static inline bool is_mirrored(const placed_solid *p)
{
    return point_cross(p->pose.x_axis, p->pose.y_axis) < 0;
}

// Clockwise on screen, from the top left.
static inline tecs_point extent_corner(tecs_extent extent, int corner)
{
    return (tecs_point){corner == 1 || corner == 2 ? extent.right : extent.left,
                        corner >= 2 ? extent.bottom : extent.top};
}

static inline tecs_point box_corner(const placed_solid *p, int corner)
{
    return pose_to_world(&p->pose, extent_corner(p->box, corner));
}

// How many of the box's sides block, from the top on.
static inline int box_sides(const placed_solid *p)
{
    return p->box.left > p->box.right ? 0 : p->one_way ? 1 : 4;
}

static inline tecs_boundary_kind box_kind(const placed_solid *p)
{
    return p->one_way ? TECS_BOUNDARY_ONE_WAY : TECS_BOUNDARY_SOLID;
}
