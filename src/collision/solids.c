// Reads where each solid stands, for the index of solids.
#include "collision/solids.h"

#include "base/memory.h"
#include "collision/state.h"

#include <tecs/math.h>

void tecs_solid_index_touch(solid_index *solids, uint32_t slot)
{
    solids->revision++;
    if (!ARRAY_COVER(solids->is_touched, slot) || !(solids->is_touched.at[slot] || ARRAY_PUSH(solids->touched, slot)))
        solids->index.incomplete = true;
    else
        solids->is_touched.at[slot] = true;
}

static solid_pose pose_of(const Transform2D *at)
{
    tecs_point turn = at->rotation != 0 ? tecs_unit_vector(at->rotation) : (tecs_point){1, 0};
    return (solid_pose){
        {at->x, at->y}, point_scale(turn, at->scale_x), point_scale((tecs_point){-turn.y, turn.x}, at->scale_y)};
}

static void include_in_bounds(placed_solid *p, tecs_extent local)
{
    for (int corner = 0; corner < 4; corner++)
        extent_include(&p->bounds, pose_to_world(&p->pose, extent_corner(local, corner)));
}

static void place_boundaries(placed_solid *p, tecs_boundaries *boundaries)
{
    const double unit = 1.0 / UNITS_PER_PIXEL;
    fixed_bounds all = boundaries->extent;
    double across = fabsf(p->at->scale_x), down = fabsf(p->at->scale_y);
    p->boundaries = boundaries;
    p->pixel = smaller_double(across, down);
    p->region_size = (double)(1ULL << __builtin_ctzll(boundaries->grids)) * unit / 2 * larger_double(across, down);
    include_in_bounds(p, (tecs_extent){(double)all.left * unit, (double)all.top * unit, (double)all.right * unit,
                                       (double)all.bottom * unit});
}

// Returns what is wrong with the box, or NULL.
static const char *place_box(placed_solid *p, const Solid2D *solid, const Body2D *body)
{
    tecs_point centre = {solid->offset_x, solid->offset_y}, half = {solid->width / 2.0, solid->height / 2.0};
    if (body && !solid->width && !solid->height) { // a body stays upright, and keeps its size
        centre = (tecs_point){body->offset_x, body->offset_y};
        half = (tecs_point){body->width / 2.0, body->height / 2.0};
        p->pose = (solid_pose){p->pose.origin, {1, 0}, {0, 1}};
        p->body = body;
    }
    if (!isfinite(centre.x + centre.y + half.x + half.y))
        return "its size or its offset is not a number";
    if (half.x <= 0 || half.y < 0 || (half.y == 0 && !solid->one_way))
        return "its width and its height must be above 0";
    p->box = extent_around(centre, half, 0);
    p->one_way = solid->one_way;
    include_in_bounds(p, p->box);
    return NULL;
}

static bool differs(const placed_solid *a, const placed_solid *b)
{
    return a->entity != b->entity || !same_pose(&a->pose, &b->pose) || a->boundaries != b->boundaries ||
           !extent_holds(a->box, b->box) || !extent_holds(b->box, a->box) || a->one_way != b->one_way ||
           a->layers != b->layers || a->mask != b->mask;
}

static bool measure(entity_index *index, tecs_entity entity, void *item, tecs_extent *bounds)
{
    tecs_world *world = index->world;
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    const Boundaries2D *map = tecs_get(world, entity, Boundaries2D);
    const Solid2D *solid = tecs_get(world, entity, Solid2D);
    if (!at || !(map || solid))
        return false;
    const Body2D *body = solid ? tecs_get(world, entity, Body2D) : NULL;

    placed_solid p = {entity,  .bounds = NO_EXTENT, .box = NO_EXTENT, .layers = 1, .mask = UINT32_MAX, .pixel = 1,
                      .at = at};
    const char *fault = NULL;
    if (!isfinite((double)at->x + at->y + at->rotation + at->scale_x + at->scale_y)) {
        fault = solid ? "its Transform2D is not a number" : NULL;
    } else if (at->scale_x && at->scale_y) {
        p.pose = pose_of(at);
        if (map && map->boundaries && map->boundaries->grids)
            place_boundaries(&p, map->boundaries);
        if (solid && (!map || solid->width || solid->height))
            fault = place_box(&p, solid, body);
    }
    if (solid) {
        p.layers = solid->layers ? solid->layers : body && body->layers ? body->layers : 1;
        p.mask = solid->mask ? solid->mask : UINT32_MAX;
    }

    placed_solid *known = item;
    bool is_news = fault && !known->reported;
    if (differs(known, &p))
        tecs_solid_index_touch(index->user, tecs_slot_of(entity));
    p.reported = fault;
    *known = p;
    *bounds = p.bounds;
    if (is_news)
        tecs_report_entity(world, entity, "Solid2D", "%s", fault);
    return true;
}

static void forget(entity_index *index, tecs_entity entity, void *item)
{
    (void)item;
    tecs_solid_index_touch(index->user, tecs_slot_of(entity));
}

bool tecs_solid_index_open(solid_index *solids, tecs_world *world)
{
    static const index_kind kind = {.include = TECS_TYPES(Transform2D),
                                    .any = TECS_TYPES(Boundaries2D, Solid2D),
                                    .changed = TECS_TYPES(Transform2D, Boundaries2D, Solid2D, Body2D),
                                    .item_size = sizeof(placed_solid),
                                    .measure = measure,
                                    .forget = forget};
    return tecs_entity_index_open(&solids->index, world, &kind, solids);
}

bool tecs_solid_index_sync(solid_index *solids)
{
    uint64_t growths = tecs_boundaries_growths();
    solids->index.incomplete |= growths != solids->growths;
    solids->growths = growths;
    return tecs_entity_index_sync(&solids->index);
}

void tecs_solid_index_close(solid_index *solids)
{
    tecs_entity_index_close(&solids->index);
    tecs_free(solids->touched.at);
    tecs_free(solids->is_touched.at);
}
