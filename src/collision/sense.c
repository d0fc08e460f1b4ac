// Finds the hitboxes in an area, along a path, or nearest to a point.
#include "collision/sense.h"

#include "base/memory.h"

enum {
    USUAL_RESULTS = 128, // fit on the stack
    FEW_RESULTS = 24,    // are sorted by counting
};

static tecs_point outer_half(const hitbox *box)
{
    return (tecs_point){(double)box->half_width + box->radius, (double)box->half_height + box->radius};
}

static tecs_extent bounds_of(const hitbox *box)
{
    return extent_around((tecs_point){box->x, box->y}, outer_half(box), 0);
}

static bool measure(entity_index *index, tecs_entity entity, void *item, tecs_extent *bounds)
{
    if (!tecs_hitbox_of(index->world, entity, item))
        return false;
    if (hitbox_is_finite(item))
        *bounds = bounds_of(item);
    return true;
}

bool tecs_hitbox_index_open(entity_index *index, tecs_world *world)
{
    static const index_kind kind = {.include = TECS_TYPES(Transform2D, Hitbox2D),
                                    .changed = TECS_TYPES(Transform2D, Hitbox2D),
                                    .item_size = sizeof(hitbox),
                                    .measure = measure};
    return tecs_entity_index_open(index, world, &kind, NULL);
}

// Checks the arguments that all the questions share, and places the hitbox that asks.
static entity_index *begin(tecs_world *world, const char *call, tecs_vec2 from, tecs_vec2 to, const Hitbox2D *shape,
                           hitbox *asking)
{
    if (!shape) {
        tecs_report(world, "%s: the Hitbox2D is missing", call);
        return NULL;
    }
    *asking = hitbox_at(from.x, from.y, shape, 0);
    if (hitbox_is_finite(asking) && isfinite((double)to.x + to.y))
        return tecs_hitbox_index_of(world, call);
    tecs_report(world, "%s: a position or a size is not a number", call);
    return NULL;
}

// ---- Results ----

// The jobs of a parallel system may all be asking, so each question has a list of its own.
typedef struct result {
    double rank;
    tecs_entity entity;
} result;

typedef struct results {
    result *at;
    size_t count, capacity;
    bool failed;
    result usual[USUAL_RESULTS];
} results;

static void begin_results(results *list)
{
    list->at = list->usual;
    list->count = 0;
    list->capacity = USUAL_RESULTS;
    list->failed = false;
}

static bool grow(results *list)
{
    result *more = tecs_calloc(2 * list->capacity, sizeof *more);
    list->failed |= !more;
    if (!more)
        return false;
    memcpy(more, list->at, list->count * sizeof *more);
    if (list->at != list->usual)
        tecs_free(list->at);
    list->at = more;
    list->capacity *= 2;
    return true;
}

static inline void add_result(results *list, result found)
{
    if (list->count < list->capacity || grow(list))
        list->at[list->count++] = found;
}

static bool ranks_before(result a, result b)
{
    return a.rank != b.rank ? a.rank < b.rank : a.entity < b.entity;
}

static int compare_results(const void *a, const void *b)
{
    return ranks_before(*(const result *)b, *(const result *)a) - ranks_before(*(const result *)a, *(const result *)b);
}

// Writes the first entities by rank, frees the list, and returns how long it was.
static size_t end_results(tecs_world *world, const char *call, results *list, tecs_entity *out, size_t capacity)
{
    if (capacity)
        qsort(list->at, list->count, sizeof *list->at, compare_results);
    for (size_t i = 0; i < list->count && i < capacity; i++)
        out[i] = list->at[i].entity;
    if (list->at != list->usual)
        tecs_free(list->at);
    return list->failed ? tecs_out_of_memory(NULL) || tecs_report_error(world, call) : list->count;
}

// ---- In an area ----

typedef struct area_search {
    entity_index *index;
    hitbox asking;
    results found;
} area_search;

static inline void visit_in_area(uint32_t slot, void *context)
{
    area_search *search = context;
    const hitbox *other = index_found(search->index, slot);
    if (other && other->groups & search->asking.senses && hitboxes_meet(&search->asking, other))
        add_result(&search->found, (result){0, other->entity});
}

size_t tecs_sense(tecs_world *world, float x, float y, const Hitbox2D *shape, tecs_entity *out, size_t capacity)
{
    area_search search;
    if (!(search.index = begin(world, __func__, (tecs_vec2){x, y}, (tecs_vec2){x, y}, shape, &search.asking)))
        return 0;
    results *found = &search.found;
    begin_results(found);
    index_search(search.index, bounds_of(&search.asking), visit_in_area, &search);
    if (found->count > FEW_RESULTS || found->count > capacity)
        return end_results(world, __func__, found, out, capacity);

    // Ids come in no order, so a sort that branches on them would cost more than the search.
    for (size_t i = 0; i < found->count; i++) {
        size_t place = 0;
        for (size_t k = 0; k < found->count; k++)
            place += found->at[k].entity < found->at[i].entity;
        out[place] = found->at[i].entity;
    }
    return found->count;
}

// ---- Along a path ----

// Where a point that moves by `delta` from the origin enters a circle.
static bool enter_circle(tecs_point centre, double radius, tecs_point delta, hitbox_hit *hit)
{
    double speed = point_dot(delta, delta), aside = point_cross(delta, centre), ahead = point_dot(delta, centre);
    double room = radius * radius * speed - aside * aside;
    if (!(room > 0 && ahead > 0))
        return false;
    hit->fraction = larger_double((ahead - sqrt(room)) / speed, 0);
    hit->normal = point_scale(point_sub(point_scale(delta, hit->fraction), centre), 1 / radius);
    return hit->fraction < 1;
}

// The two overlap while the centre of the first is inside a hitbox that has the sizes of both together.
static bool run_into(const hitbox *box, tecs_point delta, const hitbox *other, hitbox_hit *hit)
{
    tecs_point centre = {(double)other->x - box->x, (double)other->y - box->y};
    tecs_point core = {(double)box->half_width + other->half_width, (double)box->half_height + other->half_height};
    double radius = (double)box->radius + other->radius;
    tecs_extent outer = extent_around(centre, core, radius);
    double enter_x = -INFINITY, enter_y = -INFINITY, leave = 1;
    clip_to_slab(&enter_x, &leave, delta.x, outer.left, outer.right);
    clip_to_slab(&enter_y, &leave, delta.y, outer.top, outer.bottom);
    bool grazes = (!delta.x && (!outer.left || !outer.right)) || (!delta.y && (!outer.top || !outer.bottom));
    hit->fraction = larger_double(larger_double(enter_x, enter_y), 0);
    if (grazes || !(hit->fraction < leave) || hitboxes_meet(box, other))
        return false;

    hit->other = *other;
    tecs_point from_centre = point_sub(point_scale(delta, hit->fraction), centre);
    if (radius > 0 && fabs(from_centre.x) > core.x && fabs(from_centre.y) > core.y) {
        tecs_point corner = {centre.x + copysign(core.x, from_centre.x), centre.y + copysign(core.y, from_centre.y)};
        return enter_circle(corner, radius, delta, hit);
    }
    hit->normal = enter_x > enter_y ? (tecs_point){delta.x > 0 ? -1 : 1, 0} : (tecs_point){0, delta.y > 0 ? -1 : 1};
    return true;
}

typedef struct cast {
    entity_index *index;
    const hitbox *box;
    hitbox_hit_fn *visit;
    void *context;
} cast;

static void visit_on_path(bvh_probe *probe, uint32_t slot)
{
    const cast *c = probe->context;
    const hitbox *other = index_found(c->index, slot);
    hitbox_hit hit;
    if (other && hitbox_is_finite(other) && run_into(c->box, probe->delta, other, &hit))
        probe->limit = c->visit(&hit, c->context);
}

void tecs_hitbox_cast(entity_index *index, const hitbox *box, tecs_point delta, hitbox_hit_fn *visit, void *context)
{
    cast c = {index, box, visit, context};
    tecs_entity_index_probe(index, &(bvh_probe){{box->x, box->y}, outer_half(box), delta, true, 1, visit_on_path, &c});
}

typedef struct path_search {
    hitbox asking;
    hitbox_hit first;
    results *all;
} path_search;

static double keep_first(const hitbox_hit *hit, void *context)
{
    path_search *search = context;
    result found = {hit->fraction, hit->other.entity}, first = {search->first.fraction, search->first.other.entity};
    if (hit->other.groups & search->asking.senses && ranks_before(found, first))
        search->first = *hit;
    return search->first.fraction;
}

static double keep_all(const hitbox_hit *hit, void *context)
{
    path_search *search = context;
    if (hit->other.groups & search->asking.senses)
        add_result(search->all, (result){hit->fraction, hit->other.entity});
    return 1;
}

bool tecs_sense_ray(tecs_world *world, float x, float y, float to_x, float to_y, const Hitbox2D *shape, tecs_hit *hit)
{
    path_search search = {.first.fraction = 1};
    entity_index *index = begin(world, __func__, (tecs_vec2){x, y}, (tecs_vec2){to_x, to_y}, shape, &search.asking);
    tecs_point delta = {(double)to_x - x, (double)to_y - y};
    if (index)
        tecs_hitbox_cast(index, &search.asking, delta, keep_first, &search);
    const hitbox_hit *first = &search.first;
    tecs_point at = point_along((tecs_point){x, y}, delta, first->fraction);
    if (hit && first->other.entity)
        *hit = (tecs_hit){at.x, at.y, first->normal.x, first->normal.y, first->fraction, first->other.entity, false};
    return first->other.entity;
}

size_t tecs_sense_along(tecs_world *world, float x, float y, float to_x, float to_y, const Hitbox2D *shape,
                        tecs_entity *out, size_t capacity)
{
    results all;
    path_search search = {.all = &all};
    entity_index *index = begin(world, __func__, (tecs_vec2){x, y}, (tecs_vec2){to_x, to_y}, shape, &search.asking);
    if (!index)
        return 0;
    begin_results(&all);
    tecs_hitbox_cast(index, &search.asking, (tecs_point){(double)to_x - x, (double)to_y - y}, keep_all, &search);
    return end_results(world, __func__, &all, out, capacity);
}

// ---- Nearest ----

typedef struct nearest_search {
    entity_index *index;
    uint32_t groups;
    size_t wanted;
    results found; // ranked by the square of the distance
} nearest_search;

static double squared_distance(tecs_point from, const hitbox *box)
{
    tecs_point gap = {larger_double(gap_between(from.x, 0, box->x, box->half_width), 0),
                      larger_double(gap_between(from.y, 0, box->y, box->half_height), 0)};
    double distance = larger_double(sqrt(point_dot(gap, gap)) - box->radius, 0);
    return distance * distance;
}

static void visit_nearer(bvh_probe *probe, uint32_t slot)
{
    nearest_search *search = probe->context;
    results *found = &search->found;
    const hitbox *other = index_found(search->index, slot);
    if (!other || !(other->groups & search->groups) || !hitbox_is_finite(other))
        return;
    result near = {squared_distance(probe->from, other), other->entity};
    bool is_full = found->count == search->wanted;
    if (is_full ? !ranks_before(near, found->at[found->count - 1]) : near.rank > probe->limit)
        return;
    found->count -= is_full;
    add_result(found, near);
    for (size_t i = found->count - 1; i && ranks_before(near, found->at[i - 1]); i--) { // they come almost in order
        found->at[i] = found->at[i - 1];
        found->at[i - 1] = near;
    }
    if (found->count == search->wanted)
        probe->limit = found->at[found->count - 1].rank;
}

size_t tecs_sense_nearest(tecs_world *world, float x, float y, float range, uint32_t groups, tecs_entity *out,
                          size_t capacity)
{
    if (!isfinite((double)x + y) || !(range >= 0))
        return tecs_report(world, "%s: cannot search within %g of %g, %g", __func__, range, x, y);
    nearest_search search;
    if (!capacity || !(search.index = tecs_hitbox_index_of(world, __func__)))
        return 0;
    search.groups = groups;
    search.wanted = capacity;
    begin_results(&search.found);
    bvh_probe probe = {.from = {x, y}, .limit = (double)range * range, .visit = visit_nearer, .context = &search};
    tecs_entity_index_probe(search.index, &probe);
    return end_results(world, __func__, &search.found, out, capacity);
}
