// Keeps track of which entities are inside which triggers, and announces the changes.
#include "base/memory.h"
#include "collision/sense.h"
#include "collision/state.h"
#include "ecs/query/query.h"

#include <string.h>
#include <tecs/ecs.h>
#include <tecs/ecs/order.h>

static const char attachment[] = "tecs.overlap";

typedef struct overlaps {
    entity_index index;
    tecs_query *attached, *swept;
    bool has_faulty;           // some hitbox was not finite in the last step
    bool saved, installed;     // its snapshot handler has been added; everything has
    overlap_pairs now, before; // sorted
    hitboxes boxes;
    hitbox_grid grid;
} overlaps;

static int compare_entities(const void *a, const void *b)
{
    tecs_entity first = *(const tecs_entity *)a, second = *(const tecs_entity *)b;
    return (first > second) - (first < second);
}

static int compare_pairs(const void *a, const void *b)
{
    const overlap_pair *first = a, *second = b;
    return first->trigger == second->trigger ? compare_entities(&first->other, &second->other)
                                             : compare_entities(&first->trigger, &second->trigger);
}

// ---- The system ----

static bool gather(tecs_world *world, overlaps *o)
{
    tecs_entity faulty = 0;
    o->boxes.count = 0;
    tecs_each (rows, o->index.all) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        const Hitbox2D *shape = tecs_column(rows, Hitbox2D);
        for (int i = 0; i < rows->count; i++) {
            hitbox box = hitbox_at(at[i].x, at[i].y, &shape[i], rows->entities[i]);
            if (!hitbox_is_finite(&box))
                faulty = box.entity;
            else if (!ARRAY_PUSH(o->boxes, box))
                return false;
        }
    }
    if (faulty && !o->has_faulty)
        tecs_report_entity(world, faulty, "Hitbox2D", "its position or its size is not a number");
    o->has_faulty = faulty;
    return true;
}

typedef struct passage {
    hitbox box;
    overlap_pairs *found;
    bool failed;
} passage;

static double pair_with_passed(const hitbox_hit *hit, void *context)
{
    passage *p = context;
    if (hit->other.entity == p->box.entity)
        return 1;
    if (p->box.senses & hit->other.groups)
        p->failed |= !ARRAY_PUSH(*p->found, (overlap_pair){p->box.entity, hit->other.entity});
    if (hit->other.senses & p->box.groups)
        p->failed |= !ARRAY_PUSH(*p->found, (overlap_pair){hit->other.entity, p->box.entity});
    return 1;
}

static bool pair_swept(overlaps *o, overlap_pairs *found)
{
    passage p = {.found = found};
    tecs_each (rows, o->swept) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        const Hitbox2D *shape = tecs_column(rows, Hitbox2D);
        SweptHitbox2D *last = tecs_column_mut(rows, SweptHitbox2D);
        if (!tecs_entity_index_sync(&o->index))
            return false;
        for (int i = 0; i < rows->count; i++) {
            p.box = hitbox_at(last[i].from_x, last[i].from_y, &shape[i], rows->entities[i]);
            tecs_point delta = {(double)at[i].x - last[i].from_x, (double)at[i].y - last[i].from_y};
            if (last[i].started && hitbox_is_finite(&p.box) && isfinite(delta.x + delta.y))
                tecs_hitbox_cast(&o->index, &p.box, delta, pair_with_passed, &p);
            last[i] = (SweptHitbox2D){at[i].x, at[i].y, true};
        }
    }
    return !p.failed;
}

// A bullet often moves before the end of the step that it was fired in.
static void start_sweeps(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++) {
        const Transform2D *at = tecs_get(rows->world, rows->entities[i], Transform2D);
        SweptHitbox2D *last = tecs_get_mut(rows->world, rows->entities[i], SweptHitbox2D);
        if (at && last && !last->started)
            *last = (SweptHitbox2D){at->x, at->y, true};
    }
}

// One that is pooled by disabling it comes back somewhere else.
static void stop_sweeps(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++) {
        SweptHitbox2D *last = tecs_get_mut(rows->world, rows->entities[i], SweptHitbox2D);
        if (last && tecs_has(rows->world, rows->entities[i], Disabled))
            last->started = false;
    }
}

// Emits an event for each of `these` that is not among `those`. Both events have the layout of an overlap_pair.
static void emit_events(tecs_world *world, const tecs_type *event, overlap_pairs these, overlap_pairs those)
{
    uint32_t next = 0;
    ARRAY_EACH (c, these) {
        while (next < those.count && compare_pairs(&those.at[next], c) < 0)
            next++;
        if (next == those.count || compare_pairs(&those.at[next], c) != 0) {
            tecs_emit(world, c->trigger, (tecs_value){.type = event, .data = c});
            tecs_emit(world, 0, (tecs_value){.type = event, .data = c});
        }
    }
}

static void update(tecs_world *world, float dt)
{
    overlaps *o = tecs_user(world);
    // Children follow their parents once a frame, which would make events depend on the frame rate.
    if (tecs_query_count(o->attached))
        tecs_run_system(world, "RelativeTransform", dt);

    o->before.count = 0;
    if (!gather(world, o) || !pair_swept(o, &o->before) || !tecs_hitbox_grid_pair(&o->grid, &o->boxes, &o->before)) {
        tecs_report_error(world, "overlap");
        return;
    }
    overlap_pairs now = o->before;
    o->before = o->now;
    o->now = now;
    emit_events(world, TECS_TYPE(OverlapLeave), o->before, now);
    emit_events(world, TECS_TYPE(OverlapEnter), now, o->before);
}

// ---- Snapshots ----

static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const overlaps *o = user;
    return !o->now.count || tecs_buffer_append(out, o->now.at, o->now.count * sizeof(overlap_pair));
}

static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    overlaps *o = user;
    if (!ARRAY_RESERVE(o->now, size / sizeof(overlap_pair))) // so that loading cannot fail
        return false;
    bool valid = size % sizeof(overlap_pair) == 0;
    for (size_t at = sizeof(overlap_pair); valid && at < size; at += sizeof(overlap_pair)) {
        overlap_pair pair[2];
        memcpy(pair, (const char *)data + at - sizeof(overlap_pair), sizeof pair);
        valid = compare_pairs(&pair[0], &pair[1]) < 0;
    }
    return valid || tecs_fail("its list of overlaps is damaged");
}

static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    overlaps *o = user;
    o->now.count = data ? size / sizeof(overlap_pair) : 0;
    if (o->now.count)
        memcpy(o->now.at, data, size);
}

static void release(void *object)
{
    overlaps *o = object;
    tecs_free(o->now.at);
    tecs_free(o->before.at);
    tecs_free(o->boxes.at);
    tecs_hitbox_grid_free(&o->grid);
    tecs_entity_index_close(&o->index);
    tecs_free(o);
}

bool tecs_overlap_install(tecs_world *world)
{
    overlaps *o = tecs_collision_state(world, attachment, sizeof *o, release);
    if (!o || o->installed)
        return o;
    if (tecs_hitbox_index_open(&o->index, world) && !o->swept) // not by tecs_query_create, which a reload would mute
        o->swept =
            tecs_query_make(world, &(tecs_query_options){.include = TECS_TYPES(Transform2D, Hitbox2D, SweptHitbox2D),
                                                         .entered = start_sweeps,
                                                         .left = stop_sweeps,
                                                         .left_ids_only = true});
    if (!o->swept)
        return tecs_report_error(world, __func__);
    if (!o->attached)
        o->attached = tecs_query_create(world, .include = TECS_TYPES(RelativeTransform, Hitbox2D));
    if (o->attached && !o->saved)
        o->saved =
            tecs_add_snapshot_handler(world, .name = attachment, .save = save, .check = check, .load = load, .user = o);
    if (o->saved && tecs_carry_install(world))
        o->installed = tecs_add_system(world, .name = "overlap", .phase = TECS_FIXED_POST_UPDATE,
                                       .order = TECS_ORDER_OVERLAPS, .run = update, .user = o);
    return o->installed;
}

// ---- Questions ----

static overlaps *installed(tecs_world *world, const char *call)
{
    overlaps *o = tecs_attached(world, attachment);
    if (o && o->installed)
        return o;
    tecs_report(world, "%s: this world needs tecs_overlap_install", call);
    return NULL;
}

entity_index *tecs_hitbox_index_of(tecs_world *world, const char *call)
{
    overlaps *o = installed(world, call);
    return o && (tecs_entity_index_sync(&o->index) || tecs_report_error(world, call)) ? &o->index : NULL;
}

bool tecs_hitbox_of(tecs_world *world, tecs_entity entity, hitbox *box)
{
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    const Hitbox2D *shape = tecs_get(world, entity, Hitbox2D);
    if (at && shape)
        *box = hitbox_at(at->x, at->y, shape, entity);
    return at && shape;
}

bool tecs_hitboxes_overlap(tecs_world *world, tecs_entity a, tecs_entity b)
{
    hitbox first, second;
    return tecs_hitbox_of(world, a, &first) && tecs_hitbox_of(world, b, &second) && hitboxes_meet(&first, &second);
}

size_t tecs_sensed(tecs_world *world, tecs_entity trigger, tecs_entity *out, size_t capacity)
{
    const overlaps *o = installed(world, "tecs_sensed");
    if (!o)
        return 0;
    uint32_t first = 0;
    for (uint32_t end = o->now.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (o->now.at[middle].trigger < trigger)
            first = middle + 1;
        else
            end = middle;
    }
    size_t count = 0;
    for (uint32_t i = first; i < o->now.count && o->now.at[i].trigger == trigger; i++)
        if (tecs_alive(world, o->now.at[i].other) && count++ < capacity)
            out[count - 1] = o->now.at[i].other;
    return count;
}
