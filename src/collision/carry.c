// Finds the solids that have moved, and the bodies near them.
#include "collision/carry.h"

#include "base/memory.h"
#include "collision/slide.h"

#include <tecs/ecs/order.h>

enum {
    MAX_ROUNDS = 256 // solid bodies in a row that push or carry each other; any more follow at the next call
};

static const char attachment[] = "tecs.solids";

// Where a solid stood when it last moved its bodies. Snapshots hold these, since a save may come between a solid's move
// and its effects.
typedef struct known_pose {
    tecs_entity solid;
    solid_pose pose;
} known_pose;

typedef struct carrying {
    collision_level *level;
    entity_index bodies;
    tecs_query *attached;
    bool begins, installed; // the first of its systems has been added; both have

    ARRAY(known_pose) poses; // by slot
    uint32_t pose_count;
    bool restored; // so any solid may be away from its known pose
    slot_list due, near;
    ARRAY(solid_move) pushes; // moves whose riders have been carried, and that have other bodies near
    ARRAY(BodyCrushed) crushes;
} carrying;

typedef struct caller {
    Transform2D *at;
    Body2D *body;
} caller;

static bool measure_body(entity_index *index, tecs_entity entity, void *item, tecs_extent *bounds)
{
    (void)item;
    const Transform2D *at = tecs_get(index->world, entity, Transform2D);
    const Body2D *body = tecs_get(index->world, entity, Body2D);
    if (at && body && tecs_body_is_sound(at, body))
        *bounds = extent_around(body_centre(at, body), body_half(body), 0);
    return at && body;
}

// ---- Moving the bodies ----

static bool is_affected(const solid_move *move, bool riders, const Transform2D *at, const Body2D *body)
{
    return (body->floor == move->solid) == riders && tecs_body_is_sound(at, body) &&
           extents_touch(move->area, extent_around(body_centre(at, body), body_half(body), 0));
}

// Returns whether the entity's body is the caller's.
static bool displace_entity(carrying *c, const solid_move *move, bool riders, tecs_entity entity, caller asking)
{
    tecs_world *world = c->bodies.world;
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    const Body2D *body = tecs_get(world, entity, Body2D);
    if (!at || !body)
        return false;
    bool is_caller = at == asking.at || body == asking.body;
    Transform2D moved = is_caller ? *asking.at : *at;
    Body2D told = is_caller ? *asking.body : *body;
    if (entity == move->solid || tecs_has(world, entity, Paused) || !is_affected(move, riders, &moved, &told))
        return is_caller;

    // Writing only what changes keeps the bodies that a solid merely passes from counting as changed.
    const Transform2D start = moved;
    bool was_crushed = told.crushed;
    tecs_displace_body(c->level, move, &moved, &told);
    if (moved.x == start.x && moved.y == start.y && told.crushed == was_crushed)
        return is_caller;
    *(is_caller ? asking.at : tecs_get_mut(world, entity, Transform2D)) = moved;
    *(is_caller ? asking.body : tecs_get_mut(world, entity, Body2D)) = told;
    tecs_entity_index_refresh(&c->bodies, tecs_slot_of(entity));
    tecs_entity_index_refresh(&c->level->solids.index, tecs_slot_of(entity));
    if (told.crushed && !was_crushed)
        c->level->failed |= !ARRAY_PUSH(c->crushes, (BodyCrushed){entity, move->solid});
    return is_caller;
}

// Moves either the bodies that stand on the solid, or the others. Returns whether any of the others may be near.
static bool displace_near(carrying *c, const solid_move *move, bool riders, caller asking)
{
    c->level->failed |= !tecs_entity_index_list(&c->bodies, move->area, &c->near);
    bool has_caller = false;
    ARRAY_EACH (slot, c->near)
        has_caller |= displace_entity(c, move, riders, index_entity(&c->bodies, *slot), asking);
    const placed_solid *solid = index_item(&c->level->solids.index, tecs_slot_of(move->solid));
    if (!asking.at || has_caller || solid->at == asking.at)
        return c->near.count;
    if (is_affected(move, riders, asking.at, asking.body))
        tecs_displace_body(c->level, move, asking.at, asking.body);
    return c->near.count || is_affected(move, false, asking.at, asking.body);
}

static tecs_extent swept_area(const solid_move *move, tecs_extent bounds)
{
    double reach = 0;
    for (int corner = 0; corner < 4; corner++) {
        tecs_point shift = shift_at(move, extent_corner(bounds, corner));
        reach = larger_double(reach, fabs(shift.x) + fabs(shift.y));
    }
    return extent_grown(bounds, smaller_double(reach, LONGEST_SOLID_MOVE) + 1);
}

// Makes the solid's pose known. Returns whether that is a move from an earlier one.
static bool take_move(carrying *c, uint32_t slot, solid_move *move)
{
    if (!ARRAY_COVER(c->poses, slot)) {
        c->level->failed = true;
        return false;
    }
    const entity_index *solids = &c->level->solids.index;
    const placed_solid *p = index_entity(solids, slot) ? index_item(solids, slot) : NULL;
    known_pose before = c->poses.at[slot];
    known_pose now = p && p->bounds.left <= p->bounds.right ? (known_pose){p->entity, p->pose} : (known_pose){0};
    c->poses.at[slot] = now;
    c->pose_count += (now.solid != 0) - (before.solid != 0);
    if (!now.solid || now.solid != before.solid || same_pose(&now.pose, &before.pose))
        return false;
    *move = (solid_move){.solid = now.solid, .from = before.pose, .to = now.pose};
    move->area = swept_area(move, p->bounds);

    // A solid that is mirrored, as its sprite turns round, has not swept anything.
    return point_dot(before.pose.x_axis, now.pose.x_axis) > 0 && point_dot(before.pose.y_axis, now.pose.y_axis) > 0;
}

static void carry_riders(carrying *c, caller asking, bool *synced)
{
    solid_index *solids = &c->level->solids;
    slot_list due = solids->touched;
    solids->touched = c->due;
    solids->touched.count = 0;
    c->due = due;
    tecs_sort_slots(&c->due);
    ARRAY_EACH (slot, c->due) {
        solids->is_touched.at[*slot] = false;
        solid_move move;
        if (!take_move(c, *slot, &move))
            continue;
        c->level->failed |= !*synced && !tecs_entity_index_sync(&c->bodies);
        *synced = true;
        if (displace_near(c, &move, true, asking))
            c->level->failed |= !ARRAY_PUSH(c->pushes, move);
    }
}

// A solid body that is moved in one round moves others in the next. All riders go first: a body that stands across two
// solids of one lift would otherwise be pushed off its floor before that could carry it.
static void displace_all(carrying *c, caller asking)
{
    const slot_list *touched = &c->level->solids.touched;
    bool synced = false;
    for (int round = 1; round <= MAX_ROUNDS && touched->count; round++) {
        carry_riders(c, asking, &synced);
        if (touched->count && round < MAX_ROUNDS)
            continue;
        ARRAY_EACH (move, c->pushes)
            displace_near(c, move, false, asking);
        c->pushes.count = 0;
    }
}

// ---- Snapshots ----

static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    const carrying *c = user;
    ARRAY_EACH (known, c->poses)
        if (tecs_alive(world, known->solid) && !tecs_buffer_append(out, known, sizeof *known))
            return false;
    return true;
}

static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world, (void)data, (void)user;
    return size % sizeof(known_pose) == 0 || tecs_fail("its list of solids is damaged");
}

// A solid whose pose is lost merely misses one move.
static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    carrying *c = user;
    c->poses.count = c->pose_count = c->crushes.count = 0;
    c->restored = true;
    for (size_t at = 0; data && at < size; at += sizeof(known_pose)) {
        known_pose known;
        memcpy(&known, (const char *)data + at, sizeof known);
        uint32_t slot = tecs_slot_of(known.solid);
        if (!tecs_alive(world, known.solid) || !ARRAY_COVER(c->poses, slot) || c->poses.at[slot].solid)
            continue;
        c->poses.at[slot] = known;
        c->pose_count++;
    }
}

static void touch_all(carrying *c)
{
    solid_index *solids = &c->level->solids;
    for (uint32_t slot = 0; slot < solids->index.entries.count || slot < c->poses.count; slot++)
        if (index_entity(&solids->index, slot) || (slot < c->poses.count && c->poses.at[slot].solid))
            tecs_solid_index_touch(solids, slot);
    c->restored = false;
}

// ---- The state ----

static void release(void *object)
{
    carrying *c = object;
    tecs_entity_index_close(&c->bodies);
    tecs_free(c->poses.at);
    tecs_free(c->due.at);
    tecs_free(c->near.at);
    tecs_free(c->pushes.at);
    tecs_free(c->crushes.at);
    tecs_free(c);
}

static carrying *carrying_of(collision_level *level)
{
    static const index_kind bodies = {.include = TECS_TYPES(Transform2D, Body2D),
                                      .changed = TECS_TYPES(Transform2D, Body2D),
                                      .measure = measure_body};
    if (level->carrying)
        return level->carrying;
    tecs_world *world = level->solids.index.world;
    carrying *c = tecs_collision_state(world, attachment, sizeof *c, release);
    if (!c || !(tecs_entity_index_open(&c->bodies, world, &bodies, c) || tecs_report_error(world, NULL)) ||
        !tecs_add_snapshot_handler(world, .name = attachment, .save = save, .check = check, .load = load, .user = c))
        return NULL;
    c->level = level;
    return level->carrying = c;
}

bool tecs_carry_bodies(collision_level *level, Transform2D *at, Body2D *body)
{
    carrying *c = carrying_of(level);
    if (!c)
        return false;
    if (c->restored)
        touch_all(c);
    displace_all(c, (caller){at, body});
    return tecs_level_close(c->bodies.world, level, "moving solids");
}

void tecs_carry_announce(collision_level *level)
{
    carrying *c = level->carrying;
    while (c->crushes.count) { // an observer may move a body, which comes back here
        BodyCrushed event = c->crushes.at[0];
        memmove(c->crushes.at, c->crushes.at + 1, --c->crushes.count * sizeof event);
        tecs_emit(c->bodies.world, event.body, TECS_FROM(BodyCrushed, &event));
        tecs_emit(c->bodies.world, 0, TECS_FROM(BodyCrushed, &event));
    }
}

static void update(tecs_world *world, float dt)
{
    carrying *c = tecs_user(world);
    if (!c->pose_count && !tecs_query_count(c->bodies.all))
        return;
    // Children follow their parents once a frame, which would make their moves depend on the frame rate.
    if (tecs_query_count(c->attached))
        tecs_run_system(world, "RelativeTransform", dt);
    if (tecs_level_of(world, "moving solids") && tecs_carry_bodies(c->level, NULL, NULL))
        tecs_carry_announce(c->level);
}

bool tecs_carry_install(tecs_world *world)
{
    collision_level *level = tecs_level_state(world);
    carrying *c = level ? carrying_of(level) : NULL;
    if (c && !c->attached)
        c->attached = tecs_query_create(world, .include = TECS_TYPES(RelativeTransform),
                                        .any = TECS_TYPES(Solid2D, Boundaries2D));
    if (c && c->attached && !c->begins) // so that a new solid's first move counts
        c->begins = tecs_add_system(world, .name = "solids.begin_step", .phase = TECS_FIXED_FIRST,
                                    .order = TECS_ORDER_NEW_SOLIDS, .run = update, .user = c);
    if (c && c->begins && !c->installed)
        c->installed = tecs_add_system(world, .name = "solids", .phase = TECS_FIXED_POST_UPDATE,
                                       .order = TECS_ORDER_SOLIDS, .run = update, .user = c);
    return c && c->installed;
}
