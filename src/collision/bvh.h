// A bounding volume hierarchy over boxes that move, each known by a small number. It starts as {0}.
//
// Each node holds eight boxes side by side, which are tested at once. A change only widens the boxes above it, so the
// tree gets looser, until searches have cost more than building it again. The order of results means nothing.
#pragma once

#include "base/array.h"
#include "base/geometry_double.h"

#include <string.h>

enum {
    BVH_WIDTH = 8,
    BVH_MAX_LEVELS = 10,
    BVH_BATCH = 64, // lanes that a search collects on one level before it goes down
};

typedef struct bvh_node {
    float left[BVH_WIDTH], top[BVH_WIDTH], right[BVH_WIDTH], bottom[BVH_WIDTH]; // NaN in an empty lane
} bvh_node;

// Lane n of a level holds the box around node n of the level below. The lanes of level 0 are the leaves.
typedef struct bvh {
    bvh_node *nodes;
    uint32_t node_capacity;
    ARRAY(struct bvh_leaf) sorting; // for a build
    uint32_t first_node[BVH_MAX_LEVELS], levels;
    uint32_t *ids;           // by leaf
    ARRAY(uint32_t) leaves;  // by id, plus one
    uint32_t used, capacity; // leaves; one that was removed stays used
    uint32_t sorted;         // so many leaves were there when the tree was built
    bool changed;            // since then
    uint64_t visits;         // of nodes since then, as the searches have reported them
} bvh;

bool tecs_bvh_set(bvh *tree, uint32_t id, tecs_extent box); // adds or moves
void tecs_bvh_remove(bvh *tree, uint32_t id);               // if it is there
void tecs_bvh_tighten(bvh *tree);                           // builds it again if that pays; never during a search
void tecs_bvh_free(bvh *tree);

// A bit for each lane that touches the box.
static inline uint32_t bvh_lanes_touching(const bvh_node *node, tecs_bounds box)
{
    typedef float floats __attribute__((vector_size(16)));
    typedef int32_t masks __attribute__((vector_size(16)));
    masks bits = {0};
    for (int half = 0; half < BVH_WIDTH; half += 4) {
        floats left, top, right, bottom;
        memcpy(&left, node->left + half, sizeof left);
        memcpy(&top, node->top + half, sizeof top);
        memcpy(&right, node->right + half, sizeof right);
        memcpy(&bottom, node->bottom + half, sizeof bottom);
        bits |= (left <= box.right) & (top <= box.bottom) & (right >= box.left) & (bottom >= box.top) &
                (masks){1, 2, 4, 8} << half;
    }
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

// Calls `visit` for each box that touches `area`, and perhaps a few that are very near. It may move or remove that box,
// but not add any. Returns the number of nodes that were visited.
static inline __attribute__((always_inline)) uint32_t
bvh_search(const bvh *tree, tecs_extent area, void (*visit)(uint32_t id, void *context), void *context)
{
    if (!tree->levels)
        return 0;
    tecs_bounds box = {(float)area.left, (float)area.top, (float)area.right, (float)area.bottom};

    // A level's nodes are tested in a batch, so that their loads overlap. Which lanes touch is unforeseeable, so
    // nothing branches on that. The list above the top level holds the root.
    uint32_t lists[BVH_MAX_LEVELS + 1][BVH_BATCH + BVH_WIDTH], counts[BVH_MAX_LEVELS + 1], visits = 0;
    lists[tree->levels][0] = 0;
    counts[tree->levels] = 1;
    for (uint32_t level = tree->levels; level <= tree->levels;) {
        const bvh_node *nodes = tree->nodes + tree->first_node[level - 1];
        uint32_t *found = lists[level - 1], count = 0, waiting = counts[level];
        for (; waiting && count < BVH_BATCH; visits++) {
            uint32_t node = lists[level][--waiting], lanes = bvh_lanes_touching(&nodes[node], box);
#pragma GCC unroll 8
            for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
                found[count] = node * BVH_WIDTH + lane;
                count += lanes >> lane & 1;
            }
        }
        counts[level] = waiting;
        if (level > 1)
            counts[--level] = count;
        else
            for (uint32_t i = 0; i < count; i++)
                visit(tree->ids[found[i]], context);
        while (level <= tree->levels && !counts[level])
            level++;
    }
    return visits;
}

// A search that takes near boxes first, and leaves out those beyond a limit that shrinks as it goes.
typedef struct bvh_probe {
    tecs_point from;
    tecs_point half;  // the probe is a box
    tecs_point delta; // if it `moves`, a distance is the fraction of this at which it gets there
    bool moves;       // if not, a distance is the square of the gap
    double limit;
    void (*visit)(struct bvh_probe *probe, uint32_t id); // may lower the limit
    void *context;
} bvh_probe;

uint32_t tecs_bvh_probe(const bvh *tree, bvh_probe *probe); // as bvh_search
