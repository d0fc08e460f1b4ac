// The built-in systems: one counts TTL down, and one places children by their RelativeTransform.
#include "ecs/builtin.h"

#include "ecs/query/query.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

#include <tecs/ecs/order.h>

// ---- TTL ----

static void count_down(tecs_rows *rows)
{
    TTL *ttl = tecs_column_mut(rows, TTL);
    for (int i = 0; i < rows->count; i++) {
        if (!ttl[i].starting_time)
            ttl[i].starting_time = ttl[i].remaining;
        ttl[i].remaining -= rows->dt;
        if (ttl[i].remaining <= rows->dt / 100) // rounding must not add a step
            tecs_despawn(rows->world, rows->entities[i]);
    }
}

// ---- RelativeTransform ----

// libm's results differ between platforms, which would make replays differ too. This is accurate to 1e-9.
static void sine_and_cosine(double angle, double *sine, double *cosine)
{
    const double quarter = 1.5707963267948966;
    int64_t turns = angle > -1e15 && angle < 1e15 ? (int64_t)(angle / quarter + (angle < 0 ? -0.5 : 0.5)) : 0;
    double x = angle - (double)turns * quarter, q = x * x;
    double s = x * (1 - q / 6 * (1 - q / 20 * (1 - q / 42 * (1 - q / 72 * (1 - q / 110)))));
    double c = 1 - q / 2 * (1 - q / 12 * (1 - q / 30 * (1 - q / 56 * (1 - q / 90))));
    *sine = (turns & 1 ? c : s) * (turns & 2 ? -1 : 1);
    *cosine = (turns & 1 ? -s : c) * (turns & 2 ? -1 : 1);
}

static void compose(Transform2D *child, const Transform2D *parent, const RelativeTransform *offset)
{
    double sine = 0, cosine = 1, x = offset->x * parent->scale_x, y = offset->y * parent->scale_y;
    if (parent->rotation != 0)
        sine_and_cosine(parent->rotation, &sine, &cosine);
    *child = (Transform2D){.x = (float)(parent->x + x * cosine - y * sine),
                           .y = (float)(parent->y + x * sine + y * cosine),
                           .z = parent->z + offset->z,
                           .layer = parent->layer,
                           .rotation = parent->rotation + offset->rotation,
                           .scale_x = parent->scale_x * offset->scale_x,
                           .scale_y = parent->scale_y * offset->scale_y};
}

// Children and their parents lie all over memory. So a number of them are listed, and each step is taken for the whole
// list, which lets their cache misses overlap.
enum {
    MOST_PLACEMENTS = 64,
    LOOK_AHEAD = 8 // roots
};

typedef struct placement {
    tecs_entity child, parent;
    Transform2D *at;
    const Transform2D *parent_at;
    const RelativeTransform *offset;
} placement;

typedef struct placements {
    tecs_world *world;
    uint32_t count;
    placement list[MOST_PLACEMENTS];
} placements;

static void place_listed(placements *due)
{
    tecs_world *world = due->world;
    placement *end = due->list + due->count;
    for (placement *each = due->list; each < end; each++) {
        each->offset = tecs_get(world, each->child, RelativeTransform);
        each->parent_at = each->offset ? tecs_get(world, each->parent, Transform2D) : NULL;
        each->at = each->parent_at ? tecs_get_mut(world, each->child, Transform2D) : NULL;
        __builtin_prefetch(each->offset);
        __builtin_prefetch(each->parent_at);
        __builtin_prefetch(each->at);
    }
    for (const placement *each = due->list; each < end; each++)
        if (each->at)
            compose(each->at, each->parent_at, each->offset);
    due->count = 0;
}

static void list_placement(placements *due, const tecs_edge *edge)
{
    __builtin_prefetch(&due->world->slots.at[tecs_slot_of(edge->source)]);
    due->list[due->count].child = edge->source;
    due->list[due->count].parent = edge->target;
    if (++due->count == MOST_PLACEMENTS)
        place_listed(due);
}

// Prefetches the links of later roots in three stages, since each address is known only once the one before has loaded.
ALWAYS_INLINE void prefetch_links(const tecs_component *child_of, const tecs_entity *roots)
{
    __builtin_prefetch(tecs_ends_of(child_of, tecs_slot_of(roots[3 * (size_t)LOOK_AHEAD])));
    const tecs_edge *first = tecs_first_edge(child_of, tecs_slot_of(roots[2 * (size_t)LOOK_AHEAD]), RING_INCOMING);
    if (first) {
        __builtin_prefetch(&first->next[RING_INCOMING]);
        __builtin_prefetch(&first->target);
    }
    if ((first = tecs_first_edge(child_of, tecs_slot_of(roots[LOOK_AHEAD]), RING_INCOMING))) {
        __builtin_prefetch(tecs_ends_of(child_of, tecs_slot_of(first->source)));
        __builtin_prefetch(&first->next[RING_INCOMING]->next[RING_INCOMING]);
        __builtin_prefetch(&first->next[RING_INCOMING]->target);
    }
}

static int32_t *stamp_of(const tecs_world *world, tecs_entity entity)
{
    return &world->slots.at[tecs_slot_of(entity)].stamp;
}

// Stores the answer in the marks of each ancestor that it passes, so that no part of a tree is climbed twice.
static bool has_marked_ancestor(tecs_world *world, const tecs_component *child_of, tecs_entity entity)
{
    tecs_entity top = tecs_first_target(child_of, entity);
    while (top && !(*stamp_of(world, top) & (SLOT_MARKED | SLOT_CLEARED)))
        top = tecs_first_target(child_of, top);
    bool marked = *stamp_of(world, top) & SLOT_MARKED;
    while ((entity = tecs_first_target(child_of, entity)) != top && ARRAY_PUSH(world->scratch, entity))
        *stamp_of(world, entity) |= marked ? SLOT_MARKED : SLOT_CLEARED;
    return marked;
}

// Visits only the subtrees of entities that have changed, each once, with parents before their children.
static void place_children(tecs_world *world, float dt)
{
    (void)dt;
    const tecs_component *relative = tecs_component_known(world, TECS_TYPE(RelativeTransform));
    const tecs_component *child_of = tecs_component_known(world, TECS_TYPE(ChildOf));
    if (!relative || !relative->stored || !child_of || !child_of->edges)
        return;
    if (!world->queries.moved_transforms) // naming Disabled makes the query match disabled parents too
        world->queries.moved_transforms = tecs_query_make(
            world, &(tecs_query_options){.include = TECS_TYPES(Transform2D),
                                         .changed = TECS_TYPES(Transform2D, RelativeTransform, ChildOf, Disabled)});

    tecs_entity_list *roots = &world->scratch;
    tecs_each (rows, world->queries.moved_transforms) {
        for (int i = 0; i < rows->count; i++) {
            tecs_slot *slot = tecs_slot_find(world, rows->entities[i]);
            if (slot && (slot->stamp & SLOT_SPARSE) && ARRAY_PUSH(*roots, rows->entities[i]))
                slot->stamp |= SLOT_MARKED;
        }
    }
    placements due;
    due.world = world;
    due.count = 0;
    for (uint32_t i = 0, count = roots->count; i < count; i++) {
        if (i + 3 * LOOK_AHEAD < count)
            prefetch_links(child_of, roots->at + i);
        tecs_entity root = roots->at[i];
        if (has_marked_ancestor(world, child_of, root))
            continue;
        tecs_edge *edge = tecs_first_edge(child_of, tecs_slot_of(root), RING_OUTGOING);
        if (edge)
            list_placement(&due, edge);
        for (edge = NULL; (edge = tecs_edge_below(child_of, root, edge));)
            list_placement(&due, edge);
    }
    place_listed(&due);
    while (roots->count)
        *stamp_of(world, roots->at[--roots->count]) &= ~(SLOT_MARKED | SLOT_CLEARED);
    if (world->queries.moved_transforms)
        tecs_query_forget_changes(world->queries.moved_transforms);
}

// These run after the game's systems, so that they see the game's changes in the same frame.
bool tecs_builtin_install(tecs_world *world)
{
    return tecs_add_system(world, .name = "ttl", .phase = TECS_FIXED_UPDATE, .order = TECS_ORDER_TTL,
                           .each = count_down, .include = TECS_TYPES(TTL), .exclude = TECS_TYPES(Paused)) &&
           tecs_add_system(world, .name = "RelativeTransform", .phase = TECS_POST_UPDATE,
                           .order = TECS_ORDER_RELATIVE_TRANSFORMS, .run = place_children);
}
