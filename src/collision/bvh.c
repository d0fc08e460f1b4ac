// Building and changing a bounding volume hierarchy, and searching it from near to far.
#include "collision/bvh.h"

#include "base/memory.h"

#include <float.h>

enum {
    VISITS_WORTH_A_BUILD = 64, // for each box; a build costs about a quarter of that
};

typedef struct bvh_leaf {
    tecs_bounds box;
    float centre[2]; // doubled
    uint32_t id;
} leaf;

static bvh_node *node_of(const bvh *tree, uint32_t level, uint32_t lane)
{
    return &tree->nodes[tree->first_node[level] + lane / BVH_WIDTH];
}

static tecs_bounds box_in(const bvh_node *node, uint32_t lane)
{
    lane %= BVH_WIDTH;
    return (tecs_bounds){node->left[lane], node->top[lane], node->right[lane], node->bottom[lane]};
}

static void put_box(bvh_node *node, uint32_t lane, tecs_bounds box)
{
    lane %= BVH_WIDTH;
    node->left[lane] = box.left;
    node->top[lane] = box.top;
    node->right[lane] = box.right;
    node->bottom[lane] = box.bottom;
}

static void put_leaf(bvh *tree, uint32_t lane, tecs_bounds box)
{
    put_box(node_of(tree, 0, lane), lane, box);
    for (uint32_t level = 1; level < tree->levels; level++) {
        lane /= BVH_WIDTH;
        bvh_node *node = node_of(tree, level, lane);
        tecs_bounds old = box_in(node, lane);
        if (old.left <= box.left && old.top <= box.top && old.right >= box.right && old.bottom >= box.bottom)
            return;
        // Each comparison with an empty lane is false, which picks the new box.
        put_box(node, lane,
                (tecs_bounds){old.left < box.left ? old.left : box.left, old.top < box.top ? old.top : box.top,
                              old.right > box.right ? old.right : box.right,
                              old.bottom > box.bottom ? old.bottom : box.bottom});
    }
}

static void append_leaf(bvh *tree, uint32_t id, tecs_bounds box)
{
    tree->ids[tree->used] = id;
    put_leaf(tree, tree->used, box);
    tree->leaves.at[id] = ++tree->used;
}

// ---- Building ----

// Quickselect: no leaf before `middle` ends up with a greater centre than any from there on.
static void partition(leaf *leaves, int count, int middle, int axis)
{
    for (int low = 0, high = count - 1; low < high;) {
        float pivot = leaves[middle].centre[axis];
        int i = low, j = high;
        while (i <= j) {
            while (leaves[i].centre[axis] < pivot)
                i++;
            while (pivot < leaves[j].centre[axis])
                j--;
            if (i <= j) {
                leaf kept = leaves[i];
                leaves[i++] = leaves[j];
                leaves[j--] = kept;
            }
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

// Splits at powers of two, so that each node's leaves end up as one compact group.
static void sort_leaves(leaf *leaves, uint32_t count) // NOLINT(misc-no-recursion): it halves the count
{
    if (count <= BVH_WIDTH)
        return;
    tecs_extent centres = NO_EXTENT;
    for (uint32_t i = 0; i < count; i++)
        extent_include(&centres, (tecs_point){leaves[i].centre[0], leaves[i].centre[1]});
    uint32_t middle = 1U << (31 - __builtin_clz(count - 1));
    partition(leaves, (int)count, (int)middle, centres.bottom - centres.top > centres.right - centres.left);
    sort_leaves(leaves, middle);
    sort_leaves(leaves + middle, count - middle);
}

// Makes room for so many leaves, and empties the tree. It keeps its memory, so that a steady game does not allocate.
static bool reset(bvh *tree, uint32_t capacity)
{
    uint32_t first_node[BVH_MAX_LEVELS] = {0}, levels = 0, nodes = 0;
    for (uint32_t lanes = capacity; lanes > 1; nodes += lanes) {
        first_node[levels++] = nodes;
        lanes = (lanes + BVH_WIDTH - 1) / BVH_WIDTH;
    }
    if (nodes > tree->node_capacity) {
        bvh_node *more = tecs_malloc_aligned(2 * (size_t)nodes * sizeof(bvh_node), 64);
        uint32_t *ids = tecs_calloc(2 * (size_t)nodes * BVH_WIDTH, sizeof *ids);
        tecs_free(more && ids ? tree->nodes : more);
        tecs_free(more && ids ? tree->ids : ids);
        if (!more || !ids)
            return false;
        tree->nodes = more;
        tree->ids = ids;
        tree->node_capacity = 2 * nodes;
    }
    memset(tree->nodes, 0xff, nodes * sizeof(bvh_node)); // NaN
    memcpy(tree->first_node, first_node, sizeof first_node);
    tree->levels = levels;
    tree->capacity = capacity;
    tree->used = 0;
    return true;
}

// Leaves the tree as it was if memory runs out.
static bool build(bvh *tree)
{
    if (!ARRAY_RESERVE(tree->sorting, tree->used))
        return false;
    leaf *leaves = tree->sorting.at;
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < tree->used; lane++) {
        tecs_bounds box = box_in(node_of(tree, 0, lane), lane);
        if (!isnan(box.left))
            leaves[count++] = (leaf){box, {box.left + box.right, box.top + box.bottom}, tree->ids[lane]};
    }
    if (!reset(tree, count < BVH_WIDTH ? BVH_WIDTH : count + count / 2))
        return false;
    sort_leaves(leaves, count);
    for (uint32_t i = 0; i < count; i++)
        append_leaf(tree, leaves[i].id, leaves[i].box);
    tree->sorted = count;
    tree->changed = false;
    tree->visits = 0;
    return true;
}

void tecs_bvh_tighten(bvh *tree)
{
    bool has_grown = tree->used - tree->sorted > tree->sorted / 4 + BVH_WIDTH;
    if (tree->changed && (has_grown || tree->visits > (uint64_t)VISITS_WORTH_A_BUILD * tree->used))
        build(tree); // a loose tree still gives the right answers
}

// ---- Changes ----

// Rounds down to a float, with room to spare.
static float below(double number)
{
    number = smaller_double(larger_double(number, -FLT_MAX), FLT_MAX);
    return (float)larger_double(number - fabs(number) * 0x1p-22, -FLT_MAX);
}

bool tecs_bvh_set(bvh *tree, uint32_t id, tecs_extent box)
{
    tecs_bounds rounded = {below(box.left), below(box.top), -below(-box.right), -below(-box.bottom)};
    if (!ARRAY_COVER(tree->leaves, id))
        return false;
    uint32_t lane = tree->leaves.at[id];
    if (lane--) {
        tecs_bounds old = box_in(node_of(tree, 0, lane), lane);
        if (old.left == rounded.left && old.top == rounded.top && old.right == rounded.right &&
            old.bottom == rounded.bottom)
            return true;
        put_leaf(tree, lane, rounded);
    } else {
        if (tree->used == tree->capacity && !build(tree))
            return tecs_out_of_memory(NULL);
        append_leaf(tree, id, rounded);
    }
    return tree->changed = true;
}

void tecs_bvh_remove(bvh *tree, uint32_t id)
{
    if (id >= tree->leaves.count || !tree->leaves.at[id])
        return;
    uint32_t lane = tree->leaves.at[id] - 1;
    put_box(node_of(tree, 0, lane), lane, (tecs_bounds){NAN, NAN, NAN, NAN});
    tree->leaves.at[id] = 0;
    tree->changed = true;
}

void tecs_bvh_free(bvh *tree)
{
    tecs_free(tree->nodes);
    tecs_free(tree->ids);
    tecs_free(tree->leaves.at);
    tecs_free(tree->sorting.at);
    *tree = (bvh){0};
}

// ---- Probes ----

// Returns NaN for a box that the probe never reaches.
static double distance_to(const bvh_probe *probe, tecs_bounds box)
{
    tecs_extent around = {box.left - probe->half.x - probe->from.x, box.top - probe->half.y - probe->from.y,
                          box.right + probe->half.x - probe->from.x, box.bottom + probe->half.y - probe->from.y};
    if (probe->moves) {
        double enter = 0, leave = 1;
        clip_to_slab(&enter, &leave, probe->delta.x, around.left, around.right);
        clip_to_slab(&enter, &leave, probe->delta.y, around.top, around.bottom);
        return enter <= leave ? enter : NAN;
    }
    tecs_point gap = {larger_double(larger_double(around.left, -around.right), 0),
                      larger_double(larger_double(around.top, -around.bottom), 0)};
    return point_dot(gap, gap);
}

uint32_t tecs_bvh_probe(const bvh *tree, bvh_probe *probe)
{
    // An entry is a lane. The root stands for the only lane of a level above the top.
    struct pending {
        uint32_t level, lane;
        double distance;
    } stack[BVH_MAX_LEVELS * BVH_WIDTH];
    stack[0] = (struct pending){tree->levels, 0, 0};
    uint32_t visits = 0;
    for (uint32_t depth = tree->levels ? 1 : 0; depth;) {
        struct pending next = stack[--depth];
        if (next.distance > probe->limit)
            continue;
        if (!next.level) {
            probe->visit(probe, tree->ids[next.lane]);
            continue;
        }
        visits++;
        uint32_t first = next.lane * BVH_WIDTH, bottom = depth;
        const bvh_node *node = node_of(tree, next.level - 1, first);
        for (uint32_t lane = first; lane < first + BVH_WIDTH; lane++) {
            tecs_bounds box = box_in(node, lane);
            double distance = isnan(box.left) ? NAN : distance_to(probe, box);
            if (!(distance <= probe->limit))
                continue;
            uint32_t at = depth++;
            for (; at > bottom && stack[at - 1].distance < distance; at--) // the nearest goes on top
                stack[at] = stack[at - 1];
            stack[at] = (struct pending){next.level - 1, lane, distance};
        }
    }
    return visits;
}
